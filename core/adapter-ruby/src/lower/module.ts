import type { Module } from "@suss/syntax";
import type { Parser } from "web-tree-sitter";
import { assignmentRules } from "./assignments.js";
import { callRules } from "./calls.js";
import { Context, type Rules, type Source } from "./context.js";
import { controlRules } from "./control.js";
import { definitionRules } from "./definitions.js";
import { literalRules } from "./literals.js";
import { matchingRules } from "./matching.js";
import { childrenOf, type Syntax, spanOf } from "./nodes.js";
import { operatorRules } from "./operators.js";

const rules: Rules = {
  ...literalRules,
  ...operatorRules,
  ...assignmentRules,
  ...callRules,
  ...controlRules,
  ...matchingRules,
  ...definitionRules,
};

export function lowerModule(parser: Parser, text: string): Module {
  const root = parser.parse(parseable(text))?.rootNode;
  if (!root) return { text, body: [], exports: "all", starImports: [], syntaxErrors: [] };

  const context = new Context(sourceOf(root), "file");
  const statements = childrenOf(root).map((statement) => context.lower(statement));
  const body = context.withLocals(spanOf(root), statements);
  return { text, body, exports: "all", starImports: [], syntaxErrors: syntaxErrors(root) };
}

/** The grammar rejects an anonymous block argument at the end of a line. Moving the bracket up keeps all offsets. */
function parseable(text: string): string {
  return text.replace(/^([ \t]*&)(\s*\n\s*)\)/gm, "$1)$2");
}

/** A heredoc's text stands apart from its `<<NAME`, and the two are paired by their order. */
function sourceOf(root: Syntax): Source {
  let bodies: Map<number, Syntax | undefined> | undefined;
  const pair = (): Map<number, Syntax | undefined> => {
    const texts = root.descendantsOfType("heredoc_body");
    return new Map(root.descendantsOfType("heredoc_beginning").map(({ startIndex }, at) => [startIndex, texts[at]]));
  };
  return {
    rules,
    heredocBody(beginning) {
      bodies ??= pair();
      return bodies.get(beginning.startIndex);
    },
  };
}

function syntaxErrors(syntax: Syntax): Module["syntaxErrors"] {
  if (syntax.isMissing) return [{ offset: syntax.startIndex, message: `expected ${syntax.type}` }];
  if (syntax.isError) return [{ offset: syntax.startIndex, message: "unexpected syntax" }];
  return syntax.hasError ? syntax.children.flatMap(syntaxErrors) : [];
}
