import type { Output, SourceLocation } from "@suss/behavioral-ir";
import type { RawCodeStructure } from "@suss/extractor";
import { ancestorsOf } from "../interpret/ancestry.js";
import { classOf } from "../interpret/declared-types.js";
import { libraryClassesOf } from "../interpret/instance-of.js";
import { ownField } from "../interpret/members.js";
import { LIMITS } from "../limits.js";
import { linesOf } from "../project/places.js";
import type { Run } from "../run.js";
import { numberOf, stringOf } from "../values/make.js";
import type { Fn, Site, Val } from "../values/types.js";
import { branchesOf } from "./branches.js";
import { inputReads } from "./inputs.js";
import { replyOf } from "./responses.js";
import type { UnitState } from "./state.js";

export function locationOf(site: Site, exportName: string | null = null): SourceLocation {
  return { file: site.module.file, range: linesOf(site), span: { start: site.start, end: site.end }, exportName };
}

/** The name under which its file exports a function, or the class that it is a method of. */
export function exportNameOf({ node, owner, frame }: Fn): string | null {
  const name = owner?.name ?? node.name;
  const exports = frame.module.lowered?.exports;
  if (!name || !exports || frame.fn) return null;
  if (exports === "all") return name;
  for (const [exported, variable] of exports) if (variable === name) return exported;
  return null;
}

export function nameOfFunction(fn: Fn): string | undefined {
  const name = fn.node.name ?? fn.member;
  return name && fn.owner?.site && fn.member ? `${fn.owner.name}.${name}` : name;
}

/** The function itself if it has a name, or else the nearest named one that it is written in. */
export function nearestNamed(fn: Fn | undefined): Fn | undefined {
  return fn && !nameOfFunction(fn) ? nearestNamed(fn.frame.fn) : fn;
}

/** The parts of a structure that come straight from evaluating a unit. */
export function evaluated(unit: UnitState): Pick<RawCodeStructure, "branches" | "gaps" | "inputReads" | "metadata"> {
  // A wrapper's calls are on its own summary, and would be repeated on every route that it wraps.
  const effects = unit.effects.filter(
    ({ isInteraction, segment }) => isInteraction || !segment?.fn || !segment.wrapper || segment.wrapper.onThrow,
  );
  const branches = branchesOf(unit.outcomes, effects, unit.segments);
  const gaps = [...unit.gaps.values()];
  if (branches.length === LIMITS.transitions) {
    gaps.push({
      type: "unreadOutcome",
      conditions: [],
      consequence: "unknown",
      description: "It has more outcomes than are listed.",
    });
  }
  return {
    branches,
    gaps,
    inputReads: inputReads(unit),
    ...(Object.keys(unit.metadata).length > 0 && { metadata: unit.metadata }),
  };
}

export function throwOutput(run: Run, error: Val): Output {
  const cls = classOf(error);
  const own = cls ? ancestorsOf(cls).flatMap((each) => (each.kind === "class" ? [each.name] : [])) : [];
  const fromLibrary = libraryClassesOf(run, error).map((path) => path.replace(/^.*\./, ""));
  const [exceptionType = null, ...exceptionAncestors] = new Set([...own, ...fromLibrary]);
  const made = error.kind === "object" ? error.base : error;
  const message =
    stringOf(ownField(run, error, "message")) ?? stringOf(made?.kind === "unknown" ? made.madeBy?.args[0] : undefined);
  const given = replyOf(run, error)?.status;
  const status = typeof given === "number" ? given : numberOf(given as Val | undefined);
  return {
    type: "throw",
    exceptionType,
    message: message ?? null,
    ...(exceptionAncestors.length > 0 && { exceptionAncestors }),
    ...(status && { statusWhenUncaught: status }),
  };
}
