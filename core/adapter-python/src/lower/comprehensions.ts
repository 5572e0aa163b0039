import type { Node } from "@suss/syntax";
import { lowerTarget } from "./assignments.js";
import { asKey, lowerExpression } from "./expressions.js";
import { helper, intrinsic } from "./nodes.js";
import { childrenOf, field, type Scope, type Syntax } from "./scope.js";

/** A comprehension is a loop that fills a new list or dictionary. */
export function lowerComprehension(node: Syntax, scope: Scope): Node {
  const at = scope.at(node);
  const [element = node, ...clauses] = childrenOf(node);
  const result = helper("result", at);
  const isDictionary = element.type === "pair";
  const empty: Node = isDictionary ? { type: "record", ...at, entries: [] } : { type: "list", ...at, items: [] };
  const start: Node = { type: "assign", ...at, target: result, value: empty, declares: "block" };
  return { type: "block", ...at, scoped: true, body: [start, lowerClauses(clauses), result] };

  function lowerClauses([clause, ...others]: Syntax[]): Node {
    if (!clause) return addElement();
    const left = field(clause, "left");
    const head = lowerExpression(left ? field(clause, "right") : childrenOf(clause)[0], scope);
    if (!left) return { type: "if", ...scope.at(clause), test: head, whenTrue: lowerClauses(others) };
    const target = lowerTarget(left, scope);
    return { type: "each", ...scope.at(clause), target, declares: "block", iterable: head, body: lowerClauses(others) };
  }

  function addElement(): Node {
    if (!isDictionary) return intrinsic("append", [result, lowerExpression(element, scope)], at);
    const key = asKey(lowerExpression(field(element, "key"), scope));
    const value = lowerExpression(field(element, "value"), scope);
    return { type: "assign", ...at, target: { type: "index", ...at, object: result, key }, value };
  }
}
