import type { Predicate, ValueRef } from "@suss/behavioral-ir";
import type { Endpoint } from "./endpoint.js";

/** A route for any method, without the outcomes that its own tests keep for other methods. */
export function forMethod(provider: Endpoint, method: string): Endpoint {
  if (provider.role !== "route" || provider.method !== "*" || method === "*") return provider;
  const { summary } = provider;
  const transitions = summary.transitions.filter(({ conditions }) =>
    conditions.every((condition) => decide(condition, method) !== false),
  );
  return { ...provider, summary: { ...summary, transitions } };
}

function decide(predicate: Predicate, method: string): boolean | undefined {
  if (predicate.type === "negation") {
    const inner = decide(predicate.operand, method);
    return inner === undefined ? undefined : !inner;
  }
  if (predicate.type === "compound") {
    const decisive = predicate.op === "or";
    const verdicts = predicate.operands.map((operand) => decide(operand, method));
    if (verdicts.includes(decisive)) return decisive;
    return verdicts.includes(undefined) ? undefined : !decisive;
  }
  if (predicate.type !== "comparison") return undefined;
  const { left, op, right } = predicate;
  if (!isMethod(left) || right.type !== "literal" || (op !== "eq" && op !== "neq")) return undefined;
  return (right.value === method) === (op === "eq");
}

function isMethod(value: ValueRef): boolean {
  return value.type === "input" && value.path.join() === "method";
}
