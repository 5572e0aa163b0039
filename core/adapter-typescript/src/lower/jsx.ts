import type { Entry, Node, Spread } from "@suss/syntax";
import { type TS, ts } from "./compiler.js";
import { lowerExpression } from "./expressions.js";
import * as make from "./nodes.js";
import { type Source, spanOf, textOf } from "./source.js";

/**
 * An element is the call `global.jsx(tag, attributes, ...children)`. The tag is its name as text, empty for a
 * fragment, so that reading a component does not load every component below it.
 */
export function lowerJsx(node: TS.JsxElement | TS.JsxSelfClosingElement | TS.JsxFragment, source: Source): Node {
  const at = spanOf(node, source);
  const opening = ts.isJsxFragment(node) ? undefined : ts.isJsxElement(node) ? node.openingElement : node;
  const tag = make.literal(at, opening ? textOf(opening.tagName, source) : "");
  const attributes = opening?.attributes.properties.map((attribute) => lowerAttribute(attribute, source)) ?? [];
  const children = ts.isJsxSelfClosingElement(node) ? [] : node.children.flatMap((child) => lowerChild(child, source));
  return make.call(at, make.intrinsic(opening ? spanOf(opening.tagName, source) : at, "jsx", []), [
    tag,
    make.record(at, attributes),
    ...children,
  ]);
}

function lowerAttribute(node: TS.JsxAttributeLike, source: Source): Entry | Spread {
  const at = spanOf(node, source);
  if (ts.isJsxSpreadAttribute(node)) return make.spread(at, lowerExpression(node.expression, source));
  const value = node.initializer && lowerChild(node.initializer, source)[0];
  return make.entry(at, textOf(node.name, source), value ?? make.literal(at, true));
}

function lowerChild(node: TS.JsxChild | TS.JsxAttributeValue, source: Source): Node[] {
  if (ts.isJsxExpression(node)) return node.expression ? [lowerExpression(node.expression, source)] : [];
  if (!ts.isJsxText(node)) return [lowerExpression(node, source)];
  const lines = node.text.split(/\s*\n\s*/).filter((line) => line !== "");
  return lines.length === 0 ? [] : [make.literal({ start: node.pos, end: node.end }, lines.join(" "))];
}
