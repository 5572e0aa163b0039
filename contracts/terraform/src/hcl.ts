import { fileURLToPath } from "node:url";
import type { Range } from "@suss/behavioral-ir";
import { Language, type Node, Parser } from "web-tree-sitter";

export type Expression =
  | { type: "literal"; value: string | number | boolean | null }
  | { type: "template" | "list" | "choice" | "unread"; parts: Expression[] }
  | { type: "map"; entries: [Expression, Expression][] }
  | { type: "call"; name: string; args: Expression[] }
  /** `root` is a variable's name or any other expression, and `keys` are the attributes and indexes after it. */
  | { type: "path"; root: string | Expression; keys: Expression[] };

export interface Block {
  type: string;
  labels: string[];
  attributes: Map<string, Expression>;
  blocks: Block[];
  range: Range;
}

await Parser.init();
const grammar = await Language.load(fileURLToPath(new URL("../dist/tree-sitter-hcl.wasm", import.meta.url)));
const parser = new Parser().setLanguage(grammar);

/** The blocks of a file. `onError` is given the line of its first syntax error. */
export function parseHcl(text: string, onError: (line: number) => void): Block[] {
  const tree = parser.parse(text);
  if (!tree) return [];
  try {
    if (tree.rootNode.hasError) onError(firstError(tree.rootNode).startPosition.row + 1);
    return blockOf(tree.rootNode).blocks;
  } finally {
    tree.delete();
  }
}

function firstError(node: Node): Node {
  const child = node.children.find(({ hasError }) => hasError);
  return child ? firstError(child) : node;
}

const childrenOf = (node: Node | undefined, ...types: string[]): Node[] =>
  node?.namedChildren.filter(({ type }) => types.includes(type)) ?? [];
const literal = (value: string | number | boolean | null): Expression => ({ type: "literal", value });

function blockOf(node: Node): Block {
  const [type = "", ...labels] = childrenOf(node, "identifier", "string_lit").map(({ text }) =>
    text.replaceAll('"', ""),
  );
  const [body] = childrenOf(node, "body");
  const attributes = childrenOf(body, "attribute").map((attribute): [string, Expression] => [
    attribute.firstNamedChild?.text ?? "",
    expressionsIn(attribute)[0] ?? literal(null),
  ]);
  const range = { start: node.startPosition.row + 1, end: node.endPosition.row + 1 };
  return { type, labels, attributes: new Map(attributes), blocks: childrenOf(body, "block").map(blockOf), range };
}

const expressionsIn = (node: Node | undefined): Expression[] => childrenOf(node, "expression").map(expressionOf);

function expressionOf(node: Node): Expression {
  const [first, ...rest] = node.namedChildren.filter(({ type }) => type !== "comment");
  const keys = rest.map((step) => {
    if (step.type === "get_attr") return literal(step.lastNamedChild?.text ?? "");
    return expressionsIn(step.firstNamedChild ?? undefined)[0] ?? literal(0);
  });
  if (!first) return literal(null);
  if (first.type === "variable_expr") return { type: "path", root: first.text, keys };
  return keys.length > 0 ? { type: "path", root: termOf(first), keys } : termOf(first);
}

function termOf(node: Node): Expression {
  switch (node.type) {
    case "expression":
    case "literal_value":
    case "collection_value":
    case "template_expr":
      return expressionOf(node);
    case "numeric_lit":
      return literal(Number(node.text));
    case "bool_lit":
      return literal(node.text === "true");
    case "null_lit":
      return literal(null);
    case "string_lit":
    case "quoted_template":
    case "heredoc_template":
      return templateOf(node);
    case "tuple":
      return { type: "list", parts: expressionsIn(node) };
    case "conditional":
      return { type: "choice", parts: expressionsIn(node).slice(1) };
    case "object":
      return { type: "map", entries: childrenOf(node, "object_elem").flatMap(entryOf) };
    case "function_call":
      return {
        type: "call",
        name: node.firstNamedChild?.text ?? "",
        args: expressionsIn(childrenOf(node, "function_arguments")[0]),
      };
    default:
      return { type: "unread", parts: node.descendantsOfType("expression").map(expressionOf) };
  }
}

function entryOf(element: Node): [Expression, Expression][] {
  const [key, value] = childrenOf(element, "expression");
  if (!key || !value) return [];
  return [[/^[\w-]+$/.test(key.text) ? literal(key.text) : expressionOf(key), expressionOf(value)]];
}

/** Literal text is cut from the source, since the grammar leaves out a heredoc's white space. */
function templateOf(node: Node): Expression {
  const { text, startIndex } = node;
  const isHeredoc = node.type === "heredoc_template";
  const plain = (from: number, to: number): Expression =>
    literal(
      isHeredoc
        ? text.slice(from, to)
        : text.slice(from, to).replace(/\\(["\\n])/g, (_, sign: string) => (sign === "n" ? "\n" : sign)),
    );
  let at = isHeredoc ? text.indexOf("\n") + 1 : 1;
  const parts = childrenOf(node, "template_interpolation", "template_directive").flatMap((hole): Expression[] => {
    const before = plain(at, hole.startIndex - startIndex);
    at = hole.endIndex - startIndex;
    return [before, expressionsIn(hole)[0] ?? { type: "unread", parts: [] }];
  });
  return { type: "template", parts: [...parts, plain(at, isHeredoc ? text.lastIndexOf("\n") : -1)] };
}
