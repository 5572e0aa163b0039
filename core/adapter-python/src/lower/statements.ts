import type { Handler, Node, Span } from "@suss/syntax";
import { lowerAlias } from "./annotations.js";
import { lowerAssignment, lowerAugmentedAssignment, lowerTarget } from "./assignments.js";
import { lowerDefinition } from "./definitions.js";
import { lowerAlternatives, lowerExpression, lowerOpaque } from "./expressions.js";
import { lowerTest } from "./guards.js";
import { lowerFromImport, lowerImport } from "./imports.js";
import { lowerMatch } from "./match.js";
import { block, helper, intrinsic, joined, literal, store } from "./nodes.js";
import { childrenOf, field, lastName, type Scope, type Syntax } from "./scope.js";

const SUPPRESSING_MANAGERS = new Set(["suppress", "raises", "assertRaises"]);
const ABOUT_A_RESPONSE = /\.(status(_code)?|ok|is_success)\b/;
const STARTS_TASK = new Set(["create_task", "ensure_future"]);

export function lowerStatements(parent: Syntax | undefined, scope: Scope): Node[] {
  return childrenOf(parent).flatMap((statement) => {
    try {
      return lowerStatement(statement, scope);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      return { type: "opaque", ...scope.at(statement), label: "deeply nested code", children: [] };
    }
  });
}

export function lowerBlock(node: Syntax | undefined, scope: Scope): Node {
  return block(lowerStatements(node, scope), node ? scope.at(node) : { start: 0, end: 0 });
}

function lowerStatement(node: Syntax, scope: Scope): Node | Node[] {
  const at = scope.at(node);
  switch (node.type) {
    case "expression_statement":
      return childrenOf(node).flatMap((child) => lowerExpressionStatement(child, scope));
    case "import_statement":
      return lowerImport(node, scope);
    case "import_from_statement":
      return lowerFromImport(node, scope);
    case "function_definition":
    case "class_definition":
    case "decorated_definition":
      return lowerDefinition(node, scope);
    case "type_alias_statement":
      return lowerAlias(node, scope);
    case "if_statement":
      return lowerIf(node, scope);
    case "for_statement":
    case "while_statement":
      return lowerLoop(node, scope);
    case "try_statement":
      return lowerTry(node, scope);
    case "with_statement":
      return lowerWith(childrenOf(childrenOf(node)[0]), node, scope);
    case "match_statement":
      return lowerMatch(node, scope);
    case "return_statement":
    case "raise_statement": {
      const [value] = childrenOf(node);
      const type = node.type === "return_statement" ? "return" : "throw";
      return { type, ...at, value: value && lowerExpression(value, scope) };
    }
    case "break_statement":
      return { type: "break", ...at };
    case "continue_statement":
      return { type: "continue", ...at };
    case "assert_statement":
      return lowerAssertion(childrenOf(node)[0], scope, at);
    case "delete_statement":
      return lowerDelete(node, scope);
    case "global_statement":
    case "nonlocal_statement":
      for (const name of childrenOf(node)) scope.outer.add(scope.textOf(name));
      return [];
    case "pass_statement":
    case "future_import_statement":
      return [];
    default:
      return lowerOpaque(node, scope);
  }
}

function lowerExpressionStatement(node: Syntax, scope: Scope): Node | Node[] {
  if (node.type === "assignment") return lowerAssignment(node, scope);
  if (node.type === "augmented_assignment") return lowerAugmentedAssignment(node, scope);
  if (node.type === "string" || node.type === "ellipsis") return [];
  const body = lowerExpression(node, scope);
  if (body.type !== "call" || !STARTS_TASK.has(lastName(scope.textOf(field(node, "function"))))) return body;
  // Nobody waits for this task, so its errors reach nobody.
  const at = scope.at(node);
  return { type: "try", ...at, body, handlers: [], onThrow: intrinsic("ignore", [], at) };
}

function lowerIf(node: Syntax, scope: Scope): Node | Node[] {
  const alternatives = node.childrenForFieldName("alternative");
  if (lastName(scope.textOf(field(node, "condition"))) !== "TYPE_CHECKING") {
    return lowerClauses([node, ...alternatives], scope) ?? [];
  }
  // Annotations need what only a type checker imports. Its stubs must not replace what really runs.
  const declarations = childrenOf(field(node, "consequence"))
    .filter(({ type }) => type.startsWith("import") || (type === "expression_statement" && alternatives.length === 0))
    .flatMap((statement) => lowerStatement(statement, scope));
  return declarations.concat(lowerClauses(alternatives, scope) ?? []);
}

function lowerClauses([clause, ...others]: Syntax[], scope: Scope): Node | undefined {
  if (!clause) return undefined;
  if (clause.type === "else_clause") return lowerBlock(field(clause, "body"), scope);
  return {
    type: "if",
    ...scope.at(clause),
    test: lowerTest(clause, scope),
    whenTrue: lowerBlock(field(clause, "consequence"), scope),
    whenFalse: lowerClauses(others, scope),
  };
}

function lowerLoop(node: Syntax, scope: Scope): Node {
  const left = field(node, "left");
  const head = lowerExpression(field(node, left ? "right" : "condition"), scope);
  const target = left && lowerTarget(left, scope);
  const body = lowerBlock(field(node, "body"), scope);
  const otherwise = lowerClauses(node.childrenForFieldName("alternative"), scope);
  if (!target) return { type: "while", ...scope.at(node), test: head, body, otherwise };
  return { type: "each", ...scope.at(node), target, declares: "function", iterable: head, body, otherwise };
}

function lowerTry(node: Syntax, scope: Scope): Node | Node[] {
  const clauses = childrenOf(node);
  const blockOf = (type: string): Node | undefined => {
    const clause = clauses.find((candidate) => candidate.type === type);
    return clause && lowerBlock(childrenOf(clause).at(-1), scope);
  };
  const body = lowerStatements(field(node, "body"), scope);
  // An optional dependency is taken to be installed.
  const handlers = clauses
    .filter((clause) => clause.type === "except_clause")
    .filter((clause) => !/^\(?(ImportError|ModuleNotFoundError)\b/.test(scope.textOf(field(clause, "value"))))
    .map((clause) => lowerHandler(clause, scope));
  const otherwise = blockOf("else_clause");
  const finalizer = blockOf("finally_clause");
  if (handlers.length === 0 && !finalizer) return body.concat(otherwise ?? []);
  return { type: "try", ...scope.at(node), body: block(body, scope.at(node)), handlers, otherwise, finalizer };
}

function lowerHandler(clause: Syntax, scope: Scope): Handler {
  const [caught, alias = field(clause, "alias")] = splitAlias(field(clause, "value"));
  const catchesAll = !caught || /^(Base)?Exception$/.test(scope.textOf(caught));
  return {
    ...scope.at(clause),
    classes: catchesAll ? [] : lowerAlternatives(caught, scope),
    target: alias && lowerTarget(alias, scope),
    body: lowerBlock(childrenOf(clause).at(-1), scope),
  };
}

function lowerWith([item, ...others]: Syntax[], statement: Syntax, scope: Scope): Node {
  if (!item) return lowerBlock(field(statement, "body"), scope);
  const at = scope.at(item);
  const [manager, alias] = splitAlias(field(item, "value"));
  const created = lowerExpression(manager, scope);
  const held = helper("manager", at);
  const value = intrinsic("enter", [store(held, created, at)], at);
  const enter = alias ? scope.assign(lowerTarget(alias, scope), value, at) : value;
  const body = lowerWith(others, statement, scope);
  const suppresses = manager && SUPPRESSING_MANAGERS.has(lastName(scope.textOf(field(manager, "function"))));
  if (created.type !== "call" || !suppresses) {
    const onThrow = intrinsic("exit", [held], at);
    return block([enter, { type: "try", ...at, body, handlers: [], onThrow }], scope.at(statement));
  }
  const classes = created.args.filter((arg) => arg.type === "name" || arg.type === "member");
  const guarded: Node = { type: "try", ...at, body, handlers: [{ ...at, classes, body: block([], at) }] };
  return block([enter, guarded], scope.at(statement));
}

/** The two sides of `value as name`. */
function splitAlias(node: Syntax | undefined): [Syntax | undefined, Syntax?] {
  if (node?.type === "parenthesized_expression") return splitAlias(childrenOf(node)[0]);
  // The grammar reads `a if b else c as name` with the alias inside, and the first manager stands for both.
  const [first, , last] = node?.type === "conditional_expression" ? childrenOf(node) : [];
  if (last?.type === "as_pattern") return [first, splitAlias(last)[1]];
  if (node?.type !== "as_pattern") return [node];
  const alias = field(node, "alias");
  return [childrenOf(node)[0], childrenOf(alias)[0] ?? alias];
}

function lowerDelete(node: Syntax, scope: Scope): Node[] {
  return childrenOf(node)
    .flatMap((child) => lowerAlternatives(child, scope))
    .flatMap((item) => (item.type === "index" ? intrinsic("deleteItem", [item.object, item.key], scope.at(node)) : []));
}

/** An assertion states what the author takes to be true, so its failure is no outcome. It does notice a bad response. */
function lowerAssertion(test: Syntax | undefined, scope: Scope, at: Span): Node {
  const holds = lowerExpression(test, scope);
  if (!ABOUT_A_RESPONSE.test(scope.textOf(test))) return holds;
  const complaint: Node = { type: "call", ...at, callee: intrinsic("ignore", [], at), args: [literal("", at)] };
  return joined("or", [holds, complaint], at);
}
