import type { Node, Span, Target } from "@suss/syntax";
import { scanWrites } from "../scan.js";
import { dispatch, hasModifier, Kind, type TS, ts } from "./compiler.js";
import {
  lowerClassDeclaration,
  lowerConstants,
  lowerEnum,
  lowerFunctionDeclaration,
  lowerImportAlias,
  lowerNamespace,
  lowerVariables,
  scopeOf,
} from "./declarations.js";
import { lowerExpression, lowerUnknownSyntax } from "./expressions.js";
import * as make from "./nodes.js";
import { lowerForEffect } from "./operators.js";
import { lowerBinding, lowerTarget } from "./patterns.js";
import { helperName, type Source, spanOf, textOf } from "./source.js";
import { lowerSwitch } from "./switch.js";
import { declaredTypes, lowerInterface, lowerTypeAlias } from "./types.js";

export function lowerTopLevel(node: TS.Statement, source: Source): Node[] {
  if (!ts.isVariableStatement(node) || hasModifier(node, Kind.DeclareKeyword)) return lowerStatement(node, source);
  const list = node.declarationList;
  return list.flags & ts.NodeFlags.Const ? lowerConstants(list, source) : lowerVariables(list, source);
}

export function lowerStatements(statements: readonly TS.Statement[], outer: Source): Node[] {
  const types = declaredTypes(statements);
  const source = types.length === 0 ? outer : { ...outer, types: new Set([...outer.types, ...types]) };
  return hoisted(statements).flatMap((statement) => lowerStatement(statement, source));
}

/** The statements, with those that can be used before their place moved to the front. */
export function hoisted(statements: readonly TS.Statement[]): readonly TS.Statement[] {
  if (!statements.some(isHoisted)) return statements;
  const rank = (node: TS.Statement): number => (isHoisted(node) ? 0 : 2) + (isBareImport(node) ? 1 : 0);
  return statements.toSorted((a, b) => rank(a) - rank(b));
}

function isHoisted({ kind }: TS.Statement): boolean {
  return (
    kind === Kind.FunctionDeclaration ||
    kind === Kind.ImportDeclaration ||
    kind === Kind.ExportDeclaration ||
    kind === Kind.InterfaceDeclaration ||
    kind === Kind.TypeAliasDeclaration
  );
}

/** Such an import runs its module at once, which may import this module's functions back. */
function isBareImport(node: TS.Statement): boolean {
  return ts.isImportDeclaration(node) && !node.importClause;
}

const lowerStatement: (node: TS.Node, source: Source) => Node[] = dispatch<Node[]>(
  {
    ExpressionStatement: (node: TS.ExpressionStatement, source) => [lowerForEffect(node.expression, source)],
    VariableStatement: (node: TS.VariableStatement, source) =>
      hasModifier(node, Kind.DeclareKeyword) ? [] : lowerVariables(node.declarationList, source),
    ReturnStatement: (node: TS.ReturnStatement, source) => [
      { type: "return", ...spanOf(node, source), value: node.expression && lowerExpression(node.expression, source) },
    ],
    ThrowStatement: (node: TS.ThrowStatement, source) => [
      { type: "throw", ...spanOf(node, source), value: lowerExpression(node.expression, source) },
    ],
    IfStatement: (node: TS.IfStatement, source) => [
      make.branch(
        spanOf(node, source),
        lowerExpression(node.expression, source),
        lowerBody(node.thenStatement, source),
        node.elseStatement && lowerBody(node.elseStatement, source),
      ),
    ],
    Block: (node: TS.Block, source) => [lowerBody(node, source)],
    TryStatement: (node: TS.TryStatement, source) => [lowerTry(node, source)],
    SwitchStatement: (node: TS.SwitchStatement, source) => [lowerSwitch(node, source)],
    ForStatement: (node: TS.ForStatement, source) => [lowerLoop(node, source)],
    ForInStatement: (node: TS.ForInStatement, source) => [lowerLoop(node, source)],
    ForOfStatement: (node: TS.ForOfStatement, source) => [lowerLoop(node, source)],
    WhileStatement: (node: TS.WhileStatement, source) => [lowerLoop(node, source)],
    DoStatement: (node: TS.DoStatement, source) => [lowerLoop(node, source)],
    LabeledStatement: (node: TS.LabeledStatement, source) => [
      ts.isIterationStatement(node.statement, false)
        ? lowerLoop(node.statement, source, node.label.text)
        : make.block(spanOf(node, source), lowerStatement(node.statement, source), false, node.label.text),
    ],
    BreakStatement: (node: TS.BreakStatement, source) => [
      { type: "break", ...spanOf(node, source), label: node.label?.text ?? source.switchLabel },
    ],
    ContinueStatement: (node: TS.ContinueStatement, source) => [
      { type: "continue", ...spanOf(node, source), label: node.label?.text },
    ],
    FunctionDeclaration: (node: TS.FunctionDeclaration, source) => lowerFunctionDeclaration(node, source),
    ClassDeclaration: (node: TS.ClassDeclaration, source) => lowerClassDeclaration(node, source),
    EnumDeclaration: (node: TS.EnumDeclaration, source) => lowerEnum(node, source),
    ModuleDeclaration: (node: TS.ModuleDeclaration, source) => lowerNamespace(node, source),
    ImportEqualsDeclaration: (node: TS.ImportEqualsDeclaration, source) => lowerImportAlias(node, source),
    InterfaceDeclaration: (node: TS.InterfaceDeclaration, source) => [lowerInterface(node, source)],
    TypeAliasDeclaration: (node: TS.TypeAliasDeclaration, source) => [lowerTypeAlias(node, source)],
    EmptyStatement: () => [],
    DebuggerStatement: () => [],
    NamespaceExportDeclaration: () => [],
  },
  (node, source) => [lowerUnknownSyntax(node, source)],
);

function lowerBody(node: TS.Statement, source: Source): Node {
  const statements = ts.isBlock(node) ? node.statements : [node];
  const body = lowerStatements(statements, source);
  return make.block(spanOf(node, source), body, body.some(declaresInBlock));
}

function declaresInBlock(node: Node): boolean {
  return node.type === "assign" && node.declares === "block";
}

function lowerTry(node: TS.TryStatement, source: Source): Node {
  const clause = node.catchClause;
  const handler = clause && {
    ...spanOf(clause, source),
    classes: [],
    target: clause.variableDeclaration && lowerBinding(clause.variableDeclaration.name, source),
    body: lowerBody(clause.block, source),
  };
  return {
    type: "try",
    ...spanOf(node, source),
    body: lowerBody(node.tryBlock, source),
    handlers: handler ? [handler] : [],
    finalizer: node.finallyBlock && lowerBody(node.finallyBlock, source),
  };
}

function lowerLoop(node: TS.IterationStatement, source: Source, label?: string): Node {
  const at = spanOf(node, source);
  const body = lowerBody(node.statement, source.switchLabel ? { ...source, switchLabel: undefined } : source);
  if (ts.isForOfStatement(node) || ts.isForInStatement(node)) return lowerEach(node, source, at, body, label);
  if (!ts.isForStatement(node)) {
    const test = lowerExpression((node as TS.WhileStatement).expression, source);
    return { type: "while", ...at, test, body, bodyFirst: ts.isDoStatement(node), label };
  }
  const { initializer, condition, incrementor } = node;
  const test = condition ? lowerExpression(condition, source) : make.literal(at, true);
  const loop: Node = {
    type: "while",
    ...at,
    test,
    body: withOwnCounters(node, body, source),
    update: incrementor && lowerForEffect(incrementor, source),
    label,
  };
  if (!initializer) return loop;
  const setUp = ts.isVariableDeclarationList(initializer)
    ? lowerVariables(initializer, source)
    : [lowerForEffect(initializer, source)];
  return make.block(at, [...setUp, loop], true);
}

/** A function that a round makes keeps that round's `let` variables. A body that assigns to one needs the loop's own. */
function withOwnCounters({ initializer, statement }: TS.ForStatement, body: Node, source: Source): Node {
  if (!initializer || !ts.isVariableDeclarationList(initializer) || scopeOf(initializer) !== "block") return body;
  const text = textOf(statement, source);
  if (!/=>|\bfunction\b/.test(text)) return body;
  const assigned = scanWrites(text).own;
  const names = initializer.declarations.flatMap(({ name }) => (ts.isIdentifier(name) ? name.text : []));
  const copies = names
    .filter((name) => !assigned.includes(name))
    .map((name) => make.declare(body, name, make.name(body, name)));
  return make.block(body, [...copies, body], true);
}

function lowerEach(node: TS.ForInOrOfStatement, source: Source, at: Span, body: Node, label?: string): Node {
  const collection = lowerExpression(node.expression, source);
  const iterable = ts.isForInStatement(node) ? make.intrinsic(collection, "keys", [collection]) : collection;
  const loop = (target: Target, declares: "block" | "function", round: Node): Node => {
    return { type: "each", ...at, target, declares, iterable, body: round, label };
  };
  const { initializer } = node;
  if (ts.isVariableDeclarationList(initializer)) {
    const variable = initializer.declarations[0];
    return loop(variable ? lowerBinding(variable.name, source) : make.name(at, "%item"), scopeOf(initializer), body);
  }
  const item = make.name(spanOf(initializer, source), helperName(initializer));
  return loop(item, "block", make.block(at, [make.assign(item, lowerTarget(initializer, source), item), body]));
}
