import type { BinaryOperator, Node, Span, Target } from "@suss/syntax";
import { Kind, type TS, ts, unwrap } from "./compiler.js";
import { lowerExpression, lowerNamed } from "./expressions.js";
import * as make from "./nodes.js";
import { lowerTarget } from "./patterns.js";
import { type Source, spanOf } from "./source.js";

const BINARY: Readonly<Record<string, BinaryOperator>> = {
  "<": "lt",
  "<=": "lte",
  ">": "gt",
  ">=": "gte",
  in: "in",
  "+": "add",
  "-": "subtract",
  "*": "multiply",
  "/": "divide",
  "%": "remainder",
};
const LOGICAL: Readonly<Record<string, "and" | "or" | "coalesce">> = { "&&": "and", "||": "or", "??": "coalesce" };
const BUILT_IN = /^(Array|Date|JSON|Math|Number|Object|Promise|Reflect|String|Symbol)$/;

export function lowerBinary(node: TS.BinaryExpression, source: Source): Node {
  const at = spanOf(node, source);
  const { kind } = node.operatorToken;
  if (kind === Kind.EqualsToken) return lowerAssignment(node, source);
  const operator = ts.tokenToString(kind) ?? "";
  const left = lowerExpression(node.left, source);
  const right = lowerExpression(node.right, source);
  if (kind < Kind.FirstCompoundAssignment || kind > Kind.LastCompoundAssignment)
    return operate(at, operator, left, right);
  const target = lowerTarget(node.left, source);
  const plain = operator.slice(0, -1);
  const logical = LOGICAL[plain];
  if (logical)
    return make.logical(at, logical, left, isPolyfill(target, source) ? right : make.assign(at, target, right));
  return make.assign(at, target, operate(at, plain, left, right));
}

function lowerAssignment(node: TS.BinaryExpression, source: Source): Node {
  const at = spanOf(node, source);
  const target = lowerTarget(node.left, source);
  const name = "name" in target && !target.name.startsWith("%") ? target.name : undefined;
  const value = lowerNamed(node.right, source, name);
  if (isPolyfill(target, source)) return value;
  if (target.type === "member" && target.object.type === "member" && target.object.name === "prototype") {
    return make.intrinsic(at, "prototypeMember", [target.object.object, make.literal(at, target.name), value]);
  }
  if (target.type === "member" && target.name === "prototype")
    return make.intrinsic(at, "prototype", [target.object, value]);
  return make.assign(at, target, value);
}

/** Files are loaded on demand, so a replaced built-in would differ between the units before and after that. */
function isPolyfill(target: Target, { imports }: Source): boolean {
  const holder = target.type === "member" && target.object.type === "name" ? target.object.name : "";
  return BUILT_IN.test(holder) && !imports.has(holder);
}

function operate(at: Span, operator: string, left: Node, right: Node): Node {
  const binary = BINARY[operator];
  if (binary) return make.binary(at, binary, left, right);
  const logical = LOGICAL[operator];
  if (logical) return make.logical(at, logical, left, right);
  switch (operator) {
    case "===":
      return lowerEquality(at, left, right);
    case "!==":
      return negate(lowerEquality(at, left, right));
    case "==":
    case "!=":
      return lowerLooseEquality(at, operator === "==", left, right);
    case "instanceof":
      return { type: "instanceOf", ...at, operand: left, class: right };
    case ",":
      return make.block(at, [left, right]);
    default:
      return make.intrinsic(at, "arithmetic", [make.literal(at, operator), left, right]);
  }
}

export function lowerEquality(at: Span, left: Node, right: Node): Node {
  const [subject, other] = left.type === "literal" ? [right, left] : [left, right];
  const operand = subject.type === "intrinsic" && subject.name === "typeOf" ? subject.args[0] : undefined;
  if (!operand || other.type !== "literal") return make.binary(at, "eq", subject, other);
  if (other.value === "undefined") return make.binary(at, "eq", operand, make.literal(other, undefined));
  return make.intrinsic(at, "typeTest", [operand, other]);
}

function lowerLooseEquality(at: Span, wantsEqual: boolean, left: Node, right: Node): Node {
  const [subject, other] = left.type === "literal" ? [right, left] : [left, right];
  const isNothing = other.type === "literal" && (other.value ?? null) === null;
  const isWord = other.type === "literal" && Number.isNaN(Number(other.value));
  if (!isNothing && !isWord) return make.intrinsic(at, "looseEquality", [subject, other, make.literal(at, wantsEqual)]);
  const test: Node = isNothing ? { type: "isNull", ...at, operand: subject } : lowerEquality(at, left, right);
  return wantsEqual ? test : negate(test);
}

function negate(test: Node): Node {
  return test.type === "binary" ? make.binary(test, "neq", test.left, test.right) : make.not(test, test);
}

export function lowerPrefix(node: TS.PrefixUnaryExpression, source: Source): Node {
  if (isStep(node)) return lowerStep(node, source);
  const at = spanOf(node, source);
  const operand = lowerExpression(node.operand, source);
  if (node.operator === Kind.ExclamationToken) return make.not(at, operand);
  if (node.operator === Kind.PlusToken) return make.intrinsic(at, "toNumber", [operand]);
  if (node.operator === Kind.TildeToken) return make.binary(at, "subtract", make.literal(at, -1), operand);
  if (operand.type === "literal" && typeof operand.value === "number") return make.literal(at, -operand.value);
  return make.binary(at, "subtract", make.literal(at, 0), operand);
}

export function lowerPostfix(node: TS.PostfixUnaryExpression, source: Source): Node {
  const step = lowerStep(node, source);
  return make.binary(step, node.operator === Kind.PlusPlusToken ? "subtract" : "add", step, make.literal(step, 1));
}

/** Lowers an expression whose value nothing reads. */
export function lowerForEffect(expression: TS.Expression, source: Source): Node {
  const node = unwrap(expression);
  return ts.isPostfixUnaryExpression(node) ? lowerStep(node, source) : lowerExpression(node, source);
}

function isStep({ operator }: TS.PrefixUnaryExpression): boolean {
  return operator === Kind.PlusPlusToken || operator === Kind.MinusMinusToken;
}

function lowerStep(node: TS.PrefixUnaryExpression | TS.PostfixUnaryExpression, source: Source): Node {
  const at = spanOf(node, source);
  const operator = node.operator === Kind.PlusPlusToken ? "add" : "subtract";
  const value = make.binary(at, operator, lowerExpression(node.operand, source), make.literal(at, 1));
  return make.assign(at, lowerTarget(node.operand, source), value);
}
