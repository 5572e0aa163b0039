import type { BinaryOperator, Node, Span } from "@suss/syntax";
import { lowerExpression } from "./expressions.js";
import { binary, intrinsic, joined, literal, not } from "./nodes.js";
import { childrenOf, type Scope, type Syntax } from "./scope.js";

const OPERATORS: Readonly<Record<string, BinaryOperator>> = {
  "+": "add",
  "-": "subtract",
  "*": "multiply",
  "/": "divide",
  "%": "remainder",
  "<": "lt",
  "<=": "lte",
  ">": "gt",
  ">=": "gte",
};

export function lowerOperator(symbol: string, left: Node, right: Node, at: Span): Node {
  const operator = OPERATORS[symbol];
  if (operator) return binary(operator, left, right, at);
  return intrinsic("operator", [literal(symbol, at), left, right], at);
}

export function lowerUnary(symbol: string, operand: Node, at: Span): Node {
  if (symbol === "+") return operand;
  if (symbol === "~") return intrinsic("operator", [literal(symbol, at), operand], at);
  if (operand.type === "literal" && typeof operand.value === "number") return literal(-operand.value, at);
  return binary("subtract", literal(0, at), operand, at);
}

/** `a < b < c` is `a < b and b < c`. */
export function lowerComparison(node: Syntax, scope: Scope): Node {
  const operands = childrenOf(node).map((operand) => lowerExpression(operand, scope));
  const symbols = node.childrenForFieldName("operators").map((operator) => operator.type);
  const tests = operands.slice(1).map((right, index) => {
    const left = operands[index] ?? right;
    const at = operands.length === 2 ? scope.at(node) : { start: left.start, end: right.end };
    return compare(symbols[index] ?? "==", left, right, at);
  });
  return joined("and", tests, scope.at(node));
}

export function compare(symbol: string, left: Node, right: Node, at: Span): Node {
  if (symbol === "in") return membership(left, right, at);
  if (symbol === "not in") return not(membership(left, right, at), at);
  if (symbol in OPERATORS) return lowerOperator(symbol, left, right, at);
  const isEqual = symbol === "==" || symbol === "is";
  if (right.type !== "literal" || right.value !== null) return binary(isEqual ? "eq" : "neq", left, right, at);
  const test: Node = { type: "isNull", ...at, operand: left };
  return isEqual ? test : not(test, at);
}

function membership(item: Node, collection: Node, at: Span): Node {
  const isRange = collection.type === "call" && collection.callee.type === "name" && collection.callee.name === "range";
  const [from, to, step] = isRange ? collection.args : [];
  if (from?.type === "literal" && to?.type === "literal" && !step) {
    return joined("and", [binary("gte", item, from, at), binary("lt", item, to, at)], at);
  }
  return binary("in", item, collection, at);
}
