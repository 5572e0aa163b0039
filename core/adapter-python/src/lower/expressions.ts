import type { Entry, Keyword, Node, Spread } from "@suss/syntax";
import { lowerAssignment, lowerTarget } from "./assignments.js";
import { lowerComprehension } from "./comprehensions.js";
import { lowerLambda, withDefaultsFixed } from "./functions.js";
import { block, helper, intrinsic, joined, literal, not } from "./nodes.js";
import { lowerComparison, lowerOperator, lowerUnary } from "./operators.js";
import { childrenOf, field, lastName, type Scope, type Syntax } from "./scope.js";
import { lowerString } from "./strings.js";

export function lowerExpression(node: Syntax | undefined, scope: Scope): Node {
  if (!node) return { type: "opaque", start: 0, end: 0, label: "missing expression", children: [] };
  const at = scope.at(node);
  const part = (name: string): Node => lowerExpression(field(node, name), scope);
  switch (node.type) {
    case "identifier":
      return scope.read(scope.textOf(node), at);
    case "attribute":
      return { type: "member", ...at, object: part("object"), name: scope.textOf(field(node, "attribute")) };
    case "call":
      return lowerCall(node, scope);
    case "subscript":
      return lowerSubscript(node, scope);
    case "string":
    case "concatenated_string":
      return lowerString(node, scope);
    case "integer":
    case "float": {
      const value = Number(scope.textOf(node).replaceAll("_", ""));
      return Number.isFinite(value) ? literal(value, at) : intrinsic("unknown", [], at);
    }
    case "true":
    case "false":
      return literal(node.type === "true", at);
    case "none":
      return literal(null, at);
    case "ellipsis":
      return { type: "name", ...at, name: "Ellipsis" };
    case "parenthesized_expression":
      return lowerExpression(childrenOf(node)[0], scope);
    case "list":
    case "tuple":
    case "set":
    case "expression_list":
    case "pattern_list": {
      const list: Node = { type: "list", ...at, items: childrenOf(node).map((item) => lowerItem(item, scope)) };
      return node.type === "list" ? list : intrinsic(node.type === "set" ? "set" : "tuple", [list], at);
    }
    case "dictionary":
      return { type: "record", ...at, entries: childrenOf(node).map((entry) => lowerEntry(entry, scope)) };
    case "list_comprehension":
    case "set_comprehension":
    case "dictionary_comprehension":
    case "generator_expression":
      return lowerComprehension(node, scope);
    case "not_operator":
      return not(part("argument"), at);
    case "boolean_operator":
      return joined(field(node, "operator")?.type === "and" ? "and" : "or", [part("left"), part("right")], at);
    case "binary_operator":
      return lowerOperator(scope.textOf(field(node, "operator")), part("left"), part("right"), at);
    case "unary_operator":
      return lowerUnary(scope.textOf(field(node, "operator")), part("argument"), at);
    case "comparison_operator":
      return lowerComparison(node, scope);
    case "conditional_expression": {
      const [whenTrue, test, whenFalse] = childrenOf(node).map((child) => lowerExpression(child, scope));
      return whenTrue && test ? { type: "if", ...at, test, whenTrue, whenFalse } : lowerOpaque(node, scope);
    }
    case "named_expression": {
      const value = part("value");
      return scope.assign(lowerTarget(field(node, "name") ?? node, scope), value, at);
    }
    case "assignment":
      return block(lowerAssignment(node, scope), at);
    case "lambda":
      return withDefaultsFixed(lowerLambda(node, scope), node);
    case "await":
      return { type: "await", ...at, value: lowerExpression(childrenOf(node)[0], scope) };
    case "yield":
      return lowerYield(node, scope);
    default:
      return lowerOpaque(node, scope);
  }
}

export function lowerOpaque(node: Syntax, scope: Scope): Node {
  const label = node.isError ? "invalid syntax" : node.type.replaceAll("_", " ");
  return { type: "opaque", ...scope.at(node), label, children: [] };
}

/** The members of a tuple, or the one expression. A starred member stays a tuple of its own. */
export function lowerAlternatives(node: Syntax | undefined, scope: Scope): Node[] {
  const items = node?.type === "tuple" || node?.type === "expression_list" ? childrenOf(node) : [node];
  return items.map((item) => lowerExpression(item?.type === "list_splat" ? childrenOf(item)[0] : item, scope));
}

/** Records have only strings as keys, so a class or function that is used as one gets a name. */
export function asKey(key: Node): Node {
  const { start, end } = key;
  return key.type === "literal" || key.type === "template" ? key : intrinsic("key", [key], { start, end });
}

function lowerCall(node: Syntax, scope: Scope): Node {
  const at = scope.at(node);
  const callee = lowerExpression(field(node, "function"), scope);
  const list = field(node, "arguments");
  const args = list?.type === "generator_expression" ? [list] : childrenOf(list);
  if (callee.type === "name" && callee.name === "super") return { type: "super", ...at };
  if (callee.type === "name" && callee.name === "isinstance" && args.length === 2) {
    const operand = lowerExpression(args[0], scope);
    const tests = lowerAlternatives(args[1], scope).map(
      (cls): Node => ({ type: "instanceOf", ...at, operand, class: cls }),
    );
    return joined("or", tests, at);
  }
  const lowered = args.map((arg) => lowerArgument(arg, scope));
  const holder = callee.type === "member" && callee.name === "update" ? callee.object : undefined;
  if (holder?.type === "member" && holder.name === "__dict__") {
    const fields: Node = { type: "call", ...at, callee: { type: "name", ...at, name: "dict" }, args: lowered };
    return intrinsic("setAttributes", [holder.object, fields], at);
  }
  const name = lastName(scope.textOf(field(node, "function")));
  if (name === "gather" && args.some((arg) => /^return_exceptions\s*=\s*True$/.test(scope.textOf(arg)))) {
    const body: Node = { type: "call", ...at, callee, args: lowered };
    return { type: "try", ...at, body, handlers: [], onThrow: intrinsic("listError", [], at) };
  }
  const takesStream = /^[A-Z]\w*Response$/.test(name);
  return { type: "call", ...at, callee, args: takesStream ? lowered.map((arg) => unstarted(arg, callee)) : lowered };
}

/** A generator is evaluated at once, but a library's response only keeps it, so its errors do not come out here. */
function unstarted(arg: Node | Spread | Keyword, cls: Node): Node | Spread | Keyword {
  if (arg.type === "keyword") return { ...arg, value: unstarted(arg.value, cls) as Node };
  if (arg.type !== "call" || !isPlainName(arg.callee) || !isPlainName(cls)) return arg;
  const at = { start: arg.start, end: arg.end };
  return { type: "try", ...at, body: arg, handlers: [], onThrow: intrinsic("ignoreIfKept", [arg.callee, cls], at) };
}

function isPlainName(node: Node): boolean {
  return node.type === "name" || (node.type === "member" && isPlainName(node.object));
}

function lowerArgument(node: Syntax, scope: Scope): Node | Spread | Keyword {
  if (node.type !== "keyword_argument") return lowerItem(node, scope);
  const value = lowerExpression(field(node, "value"), scope);
  return { type: "keyword", ...scope.at(node), name: scope.textOf(field(node, "name")), value };
}

function lowerItem(node: Syntax, scope: Scope): Node | Spread {
  if (node.type !== "list_splat" && node.type !== "dictionary_splat") return lowerExpression(node, scope);
  const value = lowerExpression(childrenOf(node)[0], scope);
  return { type: "spread", ...scope.at(node), value, keywords: node.type === "dictionary_splat" };
}

function lowerEntry(node: Syntax, scope: Scope): Entry | Spread {
  const at = scope.at(node);
  if (node.type !== "pair") return { type: "spread", ...at, value: lowerExpression(childrenOf(node)[0], scope) };
  const key = asKey(lowerExpression(field(node, "key"), scope));
  return { type: "entry", ...at, key, value: lowerExpression(field(node, "value"), scope) };
}

function lowerSubscript(node: Syntax, scope: Scope): Node {
  const at = scope.at(node);
  const object = lowerExpression(field(node, "value"), scope);
  const [first, ...others] = node.childrenForFieldName("subscript");
  if (first && /\benviron$/.test(scope.textOf(field(node, "value"))) && survivesKeyError(node, scope)) {
    const callee: Node = { type: "member", ...at, object, name: "get" };
    return { type: "call", ...at, callee, args: [lowerExpression(first, scope), intrinsic("unknown", [], at)] };
  }
  if (first?.type === "slice") return intrinsic("slice", [object, ...lowerBounds(first, scope)], at);
  if (!first || others.length === 0) return { type: "index", ...at, object, key: asKey(lowerExpression(first, scope)) };
  const items = [first, ...others].map((item) => (item.type === "slice" ? literal(null, at) : lowerItem(item, scope)));
  return { type: "index", ...at, object, key: { type: "list", ...at, items } };
}

/** Whether the nearest `try` around a node goes on after a missing key. */
function survivesKeyError(node: Syntax, scope: Scope): boolean {
  const { parent } = node;
  if (!parent || parent.type === "function_definition") return false;
  if (parent.type !== "try_statement" || node.type !== "block") return survivesKeyError(parent, scope);
  const handlers = childrenOf(parent).map((clause) => scope.textOf(clause));
  return handlers.some((text) => /^except[^:]*\bKeyError\b/.test(text) && !/\b(raise|exit)\b/.test(text));
}

/** Start, stop and step, with None for each one left out. */
function lowerBounds(slice: Syntax, scope: Scope): Node[] {
  const bounds = [0, 1, 2].map(() => literal(null, scope.at(slice)));
  let position = 0;
  for (const child of slice.children) {
    if (child.type === ":") position += 1;
    else if (child.type !== "comment") bounds[position] = lowerExpression(child, scope);
  }
  return bounds;
}

function lowerYield(node: Syntax, scope: Scope): Node {
  const at = scope.at(node);
  const [operand] = childrenOf(node);
  const value = operand && lowerExpression(operand, scope);
  if (!value || node.child(1)?.type !== "from") return { type: "yield", ...at, value };
  const item = helper("item", at);
  const body: Node = { type: "yield", ...at, value: item };
  return { type: "each", ...at, target: item, declares: "block", iterable: value, body };
}
