import type * as Toml from "toml-eslint-parser";
import { type KeyPath, load, type Parser } from "./format.js";

const toml = (): typeof Toml => load("toml-eslint-parser");

type Spans = Map<string, [number, number]>;

export const parseToml: Parser = (text, fail) => {
  let program: Toml.AST.TOMLProgram;
  try {
    program = toml().parseTOML(text, { tomlVersion: "latest" });
  } catch (error) {
    if (!(error instanceof toml().ParseError)) throw error;
    return fail(`is not valid TOML: ${error.message}`, error.index);
  }
  const spans: Spans = new Map();
  for (const node of program.body[0].body) record(node, [], spans);
  const spanOf = (path: KeyPath): [number, number] =>
    spans.get(path.join("\0")) ?? (path.length > 0 ? spanOf(path.slice(0, -1)) : [0, text.length]);
  return { data: toml().getStaticTOMLValue(program), spanOf };
};

function record(node: Toml.AST.TOMLNode, parent: KeyPath, spans: Spans): void {
  let path = parent;
  if (node.type === "TOMLTable") path = node.resolvedKey;
  if (node.type === "TOMLKeyValue") path = [...parent, ...toml().getStaticTOMLValue(node.key)];
  // `[a.b]` also declares `a`, which keeps the first place that names it.
  for (let length = path.length; length > 0 && !spans.has(path.slice(0, length).join("\0")); length--) {
    spans.set(path.slice(0, length).join("\0"), node.range);
  }
  if (node.type === "TOMLKeyValue") record(node.value, path, spans);
  if (node.type === "TOMLTable" || node.type === "TOMLInlineTable") {
    for (const entry of node.body) record(entry, path, spans);
  }
  if (node.type === "TOMLArray") {
    for (const [index, element] of node.elements.entries()) record(element, [...path, index], spans);
  }
}
