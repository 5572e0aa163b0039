import type { BinaryOperator, Node, Span } from "@suss/syntax";
import { withChangeOfText } from "./changed-texts.js";
import type { Context, Rules } from "./context.js";
import {
  BLOCK,
  compare,
  fieldText,
  intrinsic,
  isNull,
  joined,
  literal,
  member,
  not,
  type Syntax,
  self,
  send,
  spanOf,
  variable,
} from "./nodes.js";

const OPERATORS: Record<string, BinaryOperator> = {
  "==": "eq",
  "!=": "neq",
  "<": "lt",
  "<=": "lte",
  ">": "gt",
  ">=": "gte",
  "+": "add",
  "-": "subtract",
  "*": "multiply",
  "/": "divide",
  "%": "remainder",
};

export const operatorRules: Rules = {
  binary(syntax, context) {
    const operator = fieldText(syntax, "operator");
    const lowered = operation(spanOf(syntax), operator, context.field(syntax, "left"), context.field(syntax, "right"));
    return operator === "<<" ? withChangeOfText(lowered, syntax.childForFieldName("left"), context) : lowered;
  },
  unary,
  constant: (syntax) => intrinsic(spanOf(syntax), "constant", literal(spanOf(syntax), syntax.text)),
  scope_resolution(syntax, context) {
    const at = spanOf(syntax);
    return intrinsic(at, "constantIn", context.field(syntax, "scope"), literal(at, fieldText(syntax, "name")));
  },
  instance_variable: (syntax) => member(spanOf(syntax), self(spanOf(syntax)), syntax.text),
  class_variable: sharedVariable,
  global_variable: sharedVariable,
};

export function operation(at: Span, operator: string, left: Node, right: Node): Node {
  if (operator === "&&" || operator === "and") return joined(at, "and", [left, right]);
  if (operator === "||" || operator === "or") return joined(at, "or", [left, right]);
  if (operator === "===") return intrinsic(at, "matches", left, right);
  if (operator === "!~") return not(at, send(at, left, "=~", [right]));
  if (right.type === "literal" && right.value === null) {
    if (operator === "==") return isNull(at, left);
    if (operator === "!=") return not(at, isNull(at, left));
  }
  const shared = OPERATORS[operator];
  return shared ? compare(at, shared, left, right) : send(at, left, operator, [right]);
}

/** Globals and class variables are fields of a record that the semantics keep. */
function sharedVariable(syntax: Syntax): Node {
  const at = spanOf(syntax);
  return member(at, intrinsic(at, syntax.type === "global_variable" ? "globals" : "classVariables"), syntax.text);
}

function unary(syntax: Syntax, context: Context): Node {
  const at = spanOf(syntax);
  const operator = fieldText(syntax, "operator");
  if (operator === "defined?") return defined(at, fieldText(syntax, "operand").replace(/^\(\s*|\s*\)$/g, ""), context);

  const operand = context.field(syntax, "operand");
  if (operator === "!" || operator === "not") return not(at, operand);
  if (operator === "+") return operand;
  if (operator !== "-" || operand.type !== "literal") return send(at, operand, `${operator}@`);
  return literal(at, typeof operand.value === "number" ? -operand.value : operand.value);
}

function defined(at: Span, subject: string, context: Context): Node {
  if (/^@\w+$/.test(subject)) return not(at, isNull(at, member(at, self(at), subject)));
  if (subject === "yield") return not(at, isNull(at, variable(at, BLOCK)));
  return context.isLocal(subject, at.start) ? literal(at, true) : intrinsic(at, "defined", literal(at, subject));
}
