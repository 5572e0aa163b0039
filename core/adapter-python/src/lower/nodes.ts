import type { BinaryOperator, NameNode, Node, Primitive, Span, Target } from "@suss/syntax";
import type { IntrinsicName } from "../semantics/intrinsics.js";

export const literal = (value: Primitive, at: Span): Node => ({ type: "literal", ...at, value });

export const block = (body: readonly Node[], at: Span): Node => ({ type: "block", ...at, body });

export const intrinsic = (name: IntrinsicName, args: readonly Node[], at: Span): Node => ({
  type: "intrinsic",
  ...at,
  name,
  args,
});

export const binary = (operator: BinaryOperator, left: Node, right: Node, at: Span): Node => ({
  type: "binary",
  ...at,
  operator,
  left,
  right,
});

export const not = (operand: Node, at: Span): Node => ({ type: "not", ...at, operand });

export function joined(operator: "and" | "or", tests: readonly Node[], at: Span): Node {
  const [first = literal(operator === "and", at), ...others] = tests;
  return others.reduce((left, right) => ({ type: "logical", ...at, operator, left, right }), first);
}

/** A variable that no source can spell. */
export const helper = (purpose: string, at: Span): NameNode => ({
  type: "name",
  ...at,
  name: `%${purpose}${at.start}`,
});

export const store = (target: Target, value: Node, at: Span): Node => ({
  type: "assign",
  ...at,
  target,
  value,
  declares: "function",
});
