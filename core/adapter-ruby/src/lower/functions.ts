import type { CallNode, FunctionNode, Node, Parameter, Span, Target } from "@suss/syntax";
import { Context } from "./context.js";
import { BLOCK, childrenOf, declare, fieldText, intrinsic, type Syntax, sequence, spanOf, variable } from "./nodes.js";

export function lowerMethod(syntax: Syntax, outer: Context): FunctionNode {
  const at = spanOf(syntax);
  const name = fieldText(syntax, "name");
  const context = new Context(outer.source, "method");
  const declared = lowerParameters(syntax, context);
  context.method = { name, forwarded: declared.flatMap((parameter) => forwarded(at, parameter)) };

  const block = variable(at, BLOCK);
  const named = declared.find(({ kind }) => kind === "block");
  const parameters = [...declared.filter((other) => other !== named), { target: block, kind: "block" as const }];
  const prologue = named ? [declare(at, named.target, block)] : [];
  return { type: "function", ...at, name, parameters, ownSelf: true, body: lazyBody(syntax, context, prologue) };
}

export function lowerBlock(syntax: Syntax, outer: Context, kind: "block" | "lambda"): FunctionNode {
  const at = spanOf(syntax);
  const context = new Context(outer.source, kind, outer);
  const holder = syntax.type === "lambda" ? (syntax.childForFieldName("body") ?? syntax) : syntax;
  const parameters = syntax.childForFieldName("parameters")
    ? lowerParameters(syntax, context)
    : implicitParameters(holder, context);
  const prologue = kind === "block" ? spreadSoleArgument(at, parameters) : [];
  const body = lazyBody(holder, context, prologue);
  return { type: "function", ...at, name: undefined, parameters, ownSelf: false, body };
}

function lazyBody(holder: Syntax, context: Context, prologue: readonly Node[]): () => Node {
  let body: Node | undefined;
  const lower = (): Node => {
    const value = context.field(holder, "body");
    const result: Node = { type: "return", start: value.start, end: value.end, value };
    return sequence(value, context.withLocals(value, [...prologue, result]));
  };
  return () => {
    body ??= lower();
    return body;
  };
}

function lowerParameters(owner: Syntax, context: Context): Parameter[] {
  return childrenOf(owner.childForFieldName("parameters")).flatMap((syntax): Parameter[] => {
    const named = (anonymous: string): Target => context.bind(spanOf(syntax), fieldText(syntax, "name") || anonymous);
    const written = syntax.childForFieldName("value");
    const fallback = written ? { fallback: context.lower(written) } : {};
    switch (syntax.type) {
      case "identifier":
      case "destructured_parameter":
        return [{ target: positional(syntax, context), kind: "positional" }];
      case "optional_parameter":
        return [{ target: named(""), kind: "positional", ...fallback }];
      case "keyword_parameter":
        return [{ target: named(""), kind: "keyword", ...fallback }];
      case "splat_parameter":
        return [{ target: named("%*"), kind: "rest" }];
      case "forward_parameter":
        return [
          { target: named("%*"), kind: "rest" },
          { target: named("%**"), kind: "keywordRest" },
        ];
      case "hash_splat_parameter":
        return [{ target: named("%**"), kind: "keywordRest" }];
      case "block_parameter":
        return [{ target: named("%&"), kind: "block" }];
      default:
        return [];
    }
  });
}

function positional(syntax: Syntax, context: Context): Target {
  const at = spanOf(syntax);
  if (syntax.type === "identifier") return context.bind(at, syntax.text);
  if (syntax.type !== "destructured_parameter") return context.bind(at, fieldText(syntax, "name") || "%*");
  const items = childrenOf(syntax).map((item) => ({
    target: positional(item, context),
    rest: item.type === "splat_parameter",
  }));
  return { type: "listPattern", ...at, items };
}

/** `_1`, `_2` and `it`. An `it` that is followed by a title or a block is a method. */
function implicitParameters(block: Syntax, context: Context): Parameter[] {
  const { text } = block;
  const usesIt = !text.includes("\n") && /[^\w.:@]it\b(?!\s*['"({:]|\s+do\b)/.test(text);
  const numbered = /\b_2\b/.test(text) ? ["_1", "_2"] : /\b_1\b/.test(text) ? ["_1"] : [];
  const names = usesIt && !context.isLocal("it", block.startIndex) ? ["it"] : numbered;
  return names.map((name) => ({ target: context.bind(spanOf(block), name), kind: "positional" }));
}

/** A block with several parameters spreads a sole array over them. */
function spreadSoleArgument(at: Span, parameters: readonly Parameter[]): Node[] {
  const listed = parameters.filter(({ kind }) => kind === "positional" || kind === "rest");
  const [first, second] = listed;
  if (first?.target.type !== "name" || second?.target.type !== "name") return [];
  if (first.kind !== "positional" || second.kind !== "positional" || second.fallback) return [];

  const items = listed.map(({ target, kind }) => ({ target, rest: kind === "rest" }));
  const test = intrinsic(at, "spreads", first.target, second.target);
  return [{ type: "if", ...at, test, whenTrue: declare(at, { type: "listPattern", ...at, items }, first.target) }];
}

function forwarded(at: Span, { target, kind }: Parameter): CallNode["args"] {
  if (target.type !== "name" || kind === "block") return [];
  if (kind === "keyword") return [{ type: "keyword", ...at, name: target.name, value: target }];
  return kind === "positional"
    ? [target]
    : [{ type: "spread", ...at, value: target, keywords: kind === "keywordRest" }];
}
