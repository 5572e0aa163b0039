// Variables, functions, classes, enums and namespaces as statements.
import type { AssignNode, Node } from "@suss/syntax";
import { TYPE_PREFIX } from "../names.js";
import { lowerClass, lowerConstructorFunction } from "./classes.js";
import { hasModifier, isNamed, Kind, propertyName, type TS, ts, unwrap } from "./compiler.js";
import { lowerExpression, lowerNamed } from "./expressions.js";
import { lowerFunction } from "./functions.js";
import * as make from "./nodes.js";
import { boundNames, lowerBinding } from "./patterns.js";
import { helperName, type Source, spanOf, textOf } from "./source.js";
import { lowerStatements } from "./statements.js";
import { lowerType } from "./types.js";

export const DEFAULT_EXPORT = "%default";

/** The variables that a statement declares. */
export function declaredNames(node: TS.Statement): string[] {
  if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)) return [TYPE_PREFIX + node.name.text];
  if (ts.isEnumDeclaration(node)) return [node.name.text, TYPE_PREFIX + node.name.text];
  if (ts.isModuleDeclaration(node) || ts.isImportEqualsDeclaration(node)) return [node.name.text];
  if (hasModifier(node, Kind.DeclareKeyword)) return [];
  if (ts.isVariableStatement(node)) return node.declarationList.declarations.flatMap(({ name }) => boundNames(name));
  if (ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node)) return [node.name?.text ?? DEFAULT_EXPORT];
  return [];
}

export function scopeOf(list: TS.VariableDeclarationList): "block" | "function" {
  return list.flags & ts.NodeFlags.BlockScoped ? "block" : "function";
}

export function lowerVariables(list: TS.VariableDeclarationList, source: Source): Node[] {
  return list.declarations.map((node) => lowerVariable(node, source, scopeOf(list)));
}

/** Constants at the top of a module wait for their first use, so that importing one name loads little else. */
export function lowerConstants(list: TS.VariableDeclarationList, source: Source): Node[] {
  return list.declarations.flatMap((node) => {
    const { name, initializer } = node;
    if (!initializer) return lowerVariable(node, source, "block");
    const lazy = isRequire(initializer) ? "import" : "constant";
    if (ts.isIdentifier(name)) return lowerVariable(node, source, "block", lazy);
    if (!ts.isObjectBindingPattern(name) || !name.elements.every(isPlainBinding))
      return lowerVariable(node, source, "block");
    const at = spanOf(initializer, source);
    const whole = make.name(at, helperName(node));
    const parts = name.elements.map((element) => {
      const place = spanOf(element, source);
      const value = make.member(place, whole, propertyName(element.propertyName ?? element.name) ?? "");
      return make.declare(place, propertyName(element.name) ?? "", value, lazy);
    });
    return [make.declare(at, whole.name, lowerExpression(initializer, source), lazy), ...parts];
  });
}

function isPlainBinding({ name, propertyName: key, initializer, dotDotDotToken }: TS.BindingElement): boolean {
  return ts.isIdentifier(name) && !initializer && !dotDotDotToken && propertyName(key ?? name) !== undefined;
}

function isRequire(expression: TS.Expression): boolean {
  const node = unwrap(expression);
  if (ts.isPropertyAccessExpression(node)) return isRequire(node.expression);
  return ts.isCallExpression(node) && isNamed(node.expression, "require");
}

function lowerVariable(
  node: TS.VariableDeclaration,
  source: Source,
  declares: AssignNode["declares"],
  lazy?: AssignNode["lazy"],
): Node {
  const at = spanOf(node, source);
  const { name, initializer, type } = node;
  const value = initializer ? lowerNamed(initializer, source, propertyName(name)) : make.literal(at, undefined);
  return make.assign(at, lowerBinding(name, source), value, {
    declares,
    lazy,
    annotation: type && lowerType(type, source),
  });
}

export function lowerFunctionDeclaration(node: TS.FunctionDeclaration, source: Source): Node[] {
  if (!node.body) return [];
  const name = node.name?.text;
  const fn = lowerFunction(node, source, name);
  const value = name && source.prototypes.has(name) ? lowerConstructorFunction(name, fn) : fn;
  return [make.declare(fn, name ?? DEFAULT_EXPORT, value)];
}

export function lowerClassDeclaration(node: TS.ClassDeclaration, source: Source): Node[] {
  if (hasModifier(node, Kind.DeclareKeyword)) return [];
  return [make.declare(spanOf(node, source), node.name?.text ?? DEFAULT_EXPORT, lowerClass(node, source))];
}

export function lowerEnum(node: TS.EnumDeclaration, source: Source): Node[] {
  const at = spanOf(node, source);
  const values = new Map<string, Node>();
  let previous = make.literal(at, -1);
  for (const { name, initializer } of node.members) {
    previous = initializer ? besideSiblings(initializer, values, source) : successor(previous);
    values.set(propertyName(name) ?? "", previous);
  }
  const entries = [...values].map(([key, value]) => make.entry(value, key, value));
  const members = [...values.values()].map((value) => make.type(value, "literal", [value]));
  return [
    make.declare(at, node.name.text, make.record(at, entries)),
    make.declare(at, TYPE_PREFIX + node.name.text, make.type(at, "union", members), "import"),
  ];
}

/** A member's value may name the members before it. */
function besideSiblings(initializer: TS.Expression, siblings: ReadonlyMap<string, Node>, source: Source): Node {
  const sibling = ts.isIdentifier(initializer) ? siblings.get(initializer.text) : undefined;
  const value = sibling ?? lowerExpression(initializer, source);
  if (sibling || value.type === "literal") return value;
  const words = new Set(textOf(initializer, source).match(/[\w$]+/g));
  const named = [...siblings].filter(([name]) => words.has(name));
  return make.block(value, [...named.map(([name, own]) => make.declare(value, name, own)), value], true);
}

function successor(node: Node): Node {
  if (node.type === "literal" && typeof node.value === "number") return make.literal(node, node.value + 1);
  return make.binary(node, "add", node, make.literal(node, 1));
}

export function lowerNamespace(node: TS.ModuleDeclaration, source: Source): Node[] {
  if (!ts.isIdentifier(node.name) || node.flags & ts.NodeFlags.GlobalAugmentation) return [];
  const at = spanOf(node, source);
  const name = node.name.text;
  const value = namespaceValue(node, source);
  if (!source.merging.has(node.pos)) return [make.declare(at, name, value)];
  return [make.intrinsic(at, "assign", [make.name(at, name), value])];
}

export function mergingNamespaces(statements: readonly TS.Statement[]): Set<number> {
  const merges = ({ pos, name }: TS.ModuleDeclaration): boolean =>
    statements.some((other) => other.end <= pos && declaredNames(other).includes(name.text));
  return new Set(statements.filter(ts.isModuleDeclaration).flatMap((node) => (merges(node) ? node.pos : [])));
}

function namespaceValue(node: TS.ModuleDeclaration, source: Source): Node {
  const at = spanOf(node, source);
  const { body } = node;
  if (body && ts.isModuleDeclaration(body)) {
    return make.record(at, [make.entry(at, body.name.text, namespaceValue(body, source))]);
  }
  const statements = body && ts.isModuleBlock(body) ? body.statements : [];
  const exported = statements.filter((statement) => hasModifier(statement, Kind.ExportKeyword)).flatMap(declaredNames);
  const entries = exported.map((name) => make.entry(at, name, make.name(at, name)));
  return make.block(at, [...lowerStatements(statements, source), make.record(at, entries)], true);
}

export function lowerImportAlias(node: TS.ImportEqualsDeclaration, source: Source): Node[] {
  const at = spanOf(node, source);
  const reference = node.moduleReference;
  const value =
    ts.isExternalModuleReference(reference) && ts.isStringLiteral(reference.expression)
      ? make.intrinsic(at, "require", [make.importOf(at, reference.expression.text)])
      : lowerExpression(reference, source);
  return [make.declare(at, node.name.text, value, "import")];
}
