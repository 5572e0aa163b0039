// Constructors for neutral nodes. Each kind always has the same fields, which keeps the evaluator's reads fast.
import type {
  AssignNode,
  BinaryOperator,
  CallNode,
  Entry,
  MemberNode,
  NameNode,
  Node,
  Primitive,
  Span,
  Spread,
  Target,
  TypeForm,
  TypeNode,
} from "@suss/syntax";
import type { IntrinsicName } from "../names.js";

export function literal({ start, end }: Span, value: Primitive): Node {
  return { type: "literal", start, end, value };
}

export function name({ start, end }: Span, text: string): NameNode {
  return { type: "name", start, end, name: text };
}

export function self({ start, end }: Span): Node {
  return { type: "self", start, end };
}

export function member({ start, end }: Span, object: Node, text: string, optional = false): MemberNode {
  return { type: "member", start, end, object, name: text, optional };
}

export function call({ start, end }: Span, callee: Node, args: CallNode["args"], optional = false): CallNode {
  return { type: "call", start, end, callee, args, optional, constructs: undefined };
}

export function construction({ start, end }: Span, callee: Node, args: CallNode["args"]): CallNode {
  return { type: "call", start, end, callee, args, optional: false, constructs: true };
}

export function list({ start, end }: Span, items: readonly (Node | Spread)[]): Node {
  return { type: "list", start, end, items };
}

export function record({ start, end }: Span, entries: readonly (Entry | Spread)[]): Node {
  return { type: "record", start, end, entries };
}

export function entry(at: Span, key: string | Node, value: Node): Entry {
  return { type: "entry", start: at.start, end: at.end, key: typeof key === "string" ? literal(at, key) : key, value };
}

export function spread({ start, end }: Span, value: Node): Spread {
  return { type: "spread", start, end, value };
}

export function assign(
  { start, end }: Span,
  target: Target,
  value: Node,
  { declares, lazy, annotation }: Pick<AssignNode, "declares" | "lazy" | "annotation"> = {},
): Node {
  return { type: "assign", start, end, target, value, declares, lazy, annotation };
}

export function declare(at: Span, text: string, value: Node, lazy?: AssignNode["lazy"]): Node {
  return assign(at, name(at, text), value, { declares: "block", lazy });
}

export function block({ start, end }: Span, body: readonly Node[], scoped = false, label?: string): Node {
  return { type: "block", start, end, body, scoped, label };
}

export function branch({ start, end }: Span, test: Node, whenTrue: Node, whenFalse?: Node, text?: string): Node {
  return { type: "if", start, end, test, whenTrue, whenFalse, text };
}

export function binary({ start, end }: Span, operator: BinaryOperator, left: Node, right: Node): Node {
  return { type: "binary", start, end, operator, left, right };
}

export function logical({ start, end }: Span, operator: "and" | "or" | "coalesce", left: Node, right: Node): Node {
  return { type: "logical", start, end, operator, left, right };
}

export function not({ start, end }: Span, operand: Node): Node {
  return { type: "not", start, end, operand };
}

export function importOf({ start, end }: Span, specifier: string): Node {
  return { type: "import", start, end, specifier };
}

export function intrinsic({ start, end }: Span, operation: IntrinsicName, args: readonly Node[]): Node {
  return { type: "intrinsic", start, end, name: operation, args };
}

export function type({ start, end }: Span, form: TypeForm, args: Node[] = [], fields?: TypeNode["fields"]): Node {
  return { type: "type", start, end, form, args, fields };
}

export function opaque({ start, end }: Span, label: string, children: readonly Node[] = []): Node {
  return { type: "opaque", start, end, label, children };
}

/** Generated code can nest more deeply than the call stack allows. */
export function unlessTooDeep(at: Span, lower: () => Node[]): Node[] {
  try {
    return lower();
  } catch (error) {
    return [opaque(at, error instanceof RangeError ? "code that is nested too deeply" : "malformed code")];
  }
}
