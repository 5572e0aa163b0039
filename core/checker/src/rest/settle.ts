import type { Predicate } from "@suss/behavioral-ir";

/** Whether a condition holds, given a verdict on each of its tests. Undefined means that it is not decided. */
export function settle(predicate: Predicate, decide: (test: Predicate) => boolean | undefined): boolean | undefined {
  if (predicate.type === "negation") {
    const inner = settle(predicate.operand, decide);
    return inner === undefined ? undefined : !inner;
  }
  if (predicate.type !== "compound") return decide(predicate);
  const decisive = predicate.op === "or";
  const verdicts = predicate.operands.map((operand) => settle(operand, decide));
  if (verdicts.includes(decisive)) return decisive;
  return verdicts.includes(undefined) ? undefined : !decisive;
}
