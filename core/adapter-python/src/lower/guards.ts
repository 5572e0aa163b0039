// `if not user: raise RuntimeError` is an assertion when `user` is declared to be there. Declarations are often wrong
// about None, so they are not trusted for a branch that does anything else, such as answering 404.
import type { Node } from "@suss/syntax";
import { lowerExpression } from "./expressions.js";
import { intrinsic } from "./nodes.js";
import { childrenOf, field, type Scope, type Syntax } from "./scope.js";

const RAISES_BUILTIN = /^raise (Exception|(Value|Type|Runtime|Assertion)Error)\b/;

export function lowerTest(clause: Syntax, scope: Scope): Node {
  const condition = field(clause, "condition");
  const test = lowerExpression(condition, scope);
  if (!RAISES_BUILTIN.test(scope.textOf(field(clause, "consequence")))) return test;
  const declared = (name: "declaredTrue" | "declaredData", value: Node): Node =>
    intrinsic(name, [value], { start: value.start, end: value.end });
  if (test.type === "not") return { ...test, operand: declared("declaredTrue", test.operand) };
  if (test.type === "isNull") return { ...test, operand: declared("declaredData", test.operand) };
  const isSentinel = /^_*[A-Z][A-Z_]+$/.test(scope.textOf(childrenOf(condition)[1]));
  const isIdentity = test.type === "binary" && condition?.child(1)?.type === "is";
  return isIdentity && isSentinel ? { ...test, left: declared("declaredData", test.left) } : test;
}
