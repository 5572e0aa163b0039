// An annotation is an ordinary expression, except that a string in it names a type.
import type { Node } from "@suss/syntax";
import { bindName } from "./assignments.js";
import { lowerExpression } from "./expressions.js";
import { intrinsic } from "./nodes.js";
import { childrenOf, field, lastName, type Scope, type Syntax } from "./scope.js";

export function lowerAnnotation(node: Syntax, scope: Scope): Node {
  return intrinsic("type", [lowerType(node, scope)], scope.at(node));
}

/** `type Name[T] = ...` */
export function lowerAlias(node: Syntax, scope: Scope): Node {
  const name = scope.textOf(field(node, "left")).replace(/\[.*/s, "");
  return bindName(name, lowerType(field(node, "right"), scope), node, scope);
}

function lowerType(node: Syntax | undefined, scope: Scope): Node {
  if (!node) return lowerExpression(node, scope);
  const at = scope.at(node);
  const [first, ...others] = childrenOf(node);
  const parameter = node.type === "identifier" && scope.typeParameters?.get(scope.textOf(node));
  if (parameter) return intrinsic("typeParameter", [{ type: "literal", ...at, value: parameter }], at);
  switch (node.type) {
    case "type":
    case "parenthesized_expression":
      return lowerType(first, scope);
    case "union_type":
    case "binary_operator":
      return intrinsic("union", [lowerType(first, scope), lowerType(others[0], scope)], at);
    case "member_type":
      return { type: "member", ...at, object: lowerType(first, scope), name: scope.textOf(others[0]) };
    case "generic_type":
      return lowerGeneric(node, first, childrenOf(others[0]), scope);
    case "subscript":
      return lowerGeneric(node, first, others, scope);
    case "string":
      return lowerForwardReference(node, scope);
    case "splat_type":
    case "constrained_type":
    case "list":
      return intrinsic("unknown", [], at);
    default:
      return lowerExpression(node, scope);
  }
}

function lowerGeneric(node: Syntax, generic: Syntax | undefined, args: Syntax[], scope: Scope): Node {
  const at = scope.at(node);
  const name = lastName(scope.textOf(generic));
  const items = args.map((arg, position) => {
    const written = arg.type === "type" ? childrenOf(arg)[0] : arg;
    const isValue = name === "Literal" || (name === "Annotated" && position > 0);
    return isValue && written?.type === "string" ? lowerExpression(written, scope) : lowerType(written, scope);
  });
  return { type: "index", ...at, object: lowerExpression(generic, scope), key: { type: "list", ...at, items } };
}

function lowerForwardReference(node: Syntax, scope: Scope): Node {
  const at = scope.at(node);
  const quoted = lowerExpression(node, scope);
  const text = quoted.type === "literal" ? `(${quoted.value})` : "";
  const tree = scope.source.parser.parse(text);
  const [expression] = tree?.rootNode.hasError ? [] : childrenOf(childrenOf(tree?.rootNode)[0]);
  return expression ? lowerType(expression, scope.quoting(text, at)) : intrinsic("unknown", [], at);
}

/** Of `class Page(Generic[T])` or `class Page[T]`. */
export function typeParametersOf(cls: Syntax, name: string, scope: Scope): Map<string, string> {
  const generic = childrenOf(field(cls, "superclasses")).find(
    (base) => base.type === "subscript" && lastName(scope.textOf(field(base, "value"))) === "Generic",
  );
  const written = generic ? childrenOf(generic).slice(1) : childrenOf(field(cls, "type_parameters"));
  const names = written.map((each) => /\w+/.exec(scope.textOf(each))?.[0] ?? "");
  return new Map(names.map((own) => [own, `${name}.${own}`]));
}
