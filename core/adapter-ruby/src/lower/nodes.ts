import type { BinaryOperator, CallNode, MemberNode, NameNode, Node, Primitive, Span, Target } from "@suss/syntax";
import type { Node as Syntax } from "web-tree-sitter";

export type { Syntax };

/** The hidden parameter through which a method receives its block. */
export const BLOCK = "%block";

export function spanOf(syntax: Syntax): Span {
  return { start: syntax.startIndex, end: syntax.endIndex };
}

const IGNORED = new Set(["comment", "heredoc_body", "empty_statement", "uninterpreted"]);

export function childrenOf(syntax: Syntax | null): Syntax[] {
  return syntax?.namedChildren.filter((child) => !IGNORED.has(child.type)) ?? [];
}

export function fieldText(syntax: Syntax, field: string): string {
  return syntax.childForFieldName(field)?.text ?? "";
}

export function literal({ start, end }: Span, value: Primitive): Node {
  return { type: "literal", start, end, value };
}

export function variable({ start, end }: Span, name: string): NameNode {
  return { type: "name", start, end, name };
}

export function self({ start }: Span): Node {
  return { type: "self", start, end: start };
}

export function member({ start, end }: Span, object: Node, name: string): MemberNode {
  return { type: "member", start, end, object, name };
}

export function send(at: Span, receiver: Node, name: string, args: CallNode["args"] = []): CallNode {
  return { type: "call", start: at.start, end: at.end, callee: member(at, receiver, name), args };
}

export function intrinsic({ start, end }: Span, name: string, ...args: Node[]): Node {
  return { type: "intrinsic", start, end, name, args };
}

export function sequence(at: Span, body: readonly Node[]): Node {
  if (body.length > 1) return { type: "block", start: at.start, end: at.end, body };
  return body[0] ?? literal(at, null);
}

export function declare({ start, end }: Span, target: Target, value: Node): Node {
  return { type: "assign", start, end, target, value, declares: "function" };
}

export function not({ start, end }: Span, operand: Node): Node {
  return { type: "not", start, end, operand };
}

export function isNull({ start, end }: Span, operand: Node): Node {
  return { type: "isNull", start, end, operand };
}

export function compare({ start, end }: Span, operator: BinaryOperator, left: Node, right: Node): Node {
  return { type: "binary", start, end, operator, left, right };
}

/** Joins tests with one operator. None at all is what the operator leaves unchanged. */
export function joined(at: Span, operator: "and" | "or", tests: readonly Node[]): Node {
  if (tests.length === 0) return literal(at, operator === "and");
  return tests.reduce((left, right) => ({ type: "logical", start: at.start, end: at.end, operator, left, right }));
}
