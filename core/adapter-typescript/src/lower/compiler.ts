import { createRequire } from "node:module";
import type { ts as TS } from "@ts-morph/common";
import type { Source } from "./source.js";

export type { TS };

/** The part of the compiler that `build.mjs` cuts out. Its nodes have no methods. */
type Parser = typeof TS & { getTokenPosOfNode(node: TS.Node, file: Source["file"]): number };

/** The parser, once `loadCompiler` has run. A run that is answered from the cache never pays for it. */
export let ts: Parser;
export let Kind: typeof TS.SyntaxKind;

export function loadCompiler(): void {
  // The copy has plain properties, where the module has getters.
  ts ??= { ...createRequire(import.meta.url)("../../dist/parser.cjs") };
  Kind = ts.SyntaxKind;
}

type KindName = keyof typeof TS.SyntaxKind;
type Rule<Result> = (node: never, source: Source) => Result;
export type Rules<Result> = { readonly [Name in KindName]?: Rule<Result> };

/** Turns a table of rules, keyed by the names of syntax kinds, into a function of a node. */
export function dispatch<Result>(
  rules: Rules<Result>,
  otherwise: (node: TS.Node, source: Source) => Result,
): (node: TS.Node, source: Source) => Result {
  let byKind: Map<number, Rule<Result>> | undefined;
  return (node, source) => {
    byKind ??= new Map(Object.entries(rules).map(([name, rule]) => [Kind[name as KindName], rule]));
    return (byKind.get(node.kind) ?? otherwise)(node as never, source);
  };
}

export function hasModifier(node: TS.Node, kind: TS.SyntaxKind): boolean {
  return (node as TS.HasModifiers).modifiers?.some((modifier) => modifier.kind === kind) ?? false;
}

/** The expression inside parentheses, casts and non-null marks. */
export function unwrap(node: TS.Expression): TS.Expression {
  switch (node.kind) {
    case Kind.ParenthesizedExpression:
    case Kind.AsExpression:
    case Kind.NonNullExpression:
    case Kind.SatisfiesExpression:
    case Kind.TypeAssertionExpression:
    case Kind.ExpressionWithTypeArguments:
      return unwrap((node as TS.ParenthesizedExpression).expression);
    default:
      return node;
  }
}

export function isNamed(node: TS.Node, name: string): boolean {
  return ts.isIdentifier(node) && node.text === name;
}

/** The name of a property, unless it is computed at run time. */
export function propertyName(node: TS.PropertyName | TS.BindingName | undefined): string | undefined {
  if (!node) return undefined;
  if (ts.isComputedPropertyName(node))
    return ts.isStringLiteralLike(node.expression) ? node.expression.text : undefined;
  return "text" in node ? node.text : undefined;
}
