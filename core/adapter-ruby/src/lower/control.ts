import type { Handler, Node } from "@suss/syntax";
import { assign } from "./assignments.js";
import type { Context, Rules } from "./context.js";
import { isOption, list } from "./literals.js";
import { childrenOf, intrinsic, literal, not, type Syntax, sequence, spanOf } from "./nodes.js";

const ATTEMPTS = "%attempts";
const CLAUSES = new Set(["rescue", "else", "ensure"]);
const CATCHES_ALL = /^(::)?(StandardError|Exception)$/;

export const controlRules: Rules = {
  body_statement: guarded,
  begin: guarded,
  block_body: statements,
  parenthesized_statements: statements,
  // biome-ignore lint/suspicious/noThenProperty: the grammar's name for the body of a branch
  then: statements,
  else: statements,
  ensure: statements,
  do: statements,
  if: (syntax, context) => conditional(syntax, context, false),
  elsif: (syntax, context) => conditional(syntax, context, false),
  conditional: (syntax, context) => conditional(syntax, context, false),
  unless: (syntax, context) => conditional(syntax, context, true),
  if_modifier: (syntax, context) => modifier(syntax, context, false),
  unless_modifier: (syntax, context) => modifier(syntax, context, true),
  while: loop,
  until: loop,
  while_modifier: loop,
  until_modifier: loop,
  for: forLoop,
  in: statements,
  rescue_modifier(syntax, context) {
    const body = context.field(syntax, "body");
    const handler = context.field(syntax, "handler");
    const handlers = [{ start: handler.start, end: handler.end, classes: [], body: handler }];
    return { type: "try", ...spanOf(syntax), body, handlers };
  },
  return: (syntax, context) => ({
    type: "return",
    ...spanOf(syntax),
    value: operand(syntax, context),
    outer: context.kind === "block",
  }),
  next(syntax, context) {
    if (context.loops > 0) return { type: "continue", ...spanOf(syntax) };
    return { type: "return", ...spanOf(syntax), value: operand(syntax, context) };
  },
  break: (syntax, context) => ({ type: "break", ...spanOf(syntax), value: operand(syntax, context) }),
  retry: (syntax) => ({ type: "continue", ...spanOf(syntax), label: ATTEMPTS }),
  // A second round can only end in one of the ways that the first one could.
  redo: (syntax) => intrinsic(spanOf(syntax), "unknown"),
};

function statements(syntax: Syntax, context: Context): Node {
  return sequence(
    spanOf(syntax),
    childrenOf(syntax).map((child) => context.lower(child)),
  );
}

/** A body that may end in `rescue`, `else` and `ensure`. */
function guarded(syntax: Syntax, context: Context): Node {
  const at = spanOf(syntax);
  const children = childrenOf(syntax);
  const plain = children.filter((child) => !CLAUSES.has(child.type));
  const body = sequence(
    at,
    plain.map((child) => context.lower(child)),
  );
  if (plain.length === children.length) return body;

  const rescues = children.filter((child) => child.type === "rescue");
  const handlers = rescues.map((clause) => handler(clause, context));
  const [otherwise, finalizer] = ["else", "ensure"].map((type) => {
    const clause = children.find((child) => child.type === type);
    return clause && context.lower(clause);
  });
  if (!rescues.some((clause) => clause.descendantsOfType("retry").length > 0))
    return { type: "try", ...at, body, handlers, otherwise, finalizer };
  const counted = plain.flatMap((child) => forgetCounter(child, context));
  const retrying = handlers.map((each) => ({ ...each, body: sequence(each, [...counted, each.body]) }));
  const attempts = untilDone({ type: "try", ...at, body, handlers: retrying, otherwise });
  return finalizer ? { type: "try", ...at, body: attempts, handlers: [], finalizer } : attempts;
}

/** A call that might fail is taken to fail before the body starts, when `attempts += 1` would have counted nothing. */
function forgetCounter(statement: Syntax, context: Context): Node[] {
  const counter = statement.type === "operator_assignment" && statement.childForFieldName("left");
  const at = spanOf(statement);
  return counter ? [assign(at, counter, intrinsic(at, "unknown"), context)] : [];
}

/** The loop that a `retry` goes on with. */
function untilDone(attempt: Node): Node {
  const at = { start: attempt.start, end: attempt.end };
  const body: Node = { type: "break", ...at, label: ATTEMPTS, value: attempt };
  return { type: "while", ...at, test: literal(at, true), body, label: ATTEMPTS, labelOnly: true };
}

function handler(clause: Syntax, context: Context): Handler {
  const at = spanOf(clause);
  const named = childrenOf(clause.childForFieldName("exceptions"));
  const classes = named.some(({ text }) => CATCHES_ALL.test(text)) ? [] : named.map((cls) => context.lower(cls));
  const [place] = childrenOf(clause.childForFieldName("variable"));
  if (!place) return { ...at, classes, body: context.field(clause, "body") };

  const target = context.helper(at);
  const body = sequence(at, [assign(at, place, target, context), context.field(clause, "body")]);
  return { ...at, classes, target, body };
}

function conditional(syntax: Syntax, context: Context, swapped: boolean): Node {
  const test = context.field(syntax, "condition");
  const first = context.field(syntax, "consequence");
  const second = context.field(syntax, "alternative");
  return {
    type: "if",
    ...spanOf(syntax),
    test,
    whenTrue: swapped ? second : first,
    whenFalse: swapped ? first : second,
  };
}

function modifier(syntax: Syntax, context: Context, swapped: boolean): Node {
  const at = spanOf(syntax);
  const body = context.field(syntax, "body");
  const test = context.field(syntax, "condition");
  const nil = literal(at, null);
  return { type: "if", ...at, test, whenTrue: swapped ? nil : body, whenFalse: swapped ? body : nil };
}

function loop(syntax: Syntax, context: Context): Node {
  const condition = context.field(syntax, "condition");
  const test = syntax.type.startsWith("until") ? not(condition, condition) : condition;
  const bodyFirst = syntax.childForFieldName("body")?.type === "begin";
  return { type: "while", ...spanOf(syntax), test, body: loopBody(syntax, context), bodyFirst };
}

function forLoop(syntax: Syntax, context: Context): Node {
  const at = spanOf(syntax);
  const target = context.helper(at);
  const pattern = syntax.childForFieldName("pattern");
  const binding = pattern ? [assign(at, pattern, target, context)] : [];
  const iterable = context.field(syntax, "value");
  const body = sequence(at, [...binding, loopBody(syntax, context)]);
  return { type: "each", ...at, target, declares: "function", iterable, body };
}

function loopBody(syntax: Syntax, context: Context): Node {
  context.loops += 1;
  const body = context.field(syntax, "body");
  context.loops -= 1;
  return body;
}

/** What `return` or `next` hands back. Several values make an array. */
function operand(syntax: Syntax, context: Context): Node {
  const [written] = childrenOf(syntax);
  const [first, ...others] = childrenOf(written ?? null);
  if (!written || !first) return literal(spanOf(syntax), null);
  if (!isOption(first)) return others.length === 0 ? context.lower(first) : list(written, context);
  return { type: "index", ...spanOf(syntax), object: list(written, context), key: literal(spanOf(syntax), 0) };
}
