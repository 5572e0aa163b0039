import type { Module, Node, Span } from "@suss/syntax";
import { isPageTemplate, isScriptTemplate } from "../files.js";
import { COMMON_EXPORTS, WINDOW_PREFIX } from "../names.js";
import { loadCompiler, type TS, ts } from "./compiler.js";
import { scriptOf } from "./component-files.js";
import { mergingNamespaces } from "./declarations.js";
import { lowerExpression } from "./expressions.js";
import { importBindings, type Linkage, lowerLinkage } from "./linkage.js";
import * as make from "./nodes.js";
import { lowerPageElements } from "./page-elements.js";
import { type Source, spanOf } from "./source.js";
import { hoisted, lowerTopLevel } from "./statements.js";
import { declaredTypes } from "./types.js";

const START = { start: 0, end: 0 };

export function lowerModule(path: string, text: string): Module {
  loadCompiler();
  const file = parse(path, text);
  if (!file) {
    const syntaxErrors = [{ offset: 0, message: "The code is nested too deeply to parse." }];
    return { text, body: [], exports: new Map(), starImports: [], syntaxErrors };
  }
  const source = sourceOf(file);
  const linkage: Linkage = { exports: new Map(), starImports: [] };
  const body = path.endsWith(".json") ? lowerJson(file, source) : lowerCode(file, source, linkage);
  if (isPageTemplate(path)) body.push(...lowerPageElements(text));
  // With both arms of a template's `if` left in, its script need not be valid.
  return {
    text,
    body,
    bodies: bodiesOf(source),
    ...linkage,
    syntaxErrors: isPageTemplate(path) || isScriptTemplate(path, text) ? [] : syntaxErrorsOf(file),
  };
}

function parse(path: string, text: string): TS.SourceFile | undefined {
  const { code, extension } = scriptOf(path, text);
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  try {
    return ts.createSourceFile(`module.${extension}`, code, options);
  } catch {
    // A parse that overflowed the stack leaves state behind, which the next complete parse clears.
    ts.createSourceFile("module.ts", "", options);
    return undefined;
  }
}

function sourceOf(file: TS.SourceFile): Source {
  const { text, statements } = file;
  const prototypes = text.includes(".prototype") ? text.matchAll(/(?<![\w$])([\w$]+)\.prototype\b/g) : [];
  return {
    file: { text },
    bodies: new Map(),
    merging: mergingNamespaces(statements),
    imports: importBindings(statements),
    types: new Set(declaredTypes(statements)),
    commonJs: /\bmodule\.exports\b|(?<![.\w$])exports\s*[.[,]/.test(text),
    usesArguments: text.includes("arguments"),
    prototypes: new Set(Array.from(prototypes, (match) => match[1] ?? "")),
  };
}

/** Leaves out those with the words that `sourceOf` looks for, since they decide how the top level is lowered. */
function bodiesOf({ bodies, file }: Source): Span[] {
  return [...(bodies?.values() ?? [])]
    .filter(({ start, end }) => !/exports|\.prototype|arguments/.test(file.text.slice(start, end)))
    .sort((a, b) => a.start - b.start);
}

function lowerJson({ statements }: TS.SourceFile, source: Source): Node[] {
  const value = statements.find(ts.isExpressionStatement)?.expression;
  if (!value) return [];
  return make.unlessTooDeep(START, () => [make.declare(START, COMMON_EXPORTS, lowerExpression(value, source))]);
}

function lowerCode({ statements }: TS.SourceFile, source: Source, linkage: Linkage): Node[] {
  const body = hoisted(statements).flatMap((statement) =>
    make.unlessTooDeep(
      spanOf(statement, source),
      () =>
        lowerLinkage(statement, source, linkage) ??
        lowerWindowMember(statement, source) ??
        lowerTopLevel(statement, source),
    ),
  );
  if (!source.commonJs) return body;
  return [make.declare(START, "exports", make.declare(START, COMMON_EXPORTS, make.record(START, []))), ...body];
}

/** `window.api = {…}` is also kept in a variable, where the page's other scripts can find it. */
function lowerWindowMember(statement: TS.Statement, source: Source): Node[] | undefined {
  if (!ts.isExpressionStatement(statement) || !ts.isBinaryExpression(statement.expression)) return undefined;
  const { left, operatorToken, right } = statement.expression;
  if (operatorToken.kind !== ts.SyntaxKind.EqualsToken || !ts.isPropertyAccessExpression(left)) return undefined;
  const isOnWindow = ts.isIdentifier(left.expression) && left.expression.text === "window";
  if (!isOnWindow || !(ts.isObjectLiteralExpression(right) || ts.isFunctionLike(right))) return undefined;
  const assignment = lowerExpression(statement.expression, source);
  return [make.declare(spanOf(statement, source), WINDOW_PREFIX + left.name.text, assignment)];
}

function syntaxErrorsOf(file: TS.SourceFile): Module["syntaxErrors"] {
  const { parseDiagnostics } = file as TS.SourceFile & { parseDiagnostics: TS.DiagnosticWithLocation[] };
  return parseDiagnostics.map(({ start, messageText }) => ({
    offset: start,
    message: typeof messageText === "string" ? messageText : messageText.messageText,
  }));
}
