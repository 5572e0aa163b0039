// `def` and `class`, with their decorators.
import type { DefineNode, FunctionNode, Node, Span } from "@suss/syntax";
import { typeParametersOf } from "./annotations.js";
import { bindName } from "./assignments.js";
import { lowerExpression } from "./expressions.js";
import { lowerFunction, withDefaultsFixed } from "./functions.js";
import { block, helper, intrinsic, literal, store } from "./nodes.js";
import { childrenOf, field, lastName, Scope, type Syntax } from "./scope.js";
import { lowerBlock } from "./statements.js";

/** Decorators that say what kind of member a function is. They are recognised by name and not called. */
const MARKER = /^((static|class|abstract)method|\w*property|setter)$/;
const PROPERTY = /^\w*property$/;
/** Decorators of a definition that only adds to another of its name, as a deleter does to a property. */
const ADDITION = /^(overload|deleter|(update_)?expression|comparator)$/;
const IMPLICIT_CLASS_METHODS = new Set(["__init_subclass__", "__class_getitem__"]);

export function lowerDefinition(statement: Syntax, scope: Scope): Node[] {
  const node = field(statement, "definition") ?? statement;
  const written = node === statement ? [] : childrenOf(statement).filter((child) => child.type === "decorator");
  const decorators = written.flatMap((decorator) => childrenOf(decorator));
  const marks = decorators.map((decorator) => lastName(scope.textOf(decorator)));
  if (marks.some((mark) => ADDITION.test(mark))) return [];

  const name = scope.textOf(field(node, "name"));
  const hasReceiver = scope.kind === "class" && !marks.includes("staticmethod");
  const defined =
    node.type === "class_definition"
      ? lowerClass(node, name, scope)
      : lowerFunction(node, scope, { hasReceiver, isAbstract: marks.includes("abstractmethod") });
  const at = scope.at(statement);
  const called = decorators.filter((_, position) => !MARKER.test(marks[position] ?? ""));
  const made = defined.type === "function" && scope.kind !== "class" ? withDefaultsFixed(defined, node) : defined;
  const value = decorate(made, called, scope, hasReceiver && defined.type === "function");
  if (scope.kind !== "class") return [bindName(name, value, statement, scope)];
  if (marks.includes("setter")) return [{ type: "define", ...at, name, value, role: "setter", on: "instance" }];
  if (marks.some((mark) => PROPERTY.test(mark))) {
    const getter = marks.includes("cached_property")
      ? intrinsic("cachedGetter", [value, literal(name, at)], at)
      : value;
    return [{ type: "define", ...at, name, value: getter, role: "getter", on: "instance" }];
  }
  const stored = scope.assign(scope.write(name, at), value, at);
  return [{ type: "define", ...at, name, value: stored, role: "value", on: "both", receives: receives(name, marks) }];
}

function receives(name: string, marks: readonly string[]): DefineNode["receives"] {
  if (marks.includes("staticmethod")) return "nothing";
  return marks.includes("classmethod") || IMPLICIT_CLASS_METHODS.has(name) ? "class" : undefined;
}

function lowerClass(node: Syntax, name: string, outer: Scope): Node {
  const bases = childrenOf(field(node, "superclasses"))
    .filter((base) => base.type !== "keyword_argument" && base.type !== "dictionary_splat")
    .filter((base) => !/^(\w+\.)?(object|ABC|Generic|Protocol)(\[|$)/.test(outer.textOf(base)))
    .map((base) => intrinsic("base", [lowerExpression(base, outer)], outer.at(base)));
  const at = outer.at(node);
  const scope = new Scope(outer.source, "class");
  scope.typeParameters = typeParametersOf(node, name, outer);
  const parameters = [...scope.typeParameters.values()].map((value): Node => ({ type: "literal", ...at, value }));
  const body = lowerBlock(field(node, "body"), scope);
  const keywords = childrenOf(field(node, "superclasses")).filter((base) => base.type === "keyword_argument");
  const entries = keywords.map((keyword) => ({
    type: "entry" as const,
    ...at,
    key: { type: "literal" as const, ...at, value: outer.textOf(field(keyword, "name")) },
    value: lowerExpression(field(keyword, "value"), outer),
  }));
  const noted = (member: string, value: Node): Node => ({
    type: "define",
    ...at,
    name: member,
    value,
    role: "value",
    on: "class",
  });
  const isAbstract = childrenOf(field(node, "superclasses")).some((base) => /\bABC(Meta)?$/.test(outer.textOf(base)));
  const notes = [
    // Packs read `class Hero(SQLModel, table=True)` from this member.
    ...(entries.length > 0 ? [noted("__class_keywords__", { type: "record", ...at, entries })] : []),
    ...(parameters.length > 0 ? [noted("__parameters__", { type: "list", ...at, items: parameters })] : []),
    ...(isAbstract ? [noted("__abstractmethods__", { type: "literal", ...at, value: true })] : []),
  ];
  return { type: "class", ...at, name, bases, body: notes.length > 0 ? block([...notes, body], at) : body };
}

function decorate(defined: Node, decorators: Syntax[], scope: Scope, isMethod: boolean): Node {
  if (decorators.length === 0) return defined;
  const at = { start: defined.start, end: defined.end };
  const [original, current] = [helper("original", at), helper("decorated", at)];
  const steps = decorators.toReversed().map((decorator) => {
    const call: Node = {
      type: "call",
      ...scope.at(decorator),
      callee: lowerExpression(decorator, scope),
      args: [current],
    };
    return store(current, intrinsic("decorated", [current, call], at), at);
  });
  const result = isMethod ? intrinsic("method", [original, current, forwarder(defined, current, at)], at) : current;
  return block([store(current, store(original, defined, at), at), ...steps, result], at);
}

/** A method that passes its receiver on as the first argument, which is how a decorator's wrapper gets it. */
function forwarder(defined: Node, callee: Node, at: Span): FunctionNode {
  const [receiver, args, keywords] = [helper("self", at), helper("args", at), helper("keywords", at)];
  const value: Node = {
    type: "call",
    ...at,
    callee,
    args: [
      receiver,
      { type: "spread", ...at, value: args },
      { type: "spread", ...at, value: keywords, keywords: true },
    ],
  };
  const body: Node = { type: "return", ...at, value };
  return {
    type: "function",
    ...at,
    name: defined.type === "function" ? defined.name : undefined,
    parameters: [
      { target: receiver, kind: "receiver" },
      { target: args, kind: "rest" },
      { target: keywords, kind: "keywordRest" },
    ],
    ownSelf: true,
    body: () => body,
  };
}
