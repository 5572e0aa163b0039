// The statuses that a function's tests cannot tell apart are one class, and each class is a branch of its summary.
import type { Predicate } from "@suss/behavioral-ir";
import type { RawCondition } from "@suss/extractor";
import { denial, isAbridged } from "../logic/conditions.js";
import { extend, type Path } from "../logic/path.js";
import { guardOf } from "../values/tests.js";
import type { Test } from "../values/types.js";
import type { Watched } from "./response.js";

/** How each test of the status turns out. */
type StatusClass = readonly { readonly test: Test; readonly holds: boolean }[];

export const STATUSES: readonly number[] = Array.from({ length: 400 }, (_, offset) => 200 + offset);

export function statusClasses({ comparisons }: Watched): StatusClass[] {
  const all = [...comparisons.values()];
  if (all.length === 0) return [[]];
  const edges = STATUSES.filter(
    (status, at) => at === 0 || all.some(({ holds }) => holds(status) !== holds(status - 1)),
  );
  const classes = edges.map((status) => all.map(({ test, holds }) => ({ test, holds: holds(status) === true })));
  return [...new Map(classes.map((tests) => [tests.map(({ holds }) => holds).join(), tests])).values()];
}

/** The part of a path that one class takes, and the tests of the class that the path had decided already. */
export function narrowTo(whole: Path, tests: StatusClass): { path: Path; implied: StatusClass } {
  let path = whole;
  const implied = tests.filter(({ test, holds }) => {
    const before = path;
    path = extend(path, guardOf(test), holds);
    return path === before;
  });
  return { path, implied };
}

/** A reader of the summary cannot work an implied test out of a condition that is cut short, or is about more than the status. */
export function withImplied(conditions: RawCondition[], implied: StatusClass): RawCondition[] {
  if (!conditions.some(({ predicate, positive }) => hidesStatus(predicate, positive))) return conditions;
  const all = implied.flatMap(({ test, holds }) =>
    holds ? guardOf(test).conditions() : denial(guardOf(test).conditions()),
  );
  return [...conditions, ...all.filter((each) => !conditions.some(({ predicate }) => predicate === each.predicate))];
}

function hidesStatus(predicate: Predicate, holds: boolean): boolean {
  if (predicate.type === "negation") return hidesStatus(predicate.operand, !holds);
  if (predicate.type !== "compound") return isAbridged(predicate);
  if ((predicate.op === "and") === holds) return predicate.operands.some((each) => hidesStatus(each, holds));
  const tests = testsIn(predicate);
  return tests.some(isAbridged) || (tests.some(isOfStatus) && !tests.every(isOfStatus));
}

function testsIn(predicate: Predicate): Predicate[] {
  if (predicate.type === "negation") return testsIn(predicate.operand);
  return predicate.type === "compound" ? predicate.operands.flatMap(testsIn) : [predicate];
}

function isOfStatus(test: Predicate): boolean {
  return test.type === "comparison" && test.left.type === "dependency" && test.left.accessChain[0] === "status";
}
