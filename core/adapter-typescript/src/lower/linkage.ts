// Imports and exports.
import type { Node, Span } from "@suss/syntax";
import { ALL_AUTO, AUTO_SCHEME, COMMON_EXPORTS, TYPE_PREFIX } from "../names.js";
import { hasModifier, Kind, type TS, ts } from "./compiler.js";
import { DEFAULT_EXPORT, declaredNames } from "./declarations.js";
import { lowerExpression } from "./expressions.js";
import * as make from "./nodes.js";
import { type ImportBinding, type Source, spanOf } from "./source.js";
import { importedType, namedType } from "./types.js";

export interface Linkage {
  readonly exports: Map<string, string>;
  readonly starImports: string[];
}

export function importBindings(statements: readonly TS.Statement[]): Map<string, ImportBinding> {
  return new Map(statements.filter(ts.isImportDeclaration).flatMap(bindingsOf));
}

/** Records what a statement exports, and lowers it if importing or exporting is all that it does. */
export function lowerLinkage(node: TS.Statement, source: Source, linkage: Linkage): Node[] | undefined {
  if (ts.isImportDeclaration(node)) return lowerImport(node, source);
  if (ts.isExportDeclaration(node)) return lowerExportList(node, source, linkage);
  if (ts.isExportAssignment(node)) {
    const at = spanOf(node, source);
    const value = lowerExpression(node.expression, source);
    if (node.isExportEquals) return [make.declare(at, COMMON_EXPORTS, value)];
    linkage.exports.set("default", DEFAULT_EXPORT);
    return [make.declare(at, DEFAULT_EXPORT, value, ts.isIdentifier(node.expression) ? "import" : "constant")];
  }
  if (!hasModifier(node, Kind.ExportKeyword)) return undefined;
  const isDefault = hasModifier(node, Kind.DefaultKeyword);
  for (const variable of declaredNames(node)) {
    const defaultName = variable.startsWith(TYPE_PREFIX) ? `${TYPE_PREFIX}default` : "default";
    linkage.exports.set(isDefault ? defaultName : variable, variable);
  }
  return undefined;
}

function bindingsOf({ importClause, moduleSpecifier }: TS.ImportDeclaration): [string, ImportBinding][] {
  if (!importClause || !ts.isStringLiteral(moduleSpecifier)) return [];
  const specifier = moduleSpecifier.text;
  const { name, namedBindings } = importClause;
  const bindings: [string, ImportBinding][] = name ? [[name.text, { specifier, member: "default" }]] : [];
  if (!namedBindings) return bindings;
  if (ts.isNamespaceImport(namedBindings))
    return [...bindings, [namedBindings.name.text, { specifier, member: undefined }]];
  for (const element of namedBindings.elements) {
    const member = (element.propertyName ?? element.name).text;
    bindings.push([
      element.name.text,
      { specifier: specifier === ALL_AUTO ? AUTO_SCHEME + member : specifier, member },
    ]);
  }
  return bindings;
}

function lowerImport(node: TS.ImportDeclaration, source: Source): Node[] {
  const at = spanOf(node, source);
  if (!node.importClause && ts.isStringLiteral(node.moduleSpecifier)) {
    return [make.intrinsic(at, "require", [make.importOf(at, node.moduleSpecifier.text)])];
  }
  return bindingsOf(node).map(([local, binding]) => make.declare(at, local, importedValue(at, binding), "import"));
}

function importedValue(at: Span, { specifier, member }: ImportBinding): Node {
  const module = make.importOf(at, specifier);
  return member === undefined ? module : make.member(at, module, member);
}

function lowerExportList(node: TS.ExportDeclaration, source: Source, linkage: Linkage): Node[] {
  const at = spanOf(node, source);
  const { exportClause, moduleSpecifier } = node;
  const specifier = moduleSpecifier && ts.isStringLiteral(moduleSpecifier) ? moduleSpecifier.text : undefined;
  const nodes: Node[] = [];
  const exportAs = (exported: string, value: Node): void => {
    linkage.exports.set(exported, `%export:${exported}`);
    nodes.push(make.declare(at, `%export:${exported}`, value, "import"));
  };
  if (!exportClause || ts.isNamespaceExport(exportClause)) {
    if (specifier === undefined) return [];
    if (exportClause) exportAs(exportClause.name.text, make.importOf(at, specifier));
    else linkage.starImports.push(specifier);
    return nodes;
  }
  for (const element of exportClause.elements) {
    const exported = element.name.text;
    const local = (element.propertyName ?? element.name).text;
    const typeOnly = node.isTypeOnly || element.isTypeOnly;
    const binding = specifier === undefined ? source.imports.get(local) : { specifier, member: local };
    // Only the other file knows whether a re-exported name is a type, and types are capitalised by convention.
    if (typeOnly || (binding ? /^[A-Z]/.test(exported) : source.types.has(local))) {
      exportAs(TYPE_PREFIX + exported, binding ? importedType(at, binding) : namedType(at, local, source));
    }
    if (typeOnly) continue;
    if (specifier === undefined) linkage.exports.set(exported, local);
    else exportAs(exported, importedValue(at, { specifier, member: local }));
  }
  return nodes;
}
