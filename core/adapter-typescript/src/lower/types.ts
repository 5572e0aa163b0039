// Declared types, read as syntax. What only a type checker could compute is `unknown`.
import type { Node, Span, TypeForm, TypeNode } from "@suss/syntax";
import { TYPE_PREFIX } from "../names.js";
import { dispatch, Kind, propertyName, type TS, ts } from "./compiler.js";
import { lowerExpression } from "./expressions.js";
import * as make from "./nodes.js";
import { type ImportBinding, type Source, spanOf } from "./source.js";

const TRANSPARENT = new Set(["Promise", "PromiseLike", "Awaited", "Readonly"]);
const UTILITIES = new Set(["Partial", "Required", "Pick", "Omit", "NonNullable", "ReturnType"]);
const SCHEMA_TYPES = new Set(["infer", "input", "output", "TypeOf", "Static"]);
const TYPE_PARAMETER = /^([A-Z]|T[A-Z][a-z]\w*)$/;

export function declaredTypes(statements: readonly TS.Statement[]): string[] {
  return statements
    .filter((node) => ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isEnumDeclaration(node))
    .map((node) => node.name.text);
}

export function lowerInterface(node: TS.InterfaceDeclaration, source: Source): Node {
  const at = spanOf(node, source);
  const bases = node.heritageClauses?.flatMap((clause) => clause.types.map((base) => lowerType(base, source))) ?? [];
  return make.declare(at, TYPE_PREFIX + node.name.text, lowerMembers(at, node.members, bases, source), "import");
}

export function lowerTypeAlias(node: TS.TypeAliasDeclaration, source: Source): Node {
  return make.declare(spanOf(node, source), TYPE_PREFIX + node.name.text, lowerType(node.type, source), "import");
}

export function namedType(at: Span, name: string, source: Source): Node {
  if (source.types.has(name)) return make.name(at, TYPE_PREFIX + name);
  const binding = source.imports.get(name);
  if (binding) return importedType(at, binding);
  const isParameter = TYPE_PARAMETER.test(name) && !source.file.text.includes(`class ${name} `);
  return isParameter ? make.type(at, "unknown") : make.name(at, name);
}

export function importedType(at: Span, { specifier, member }: ImportBinding): Node {
  const module = make.importOf(at, specifier);
  return member === undefined ? module : make.intrinsic(at, "typeMember", [module, make.literal(at, member)]);
}

const keyword =
  (form: TypeForm) =>
  (node: TS.Node, source: Source): Node =>
    make.type(spanOf(node, source), form);

const combined =
  (form: TypeForm) =>
  (node: TS.UnionTypeNode, source: Source): Node =>
    make.type(spanOf(node, source), form, lowerTypes(node.types, source));

const inner = (node: TS.ParenthesizedTypeNode, source: Source): Node => lowerType(node.type, source);

export const lowerType: (node: TS.Node, source: Source) => Node = dispatch<Node>(
  {
    StringKeyword: keyword("text"),
    TemplateLiteralType: keyword("text"),
    NumberKeyword: keyword("number"),
    BigIntKeyword: keyword("integer"),
    BooleanKeyword: keyword("boolean"),
    TypePredicate: keyword("boolean"),
    UndefinedKeyword: keyword("undefined"),
    VoidKeyword: keyword("undefined"),
    UnionType: combined("union"),
    IntersectionType: combined("record"),
    ParenthesizedType: inner,
    NamedTupleMember: inner,
    LiteralType: (node: TS.LiteralTypeNode, source) =>
      node.literal.kind === Kind.NullKeyword
        ? make.type(spanOf(node, source), "null")
        : make.type(spanOf(node, source), "literal", [lowerExpression(node.literal, source)]),
    ArrayType: (node: TS.ArrayTypeNode, source) =>
      make.type(spanOf(node, source), "array", [lowerType(node.elementType, source)]),
    TupleType: (node: TS.TupleTypeNode, source) => {
      const at = spanOf(node, source);
      return make.type(at, "array", [make.type(at, "union", lowerTypes(node.elements, source))]);
    },
    TypeOperator: (node: TS.TypeOperatorNode, source) =>
      node.operator === Kind.ReadonlyKeyword
        ? lowerType(node.type, source)
        : make.type(spanOf(node, source), "unknown"),
    TypeLiteral: (node: TS.TypeLiteralNode, source) => lowerMembers(spanOf(node, source), node.members, [], source),
    TypeQuery: (node: TS.TypeQueryNode, source) => {
      const at = spanOf(node, source);
      return make.intrinsic(at, "utilityType", [make.literal(at, "typeof"), lowerExpression(node.exprName, source)]);
    },
    IndexedAccessType: (node: TS.IndexedAccessTypeNode, source) =>
      make.intrinsic(spanOf(node, source), "indexedType", lowerTypes([node.objectType, node.indexType], source)),
    TypeReference: (node: TS.TypeReferenceNode, source) => lowerReference(node, node.typeName, source),
    ExpressionWithTypeArguments: (node: TS.ExpressionWithTypeArguments, source) =>
      lowerReference(node, node.expression, source),
  },
  keyword("unknown"),
);

function lowerTypes(nodes: readonly TS.Node[], source: Source): Node[] {
  return nodes.map((node) => lowerType(node, source));
}

function lowerMembers(at: Span, members: readonly TS.TypeElement[], bases: Node[], source: Source): Node {
  const signature = members.find(ts.isIndexSignatureDeclaration);
  if (signature)
    return make.type(at, "dictionary", [
      members.length > 1 ? make.type(at, "unknown") : lowerType(signature.type, source),
    ]);
  const fields: NonNullable<TypeNode["fields"]> = members.flatMap((member) => {
    const name = propertyName(member.name);
    if (name === undefined) return [];
    const annotation =
      ts.isPropertySignature(member) && member.type ? lowerType(member.type, source) : make.type(at, "unknown");
    return { name, annotation, optional: member.questionToken !== undefined };
  });
  return make.type(at, "record", bases, fields);
}

function lowerReference(node: TS.NodeWithTypeArguments, name: TS.Node, source: Source): Node {
  const at = spanOf(node, source);
  const [first, second] = node.typeArguments ?? [];
  if (first && ts.isTypeQueryNode(first) && SCHEMA_TYPES.has(lastName(name)))
    return lowerExpression(first.exprName, source);
  if (!ts.isIdentifier(name)) {
    if (!ts.isQualifiedName(name) && !ts.isPropertyAccessExpression(name)) return make.type(at, "unknown");
    const namespace = lowerExpression(ts.isQualifiedName(name) ? name.left : name.expression, source);
    return make.intrinsic(at, "typeMember", [namespace, make.literal(at, lastName(name))]);
  }
  const { text } = name;
  if (!first || source.types.has(text) || source.imports.has(text)) return namedType(at, text, source);
  if (TRANSPARENT.has(text)) return lowerType(first, source);
  if (text === "Array" || text === "ReadonlyArray") return make.type(at, "array", [lowerType(first, source)]);
  if (text === "Record" && second) return make.type(at, "dictionary", [lowerType(second, source)]);
  if (!UTILITIES.has(text)) return namedType(at, text, source);
  return make.intrinsic(at, "utilityType", [make.literal(at, text), ...lowerTypes(node.typeArguments ?? [], source)]);
}

function lastName(node: TS.Node): string {
  if (ts.isQualifiedName(node)) return node.right.text;
  if (ts.isPropertyAccessExpression(node)) return node.name.text;
  return ts.isIdentifier(node) ? node.text : "";
}
