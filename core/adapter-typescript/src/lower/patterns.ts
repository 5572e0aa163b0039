import type { Node, PatternItem, Target } from "@suss/syntax";
import { Kind, propertyName, type TS, ts, unwrap } from "./compiler.js";
import { lowerExpression, lowerKey, lowerNamed } from "./expressions.js";
import * as make from "./nodes.js";
import { helperName, type Source, spanOf } from "./source.js";

/** The left side of a declaration, or a parameter. */
export function lowerBinding(node: TS.BindingName, source: Source): Target {
  const at = spanOf(node, source);
  if (ts.isIdentifier(node)) return make.name(at, node.text);
  if (ts.isArrayBindingPattern(node)) {
    const items = node.elements.map((item) => (ts.isBindingElement(item) ? bindingItem(item, source) : undefined));
    return { type: "listPattern", ...at, items };
  }
  const entries = node.elements.map((element) => ({
    key: element.dotDotDotToken ? undefined : lowerKey(element.propertyName ?? (element.name as TS.Identifier), source),
    ...bindingItem(element, source),
  }));
  return { type: "recordPattern", ...at, entries };
}

function bindingItem({ name, initializer, dotDotDotToken }: TS.BindingElement, source: Source): PatternItem {
  const fallback = initializer && lowerNamed(initializer, source, propertyName(name));
  return { target: lowerBinding(name, source), fallback, rest: dotDotDotToken !== undefined };
}

export function boundNames(node: TS.BindingName): string[] {
  if (ts.isIdentifier(node)) return [node.text];
  return [...node.elements].flatMap((element) => (ts.isBindingElement(element) ? boundNames(element.name) : []));
}

/** The left side of an assignment, which the parser reads as an expression. */
export function lowerTarget(expression: TS.Expression, source: Source): Target {
  const node = unwrap(expression);
  const at = spanOf(node, source);
  if (ts.isArrayLiteralExpression(node)) {
    const items = node.elements.map((item) => (ts.isOmittedExpression(item) ? undefined : targetItem(item, source)));
    return { type: "listPattern", ...at, items };
  }
  if (ts.isObjectLiteralExpression(node)) {
    return { type: "recordPattern", ...at, entries: node.properties.flatMap((entry) => targetEntry(entry, source)) };
  }
  const place = lowerExpression(node, source);
  return place.type === "name" || place.type === "member" || place.type === "index"
    ? place
    : make.name(at, helperName(node));
}

function targetItem(node: TS.Expression | TS.SpreadAssignment, source: Source): PatternItem {
  if (ts.isSpreadElement(node) || ts.isSpreadAssignment(node))
    return { target: lowerTarget(node.expression, source), rest: true };
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === Kind.EqualsToken) {
    return { target: lowerTarget(node.left, source), fallback: lowerExpression(node.right, source) };
  }
  return { target: lowerTarget(node, source) };
}

function targetEntry(node: TS.ObjectLiteralElementLike, source: Source): (PatternItem & { key?: Node })[] {
  if (ts.isSpreadAssignment(node)) return [targetItem(node, source)];
  const key = lowerKey(node.name, source);
  if (ts.isPropertyAssignment(node)) return [{ ...targetItem(node.initializer, source), key }];
  if (!ts.isShorthandPropertyAssignment(node)) return [];
  const fallback = node.objectAssignmentInitializer && lowerExpression(node.objectAssignmentInitializer, source);
  return [{ target: lowerTarget(node.name, source), fallback, key }];
}
