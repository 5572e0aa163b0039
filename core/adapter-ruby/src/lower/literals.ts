import type { Entry, Node, Span, Spread } from "@suss/syntax";
import { lowerName } from "./calls.js";
import type { Context, Rules } from "./context.js";
import { childrenOf, fieldText, intrinsic, literal, type Syntax, sequence, spanOf, variable } from "./nodes.js";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", s: " ", e: "\x1b", 0: "\0", "\n": "" };

export const literalRules: Rules = {
  nil: (syntax) => literal(spanOf(syntax), null),
  true: (syntax) => literal(spanOf(syntax), true),
  false: (syntax) => literal(spanOf(syntax), false),
  self: (syntax) => ({ type: "self", ...spanOf(syntax) }),
  integer: number,
  float: number,
  rational: number,
  character: (syntax) => literal(spanOf(syntax), syntax.text.slice(1)),
  simple_symbol: (syntax) => literal(spanOf(syntax), syntax.text.slice(1)),
  hash_key_symbol: (syntax) => literal(spanOf(syntax), syntax.text),
  string: text,
  bare_string: text,
  bare_symbol: text,
  delimited_symbol: text,
  chained_string: text,
  subshell: (syntax, context) => intrinsic(spanOf(syntax), "unknown", text(syntax, context)),
  string_content: (syntax) => literal(spanOf(syntax), syntax.text),
  heredoc_content: (syntax) => literal(spanOf(syntax), syntax.text),
  heredoc_end: (syntax) => literal(spanOf(syntax), ""),
  escape_sequence: (syntax) => literal(spanOf(syntax), unescaped(syntax.text.slice(1))),
  interpolation: (syntax, context) => sequence(spanOf(syntax), lowerAll(syntax, context)),
  heredoc_beginning: heredoc,
  regex,
  array: list,
  string_array: list,
  symbol_array: list,
  right_assignment_list: list,
  splat_argument: (syntax, context) => ({ type: "list", ...spanOf(syntax), items: [lowerItem(syntax, context)] }),
  hash: (syntax, context) => record(spanOf(syntax), childrenOf(syntax), context),
  range(syntax, context) {
    const exclusive = literal(spanOf(syntax), fieldText(syntax, "operator") === "...");
    return intrinsic(spanOf(syntax), "range", context.field(syntax, "begin"), context.field(syntax, "end"), exclusive);
  },
};

export function isOption(syntax: Syntax): boolean {
  return syntax.type === "pair" || syntax.type === "hash_splat_argument";
}

export function lowerItem(syntax: Syntax, context: Context): Node | Spread {
  if (syntax.type !== "splat_argument") return context.lower(syntax);
  const at = spanOf(syntax);
  const [operand] = childrenOf(syntax);
  return {
    type: "spread",
    ...at,
    value: operand ? intrinsic(at, "splat", context.lower(operand)) : variable(at, "%*"),
  };
}

export function lowerEntry(syntax: Syntax, context: Context): Entry | Spread {
  const at = spanOf(syntax);
  if (syntax.type !== "pair") {
    const [operand] = childrenOf(syntax);
    return { type: "spread", ...at, value: operand ? context.lower(operand) : variable(at, "%**"), keywords: true };
  }
  const key = context.field(syntax, "key");
  const written = syntax.childForFieldName("value");
  const value = written ? context.lower(written) : lowerName(key, fieldText(syntax, "key"), context);
  return { type: "entry", ...at, key, value };
}

export function list(syntax: Syntax, context: Context): Node {
  const children = childrenOf(syntax);
  const items = children.filter((child) => !isOption(child)).map((child) => lowerItem(child, context));
  const options = children.filter(isOption);
  if (options.length > 0) items.push(record(spanOf(syntax), options, context));
  return { type: "list", ...spanOf(syntax), items };
}

function record(at: Span, entries: readonly Syntax[], context: Context): Node {
  return { type: "record", ...at, entries: entries.map((entry) => lowerEntry(entry, context)) };
}

function lowerAll(syntax: Syntax, context: Context): Node[] {
  return childrenOf(syntax).map((child) => context.lower(child));
}

function number(syntax: Syntax): Node {
  const digits = syntax.text.replace(/_|r$/g, "");
  return literal(spanOf(syntax), Number(digits.replace(/^0(?=\d+$)/, "0o")));
}

function text(syntax: Syntax, context: Context): Node {
  return template(spanOf(syntax), lowerAll(syntax, context));
}

function heredoc(syntax: Syntax, context: Context): Node {
  const body = context.source.heredocBody(syntax);
  const parts = body ? lowerAll(body, context) : [];
  const written = body?.text.replace(/\n.*$/, "") ?? "";
  const margins = syntax.text.startsWith("<<~") ? (written.match(/(?<=\n)[ \t]*(?=\S)/g) ?? []) : [];
  const margin = new RegExp(`\\n[ \\t]{0,${margins.length > 0 ? Math.min(...margins.map((m) => m.length)) : 0}}`, "g");
  const trimmed = parts.map((part, position) => {
    if (part.type !== "literal" || typeof part.value !== "string") return part;
    let value = part.value.replace(margin, "\n");
    if (position === 0) value = value.replace(/^.*\r?\n/, "");
    if (position === parts.length - 2) value = value.replace(/\n[ \t]*$/, "\n");
    return literal(part, value);
  });
  return template(spanOf(syntax), trimmed);
}

function template(at: Span, parts: readonly Node[]): Node {
  const known = parts.flatMap((part) => (part.type === "literal" ? [part.value ?? ""] : []));
  return known.length === parts.length ? literal(at, known.join("")) : { type: "template", ...at, parts };
}

function unescaped(sequence: string): string {
  const code = /^(?:x|u\{?)([\da-f]{1,5})\}?$/i.exec(sequence)?.[1];
  return code ? String.fromCodePoint(Number.parseInt(code, 16)) : (ESCAPES[sequence] ?? sequence);
}

/** A pattern that JavaScript would read differently is unknown. */
function regex(syntax: Syntax): Node {
  const at = spanOf(syntax);
  const parts = childrenOf(syntax);
  const options = /[a-z]*$/.exec(syntax.text)?.[0] ?? "";
  const source = parts
    .map((part) => part.text)
    .join("")
    .replace(/\\./g, (sequence) => ({ "\\A": "^", "\\z": "$", "\\Z": "$" })[sequence] ?? sequence);
  const flags = (options.includes("i") ? "i" : "") + (options.includes("m") ? "s" : "");
  const foreign = options.includes("x") || /\\[phHGKRg]|\[:|&&/.test(source);
  if (foreign || parts.some((part) => part.type === "interpolation") || !compiles(source)) {
    return intrinsic(at, "unknown");
  }
  return { type: "regex", ...at, source, flags };
}

function compiles(source: string): boolean {
  try {
    return new RegExp(source).source !== "";
  } catch {
    return false;
  }
}
