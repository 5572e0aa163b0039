import type { BehavioralSummary, Transition } from "@suss/behavioral-ir";
import { type Access, accessesOf, allAccessesOf } from "./accesses.js";
import { type Condition, leavesOf, needsPresence, subjectsOf, unwind } from "./conditions.js";
import { type Code, invocationsOf, reachedFrom } from "./index.js";

/** A test of what an access gave. */
export interface Guard {
  access: Access;
  finds: "nothing" | "something" | undefined;
  /** It tests a column of what was found, not whether anything was. */
  deep: boolean;
}

// Names that lead from a result to its rows or their number.
const ENVELOPE =
  /^(items?|rows?|row_?count|records?|results?|count|length|size|first|0|exists|any|present)\??(\(\))?$/i;
const EMPTINESS = /^(empty|is_?empty|blank|nil|none)\??(\(\))?$/i;

/** The guards of a path, whether it tests an access itself or a function that makes the access. */
export function guardsOf(transition: Transition, unit: BehavioralSummary, code: Code): Guard[] {
  const behind = (callee: string): Access[] => {
    const direct = accessesOf(transition).filter((access) => isCall(access.effect.callee, callee));
    return direct.length > 0 ? direct : accessesThrough(callee, unit, code);
  };
  return transition.conditions.flatMap((predicate) => leavesOf(predicate)).flatMap((leaf) => guardsIn(leaf, behind));
}

export function guardsIn(condition: Condition, behind: (callee: string) => Access[]): Guard[] {
  return subjectsOf(condition).flatMap((subject) => {
    const { root, path } = unwind(subject);
    if (root.type !== "dependency") return [];
    const present = needsPresence(condition);
    const found = EMPTINESS.test(path.at(-1) ?? "") ? present === false : present;
    const finds = present === undefined ? undefined : found ? "something" : "nothing";
    const deep = !path.every((name) => ENVELOPE.test(name) || EMPTINESS.test(name));
    return behind(root.name).map((access): Guard => ({ access, finds, deep }));
  });
}

/** Whether a path has a test whose subject could not be traced. */
export function hasUnreadGuard({ conditions }: Transition): boolean {
  return conditions
    .flatMap((predicate) => leavesOf(predicate))
    .some((leaf) =>
      leaf.predicate.type === "opaque"
        ? leaf.predicate.sourceText !== "catch"
        : subjectsOf(leaf).some((subject) => unwind(subject).root.type === "unresolved"),
    );
}

export function isCall(written: string | undefined, callee: string): boolean {
  return written !== undefined && written.replace(/\(\)$/, "") === callee.replace(/\(\)$/, "");
}

function accessesThrough(callee: string, unit: BehavioralSummary, code: Code): Access[] {
  const own = allAccessesOf(unit).filter((access) => isCall(access.effect.callee, callee));
  const called = invocationsOf(unit).flatMap(
    (call) => (isCall(call.callee, callee) && code.byId.get(call.summary ?? "")) || [],
  );
  return [...own, ...reachedFrom(called, code).flatMap(allAccessesOf)];
}
