import type { WrapperRef } from "@suss/behavioral-ir";
import type { RawCodeStructure, Step } from "@suss/extractor";
import { siteKey, siteOf } from "../project/places.js";
import { branchesOf } from "../units/branches.js";
import { innermost } from "../units/functions.js";
import { parameterInputs } from "../units/inputs.js";
import { annotate, type Segment, type UnitState } from "../units/state.js";
import { evaluated, exportNameOf, locationOf, nameOfFunction } from "../units/structure.js";
import type { Val } from "../values/types.js";
import type { FlatRoute } from "./flatten.js";
import { annotateAccepted } from "./validated.js";

export function routeStructure(
  unit: UnitState,
  { entry, method, path, application }: FlatRoute,
  handler: Step | undefined,
): RawCodeStructure {
  const { pack } = entry.context;
  const fn = innermost(handler?.fn as Val | undefined);
  const focus = fn ? siteOf(fn) : entry.site;
  const name = handler?.name ?? (fn && nameOfFunction(fn));
  const wrappers = new Map(
    unit.segments.flatMap(({ wrapper }): [string, WrapperRef][] =>
      wrapper ? [[JSON.stringify(wrapper), wrapper]] : [],
    ),
  );
  annotateAccepted(unit);
  annotate(unit.metadata, { http: { application: application.site.module.file } });
  return {
    key: fn && siteKey(focus),
    kind: "handler",
    location: locationOf(focus, fn ? exportNameOf(fn) : null),
    identity: {
      name: name ?? (method === "*" ? "all" : method.toLowerCase()),
      nameKind: name ? "binding" : "label",
      exportPath: null,
      boundaryBinding: { transport: "http", semantics: { name: "rest", method, path }, recognition: pack.name },
    },
    inputs: unit.inputs.length > 0 ? unit.inputs : parameterInputs(fn, pack.provider?.parameters),
    wrappers: [...wrappers.values()].sort((a, b) => Number(a.onThrow ?? false) - Number(b.onThrow ?? false)),
    ...evaluated(unit),
  };
}

export function summarisedWrappers({ segments }: UnitState): Segment[] {
  const wrappers = segments.filter(({ fn, wrapper }) => fn && wrapper && !wrapper.onThrow);
  return [...new Map(wrappers.toReversed().map((segment) => [siteKey(segment.focus), segment])).values()];
}

/** A summary for each wrapper that has none yet. */
export function wrapperStructures(
  unit: UnitState,

  described: ReadonlySet<string>,
  roles: readonly string[] | undefined,
): RawCodeStructure[] {
  return summarisedWrappers(unit).flatMap((segment): RawCodeStructure[] => {
    const { fn, wrapper, focus } = segment;
    if (!fn || !wrapper || described.has(siteKey(focus))) return [];
    const outcomes = [...unit.outcomes, ...unit.passes].filter((outcome) => outcome.segment === segment);
    const effects = unit.effects.filter((effect) => effect.segment === segment);
    const structure: RawCodeStructure = {
      key: siteKey(focus),
      kind: "middleware",
      location: locationOf(focus, exportNameOf(fn)),
      identity: {
        name: wrapper.name,
        nameKind: fn.node.name ? "binding" : "label",
        exportPath: null,
        boundaryBinding: null,
      },
      inputs: parameterInputs(fn, roles),
      branches: branchesOf(outcomes, effects, [segment]).map(({ from: _, ...branch }) => branch),
      gaps: [],
    };
    return [structure];
  });
}
