import type { Node, Span, Target } from "@suss/syntax";
import { outerNames } from "../scan.js";
import { lowerAnnotation } from "./annotations.js";
import { lowerExpression } from "./expressions.js";
import { helper, intrinsic } from "./nodes.js";
import { lowerOperator } from "./operators.js";
import { childrenOf, field, type Scope, type Syntax } from "./scope.js";

export function lowerAssignment(node: Syntax, scope: Scope): Node[] {
  const at = scope.at(node);
  const [left, right, declared] = ["left", "right", "type"].map((name) => field(node, name));
  if (!left) return [];
  const annotation = declared && lowerAnnotation(declared, scope);
  const value = right && lowerExpression(right, scope);
  const target = left.type === "subscript" ? field(left, "value") : undefined;
  if (value && target?.type === "attribute" && scope.textOf(target).endsWith(".__dict__")) {
    const [holder, key] = [field(target, "object"), field(left, "subscript")].map((part) =>
      lowerExpression(part, scope),
    );
    return [
      {
        type: "call",
        ...at,
        callee: { type: "name", ...at, name: "setattr" },
        args: [holder as Node, key as Node, value],
      },
    ];
  }
  if (left.type !== "identifier") return value ? [scope.assign(lowerTarget(left, scope), value, at)] : [];
  const name = scope.textOf(left);
  if (scope.kind === "class") {
    const isField = !/^["']?(\w+\.)?ClassVar\b/.test(scope.textOf(declared));
    const stored = value && scope.assign(scope.write(name, at), value, at);
    const type = isField ? annotation : undefined;
    return [{ type: "define", ...at, name, value: stored, role: "value", on: "both", annotation: type }];
  }
  // What a function is to fill in has been filled in by the time that it is read.
  const isFilledLater = !value && scope.kind === "module" && outerNames(scope.source.text).includes(name);
  const bound = isFilledLater ? intrinsic("unknown", [], at) : value;
  return bound ? [Object.assign(bindName(name, bound, node.parent ?? node, scope), { annotation })] : [];
}

/** What a module binds outside any branch or loop is evaluated only when it is used. */
export function bindName(name: string, value: Node, statement: Syntax, scope: Scope): Node {
  const at = scope.at(statement);
  if (scope.kind === "module" && statement.parent?.type === "module") {
    return scope.bindLazily(name, value, at, "constant");
  }
  return scope.assign(scope.write(name, at), value, at);
}

export function lowerAugmentedAssignment(node: Syntax, scope: Scope): Node[] {
  const at = scope.at(node);
  const left = field(node, "left");
  if (!left) return [];
  const operator = scope.textOf(field(node, "operator")).slice(0, -1);
  const value = lowerOperator(operator, lowerExpression(left, scope), lowerExpression(field(node, "right"), scope), at);
  return [scope.assign(lowerTarget(left, scope), value, at)];
}

export function lowerTarget(node: Syntax, scope: Scope): Target {
  const at = scope.at(node);
  if (node.type === "identifier" || node.type === "as_pattern_target") return scope.write(scope.textOf(node), at);
  if (node.type === "attribute" || node.type === "subscript") return asTarget(lowerExpression(node, scope), at);
  const items = childrenOf(node).map((item) => {
    const [rest] = item.type.startsWith("list_splat") ? childrenOf(item) : [];
    return rest ? { target: lowerTarget(rest, scope), rest: true } : { target: lowerTarget(item, scope) };
  });
  return { type: "listPattern", ...at, items };
}

const asTarget = (node: Node, at: Span): Target =>
  node.type === "member" || node.type === "index" ? node : helper("slice", at);
