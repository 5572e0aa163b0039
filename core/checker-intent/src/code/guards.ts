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
  const behind = (call: string): Access[] => {
    const direct = madeBy(call, accessesOf(transition));
    return direct.length > 0 ? direct : accessesThrough(call, unit, code);
  };
  return leavesIn(transition).flatMap((leaf) => guardsIn(leaf, behind));
}

export function guardsIn(condition: Condition, behind: (call: string) => Access[]): Guard[] {
  return subjectsOf(condition).flatMap((subject) => {
    const { root, path } = unwind(subject);
    if (root.type !== "dependency" && root.type !== "unresolved") return [];
    const present = needsPresence(condition);
    const found = EMPTINESS.test(path.at(-1) ?? "") ? present === false : present;
    const finds = present === undefined ? undefined : found ? "something" : "nothing";
    const deep = !path.every((name) => ENVELOPE.test(name) || EMPTINESS.test(name));
    const call = root.type === "dependency" ? root.name : root.sourceText;
    return behind(call).map((access): Guard => ({ access, finds, deep }));
  });
}

/** The accesses that a call may be. It is written as its callee, or whole with its arguments. */
export function madeBy(call: string, accesses: readonly Access[]): Access[] {
  const fitting = accesses.filter(({ effect }) => isCallOf(call, effect.callee));
  const longest = Math.max(...fitting.map(({ effect }) => effect.callee?.length ?? 0));
  const closest = fitting.filter(({ effect }) => effect.callee?.length === longest);
  // One callee often serves every table, and then the arguments say which.
  const words = new Set(call.toLowerCase().split(/\W+/));
  const named = closest.filter(
    ({ effect: { binding } }) =>
      binding.semantics.name === "storage" && words.has(binding.semantics.container?.toLowerCase() ?? ""),
  );
  return named.length > 0 ? named : closest;
}

/** Whether a path has a test whose subject could not be traced. */
export function hasUnreadGuard(transition: Transition): boolean {
  const accesses = accessesOf(transition);
  return leavesIn(transition).some((leaf) =>
    leaf.predicate.type === "opaque"
      ? leaf.predicate.sourceText !== "catch" && leaf.predicate.reason !== "dynamicValue"
      : subjectsOf(leaf)
          .map((subject) => unwind(subject).root)
          .some((root) => root.type === "unresolved" && madeBy(root.sourceText, accesses).length === 0),
  );
}

function leavesIn({ conditions }: Transition): Condition[] {
  return conditions.flatMap((predicate) => leavesOf(predicate));
}

function isCallOf(call: string, written: string | undefined): boolean {
  const callee = written?.replace(/\(\)$/, "");
  return callee !== undefined && (call === callee || call.startsWith(`${callee}(`));
}

function accessesThrough(call: string, unit: BehavioralSummary, code: Code): Access[] {
  const called = invocationsOf(unit).flatMap(
    ({ callee, summary = "" }) => (isCallOf(call, callee) && code.byId.get(summary)) || [],
  );
  return [...madeBy(call, allAccessesOf(unit)), ...reachedFrom(called, code).flatMap(allAccessesOf)];
}
