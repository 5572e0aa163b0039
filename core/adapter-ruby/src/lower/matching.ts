// `case` with `when` or `in`, lowered to a chain of `if`s.
import type { Node } from "@suss/syntax";
import { assign } from "./assignments.js";
import type { Context, Rules } from "./context.js";
import {
  childrenOf,
  compare,
  fieldText,
  intrinsic,
  joined,
  literal,
  not,
  type Syntax,
  send,
  sequence,
  spanOf,
} from "./nodes.js";
import { operation } from "./operators.js";

interface Branch {
  readonly test: Node;
  readonly whenTrue: Node;
  readonly text: string;
}

export const matchingRules: Rules = {
  case(syntax, context) {
    if (!syntax.childForFieldName("value")) return chain(syntax, context, (clause) => when(clause, undefined, context));
    return withSubject(syntax, context, (subject) =>
      chain(syntax, context, (clause) => when(clause, subject, context)),
    );
  },
  case_match: (syntax, context) =>
    withSubject(syntax, context, (subject) => chain(syntax, context, (clause) => inClause(clause, subject, context))),
  test_pattern: soleMatch,
  match_pattern: soleMatch,
};

interface Subject {
  readonly node: Node;
  readonly text: string;
}

function withSubject(syntax: Syntax, context: Context, use: (subject: Subject) => Node): Node {
  return context.once(context.field(syntax, "value"), (node) => use({ node, text: fieldText(syntax, "value") }));
}

function chain(syntax: Syntax, context: Context, lowerClause: (clause: Syntax) => Branch): Node {
  const children = childrenOf(syntax);
  const branches = children
    .filter(({ type }) => type === "when" || type === "in_clause")
    .map((clause) => ({ ...spanOf(clause), ...lowerClause(clause) }));
  const otherwise = children.find(({ type }) => type === "else");
  // A value that fits no `in` raises an error, so what goes on has fitted the last one.
  const fitted = !otherwise && syntax.type === "case_match" ? branches.pop() : undefined;
  const rest = fitted ? [fitted.test, fitted.whenTrue] : [];
  const last = otherwise ? context.lower(otherwise) : sequence(spanOf(syntax), rest);
  return branches.reduceRight((whenFalse: Node, branch) => ({ type: "if", ...branch, whenFalse }), last);
}

function when(clause: Syntax, subject: Subject | undefined, context: Context): Branch {
  const patterns = clause.childrenForFieldName("pattern").flatMap(childrenOf);
  const tests = patterns.map((pattern) => (subject ? matches(pattern, subject.node, context) : context.lower(pattern)));
  const text = patterns.map(({ text }) => (subject ? `${text} === ${subject.text}` : text)).join(" || ");
  return { test: joined(spanOf(clause), "or", tests), whenTrue: context.field(clause, "body"), text };
}

function inClause(clause: Syntax, subject: Subject, context: Context): Branch {
  const at = spanOf(clause);
  const tests = clause.childrenForFieldName("pattern").map((pattern) => fits(pattern, subject.node, context));
  const guard = clause.childForFieldName("guard");
  if (guard) {
    const condition = context.field(guard, "condition");
    tests.push(guard.type === "if_guard" ? condition : not(at, condition));
  }
  const text = `${subject.text} in ${fieldText(clause, "pattern")} ${guard?.text ?? ""}`.trim();
  return { test: joined(at, "and", tests), whenTrue: context.field(clause, "body"), text };
}

function soleMatch(syntax: Syntax, context: Context): Node {
  return withSubject(syntax, context, ({ node }) => {
    const tests = syntax.childrenForFieldName("pattern").map((pattern) => fits(pattern, node, context));
    return joined(spanOf(syntax), "and", tests);
  });
}

function matches(syntax: Syntax, subject: Node, context: Context): Node {
  const at = spanOf(syntax);
  const pattern = context.lower(syntax);
  if (pattern.type === "literal") return operation(at, "==", subject, pattern);
  return intrinsic(at, syntax.type === "splat_argument" ? "matchesAny" : "matches", pattern, subject);
}

/** The test of an `in` pattern, which binds its variables on the way. */
function fits(syntax: Syntax, subject: Node, context: Context): Node {
  const at = spanOf(syntax);
  const inner = (pattern: Syntax): Node => fits(pattern, subject, context);
  const bound = (binding: Node): Node => sequence(at, [binding, literal(at, true)]);
  switch (syntax.type) {
    case "identifier":
      return bound(assign(at, syntax, subject, context));
    case "alternative_pattern":
      return joined(at, "or", childrenOf(syntax).map(inner));
    case "array_pattern":
      return joined(at, "and", itemTests(syntax, subject, context));
    case "as_pattern":
    case "parenthesized_pattern":
      return joined(at, "and", childrenOf(syntax).map(inner));
    case "hash_pattern": {
      const keys = intrinsic(at, "deconstruct", subject, literal(at, "deconstruct_keys"));
      const tests = childrenOf(syntax).map((part) =>
        fits(part, part.type === "keyword_pattern" ? keys : subject, context),
      );
      return joined(at, "and", tests);
    }
    case "keyword_pattern": {
      const name = fieldText(syntax, "key").replace(/["']/g, "");
      const item: Node = { type: "index", ...at, object: subject, key: literal(at, name) };
      const pattern = syntax.childForFieldName("value");
      if (pattern) return fits(pattern, item, context);
      const binding: Node = { type: "assign", ...at, target: context.mention(at, name), value: item };
      return joined(at, "and", [compare(at, "in", literal(at, name), subject), bound(binding)]);
    }
    case "splat_parameter":
    case "hash_splat_parameter":
    case "hash_splat_nil": {
      const name = syntax.childForFieldName("name");
      return name ? bound(assign(at, name, intrinsic(at, "unknown"), context)) : literal(at, true);
    }
    case "variable_reference_pattern":
    case "expression_reference_pattern":
      return joined(
        at,
        "and",
        childrenOf(syntax).map((pinned) => matches(pinned, subject, context)),
      );
    default:
      return matches(syntax, subject, context);
  }
}

function itemTests(syntax: Syntax, subject: Node, context: Context): Node[] {
  const at = spanOf(syntax);
  const cls = syntax.childForFieldName("class");
  const items = childrenOf(syntax).slice(cls ? 1 : 0);
  const list = intrinsic(at, "deconstruct", subject, literal(at, "deconstruct"));
  const rest = items.findIndex(({ type }) => type === "splat_parameter");
  const count = literal(at, rest < 0 ? items.length : items.length - 1);
  const tests = items.map((item, position) => {
    const key = literal(at, rest >= 0 && position > rest ? position - items.length : position);
    return fits(item, { type: "index", ...at, object: list, key }, context);
  });
  const shape = cls
    ? matches(cls, subject, context)
    : compare(at, rest < 0 ? "eq" : "gte", send(at, list, "size"), count);
  return [shape, ...tests];
}
