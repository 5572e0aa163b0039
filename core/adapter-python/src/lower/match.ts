// A `match` is a chain of `if`s. Each pattern becomes a test that also binds the names that it captures.
import type { Node } from "@suss/syntax";
import { lowerExpression, lowerOpaque } from "./expressions.js";
import { binary, block, helper, intrinsic, joined, literal, store } from "./nodes.js";
import { compare, lowerUnary } from "./operators.js";
import { childrenOf, field, type Scope, type Syntax } from "./scope.js";
import { lowerBlock } from "./statements.js";

export function lowerMatch(node: Syntax, scope: Scope): Node {
  const at = scope.at(node);
  const subjects = node.childrenForFieldName("subject");
  const items = subjects.map((subject) => lowerExpression(subject, scope));
  const value: Node = items.length === 1 && items[0] ? items[0] : { type: "list", ...at, items };
  const subjectText = subjects.map((subject) => scope.textOf(subject)).join(", ");
  const subject = { ...helper("subject", at), start: value.start, end: value.end };
  return block([store(subject, value, at), lowerCases(childrenOf(field(node, "body")))], at);

  function lowerCases([clause, ...others]: Syntax[]): Node {
    if (!clause) return block([], at);
    const patterns = childrenOf(clause).filter((child) => child.type === "case_pattern");
    const guard = field(clause, "guard");
    const [only = clause] = patterns;
    const tests = [patterns.length === 1 ? test(only, subject, scope) : testSequence(patterns, clause, subject, scope)];
    if (guard) tests.push(lowerExpression(childrenOf(guard)[0], scope));
    const written = [patterns.map((pattern) => scope.textOf(pattern)).join(", "), scope.textOf(guard)];
    return {
      type: "if",
      ...scope.at(clause),
      test: joined("and", tests, scope.at(only)),
      text: `${subjectText} matches ${written.join(" ").trim()}`,
      whenTrue: lowerBlock(field(clause, "consequence"), scope),
      whenFalse: lowerCases(others),
    };
  }
}

function test(pattern: Syntax | undefined, subject: Node, scope: Scope): Node {
  if (!pattern) return literal(true, { start: subject.start, end: subject.end });
  const at = scope.at(pattern);
  const children = childrenOf(pattern);
  switch (pattern.type) {
    case "case_pattern":
      return test(children[0], subject, scope);
    case "union_pattern": {
      const tests = children.map((child) => test(child, subject, scope));
      return joined("or", tests, at);
    }
    case "as_pattern":
      return joined("and", [test(children[0], subject, scope), capture(children[1], subject, scope)], at);
    case "dotted_name":
      return children.length === 1
        ? capture(pattern, subject, scope)
        : compare("==", subject, patternValue(pattern, scope), at);
    case "splat_pattern":
      return capture(children[0], intrinsic("unknown", [], at), scope);
    case "tuple_pattern":
      if (children.length === 1 && !/,\s*\)$/.test(scope.textOf(pattern))) return test(children[0], subject, scope);
      return testSequence(children, pattern, subject, scope);
    case "list_pattern":
      return testSequence(children, pattern, subject, scope);
    case "dict_pattern":
      return testMapping(pattern, subject, scope);
    case "class_pattern":
      return testClass(pattern, subject, scope);
    case "complex_pattern":
      return lowerOpaque(pattern, scope);
    default:
      return compare("==", subject, patternValue(pattern, scope), at);
  }
}

function capture(name: Syntax | undefined, subject: Node, scope: Scope): Node {
  if (!name) return test(undefined, subject, scope);
  const at = scope.at(name);
  return block([scope.assign(scope.write(scope.textOf(name), at), subject, at), literal(true, at)], at);
}

function patternValue(node: Syntax, scope: Scope): Node {
  const at = scope.at(node);
  if (node.previousSibling?.type === "-") return lowerUnary("-", lowerExpression(node, scope), at);
  if (node.type !== "dotted_name") return lowerExpression(node, scope);
  const [first = "", ...names] = childrenOf(node).map((name) => scope.textOf(name));
  return names.reduce<Node>((object, name) => ({ type: "member", ...at, object, name }), scope.read(first, at));
}

function testSequence(items: Syntax[], pattern: Syntax, subject: Node, scope: Scope): Node {
  const at = scope.at(pattern);
  const star = items.findIndex((item) => scope.textOf(item).startsWith("*"));
  const length = intrinsic("length", [subject], at);
  const fits = binary(star < 0 ? "eq" : "gte", length, literal(items.length - (star < 0 ? 0 : 1), at), at);
  const tests = items.map((item, position) => {
    const key = literal(star >= 0 && position > star ? position - items.length : position, at);
    return test(item, { type: "index", ...at, object: subject, key }, scope);
  });
  return joined("and", [fits, ...tests], at);
}

function testMapping(pattern: Syntax, subject: Node, scope: Scope): Node {
  const at = scope.at(pattern);
  const values = pattern.childrenForFieldName("value");
  const keys = pattern.childrenForFieldName("key").filter((key) => key.isNamed);
  const tests = keys.flatMap((written, position) => {
    const key = patternValue(written, scope);
    return [
      binary("in", key, subject, at),
      test(values[position], { type: "index", ...at, object: subject, key }, scope),
    ];
  });
  const rest = childrenOf(pattern).find((child) => child.type === "splat_pattern");
  return joined("and", rest ? [...tests, test(rest, subject, scope)] : tests, at);
}

function testClass(pattern: Syntax, subject: Node, scope: Scope): Node {
  const at = scope.at(pattern);
  const [name = pattern, ...args] = childrenOf(pattern);
  const tests = args.map((arg, position) => {
    const [inner] = childrenOf(arg);
    const positional = intrinsic("matchArgument", [subject, patternValue(name, scope), literal(position, at)], at);
    if (inner?.type !== "keyword_pattern") return test(arg, positional, scope);
    const [attribute, value] = childrenOf(inner);
    return test(value, { type: "member", ...at, object: subject, name: scope.textOf(attribute) }, scope);
  });
  return joined(
    "and",
    [{ type: "instanceOf", ...at, operand: subject, class: patternValue(name, scope) }, ...tests],
    at,
  );
}
