import type { Entry, Node, Spread } from "@suss/syntax";
import { COMMON_EXPORTS } from "../names.js";
import { lowerClass } from "./classes.js";
import { dispatch, isNamed, Kind, propertyName, type TS, ts, unwrap } from "./compiler.js";
import { lowerFunction, lowerFunctionExpression } from "./functions.js";
import { lowerJsx } from "./jsx.js";
import * as make from "./nodes.js";
import { lowerBinary, lowerPostfix, lowerPrefix } from "./operators.js";
import { isRouteTag, textWithHoles } from "./page-templates.js";
import { type Source, spanOf } from "./source.js";

const inner = (node: TS.ParenthesizedExpression, source: Source): Node => lowerExpression(node.expression, source);
const text = (node: TS.StringLiteral, source: Source): Node => textWithHoles(spanOf(node, source), node.text);

export const lowerExpression: (node: TS.Node, source: Source) => Node = dispatch<Node>(
  {
    Identifier: lowerIdentifier,
    StringLiteral: text,
    NoSubstitutionTemplateLiteral: text,
    PrivateIdentifier: text,
    NumericLiteral: (node: TS.NumericLiteral, source) => make.literal(spanOf(node, source), Number(node.text)),
    BigIntLiteral: (node: TS.BigIntLiteral, source) =>
      make.literal(spanOf(node, source), Number(node.text.slice(0, -1))),
    TrueKeyword: (node: TS.Node, source) => make.literal(spanOf(node, source), true),
    FalseKeyword: (node: TS.Node, source) => make.literal(spanOf(node, source), false),
    NullKeyword: (node: TS.Node, source) => make.literal(spanOf(node, source), null),
    OmittedExpression: (node: TS.Node, source) => make.literal(spanOf(node, source), undefined),
    ThisKeyword: (node: TS.Node, source) => make.self(spanOf(node, source)),
    SuperKeyword: (node: TS.Node, source) => ({ type: "super", ...spanOf(node, source) }),
    RegularExpressionLiteral: (node: TS.RegularExpressionLiteral, source) => {
      const close = node.text.lastIndexOf("/");
      return {
        type: "regex",
        ...spanOf(node, source),
        source: node.text.slice(1, close),
        flags: node.text.slice(close + 1),
      };
    },
    TemplateExpression: lowerTemplate,
    TaggedTemplateExpression: lowerTaggedTemplate,
    ArrayLiteralExpression: (node: TS.ArrayLiteralExpression, source) =>
      make.list(spanOf(node, source), lowerItems(node.elements, source)),
    ObjectLiteralExpression: (node: TS.ObjectLiteralExpression, source) =>
      make.record(
        spanOf(node, source),
        node.properties.map((property) => lowerProperty(property, source)),
      ),
    PropertyAccessExpression: lowerMember,
    QualifiedName: (node: TS.QualifiedName, source) =>
      make.member(spanOf(node, source), lowerExpression(node.left, source), node.right.text),
    ElementAccessExpression: (node: TS.ElementAccessExpression, source) => {
      const at = spanOf(node, source);
      const object = lowerExpression(node.expression, source);
      const key = node.argumentExpression;
      if (ts.isStringLiteralLike(key)) return make.member(at, object, key.text, ts.isOptionalChain(node));
      return { type: "index", ...at, object, key: lowerExpression(key, source), optional: ts.isOptionalChain(node) };
    },
    CallExpression: lowerCall,
    NewExpression: (node: TS.NewExpression, source) =>
      make.construction(
        spanOf(node, source),
        lowerExpression(node.expression, source),
        lowerItems(node.arguments ?? [], source),
      ),
    ArrowFunction: (node: TS.ArrowFunction, source) => lowerFunction(node, source, undefined),
    FunctionExpression: (node: TS.FunctionExpression, source) => lowerFunctionExpression(node, source, undefined),
    ClassExpression: (node: TS.ClassExpression, source) => lowerClass(node, source),
    BinaryExpression: (node: TS.BinaryExpression, source) => lowerBinary(node, source),
    PrefixUnaryExpression: (node: TS.PrefixUnaryExpression, source) => lowerPrefix(node, source),
    PostfixUnaryExpression: (node: TS.PostfixUnaryExpression, source) => lowerPostfix(node, source),
    ConditionalExpression: (node: TS.ConditionalExpression, source) =>
      make.branch(
        spanOf(node, source),
        lowerExpression(node.condition, source),
        lowerExpression(node.whenTrue, source),
        lowerExpression(node.whenFalse, source),
      ),
    AwaitExpression: (node: TS.AwaitExpression, source) => ({
      type: "await",
      ...spanOf(node, source),
      value: lowerExpression(node.expression, source),
    }),
    YieldExpression: lowerYield,
    TypeOfExpression: (node: TS.TypeOfExpression, source) =>
      make.intrinsic(spanOf(node, source), "typeOf", [lowerExpression(node.expression, source)]),
    VoidExpression: (node: TS.VoidExpression, source) => {
      const at = spanOf(node, source);
      return make.block(at, [lowerExpression(node.expression, source), make.literal(at, undefined)]);
    },
    DeleteExpression: (node: TS.DeleteExpression, source) => {
      const at = spanOf(node, source);
      const place = lowerExpression(node.expression, source);
      if (place.type === "member") return make.intrinsic(at, "delete", [place.object, make.literal(at, place.name)]);
      return place.type === "index" ? make.intrinsic(at, "delete", [place.object, place.key]) : place;
    },
    MetaProperty: (node: TS.MetaProperty, source) => {
      const at = spanOf(node, source);
      if (node.keywordToken === Kind.ImportKeyword) return make.intrinsic(at, "importMeta", []);
      return make.member(at, make.self(at), "constructor");
    },
    ParenthesizedExpression: inner,
    AsExpression: inner,
    NonNullExpression: inner,
    SatisfiesExpression: inner,
    TypeAssertionExpression: inner,
    ExpressionWithTypeArguments: inner,
    JsxElement: (node: TS.JsxElement, source) => lowerJsx(node, source),
    JsxSelfClosingElement: (node: TS.JsxSelfClosingElement, source) => lowerJsx(node, source),
    JsxFragment: (node: TS.JsxFragment, source) => lowerJsx(node, source),
  },
  lowerUnknownSyntax,
);

/** Lowers a value that is written into a variable or property, whose name an anonymous function takes. */
export function lowerNamed(expression: TS.Expression, source: Source, name: string | undefined): Node {
  const node = unwrap(expression);
  if (ts.isArrowFunction(node)) return lowerFunction(node, source, name);
  if (ts.isFunctionExpression(node)) return lowerFunctionExpression(node, source, name);
  return ts.isClassExpression(node) ? lowerClass(node, source, name) : lowerExpression(node, source);
}

function lowerIdentifier(node: TS.Identifier, source: Source): Node {
  const at = spanOf(node, source);
  const { text } = node;
  if (text === "undefined" || text === "") return make.literal(at, undefined);
  return isRouteTag(text) ? textWithHoles(at, text) : make.name(at, text);
}

export function lowerUnknownSyntax(node: TS.Node, source: Source): Node {
  return make.opaque(spanOf(node, source), Kind[node.kind]);
}

export function lowerKey(node: TS.PropertyName, source: Source): Node {
  if (ts.isComputedPropertyName(node)) return lowerExpression(node.expression, source);
  return make.literal(spanOf(node, source), node.text);
}

function lowerItems(items: readonly TS.Expression[], source: Source): (Node | Spread)[] {
  return items.map((item) =>
    ts.isSpreadElement(item)
      ? make.spread(spanOf(item, source), lowerExpression(item.expression, source))
      : lowerExpression(item, source),
  );
}

function lowerProperty(node: TS.ObjectLiteralElementLike, source: Source): Entry | Spread {
  const at = spanOf(node, source);
  if (ts.isSpreadAssignment(node)) return make.spread(at, lowerExpression(node.expression, source));
  const key = lowerKey(node.name, source);
  if (ts.isShorthandPropertyAssignment(node)) return make.entry(at, key, lowerExpression(node.name, source));
  const name = propertyName(node.name);
  if (ts.isPropertyAssignment(node)) return make.entry(at, key, lowerNamed(node.initializer, source, name));
  return {
    ...make.entry(at, key, lowerFunction(node, source, name)),
    getter: ts.isGetAccessor(node),
    setter: ts.isSetAccessor(node),
  };
}

function lowerMember(node: TS.PropertyAccessExpression, source: Source): Node {
  const at = spanOf(node, source);
  const name = node.name.text;
  if (source.commonJs && name === "exports" && isNamed(node.expression, "module")) return make.name(at, COMMON_EXPORTS);
  return make.member(at, lowerExpression(node.expression, source), name, ts.isOptionalChain(node));
}

function lowerCall(node: TS.CallExpression, source: Source): Node {
  const at = spanOf(node, source);
  const [first] = node.arguments;
  if (first && node.expression.kind === Kind.ImportKeyword) {
    return make.intrinsic(at, "dynamicImport", [lowerExpression(first, source)]);
  }
  if (first && isNamed(node.expression, "require") && ts.isStringLiteralLike(first)) {
    return make.intrinsic(at, "require", [make.importOf(at, first.text)]);
  }
  return make.call(
    at,
    lowerExpression(node.expression, source),
    lowerItems(node.arguments, source),
    ts.isOptionalChain(node),
  );
}

function lowerTemplate(node: TS.TemplateExpression, source: Source): Node {
  const at = spanOf(node, source);
  const parts = [textWithHoles(at, node.head.text)];
  for (const { expression, literal } of node.templateSpans) {
    parts.push(lowerExpression(expression, source), textWithHoles(at, literal.text));
  }
  return { type: "template", ...at, parts };
}

/** A call with the list of strings first, and then the values between them. */
function lowerTaggedTemplate(node: TS.TaggedTemplateExpression, source: Source): Node {
  const { template } = node;
  const at = spanOf(template, source);
  const spans = ts.isTemplateExpression(template) ? template.templateSpans : [];
  const pieces = [ts.isTemplateExpression(template) ? template.head : template, ...spans.map((span) => span.literal)];
  const strings = pieces.map((piece) => make.literal(at, piece.text));
  const values = spans.map((span) => lowerExpression(span.expression, source));
  return make.call(spanOf(node, source), lowerExpression(node.tag, source), [make.list(at, strings), ...values]);
}

function lowerYield(node: TS.YieldExpression, source: Source): Node {
  const at = spanOf(node, source);
  const value = node.expression && lowerExpression(node.expression, source);
  if (!value || !node.asteriskToken) return { type: "yield", ...at, value };
  const item = make.name(at, "%item");
  return {
    type: "each",
    ...at,
    target: item,
    declares: "block",
    iterable: value,
    body: { type: "yield", ...at, value: item },
  };
}
