import type * as Jsonc from "jsonc-parser";
import { type KeyPath, load, type Parser } from "./format.js";

const jsonc = (): typeof Jsonc => load("jsonc-parser");
const OPTIONS = { allowTrailingComma: true };

export const parseJson: Parser = (text, fail) => {
  let tree: Jsonc.Node | undefined;
  const spanOf = (path: KeyPath): [number, number] => {
    tree ??= jsonc().parseTree(text, [], OPTIONS);
    return tree ? locate(tree, path) : [0, 0];
  };
  try {
    return { data: JSON.parse(text), spanOf };
  } catch {
    const errors: Jsonc.ParseError[] = [];
    tree = jsonc().parseTree(text, errors, OPTIONS);
    const [first] = errors;
    if (first && text.trim()) return fail(`is not valid JSON: ${inWords(first)}`, first.offset);
    // The library's objects have no prototype. A copy gives them the one that JSON.parse would.
    return tree ? { data: structuredClone(jsonc().getNodeValue(tree)), spanOf } : fail("is empty");
  }
};

function inWords({ error }: Jsonc.ParseError): string {
  return jsonc()
    .printParseErrorCode(error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
}

function locate(tree: Jsonc.Node, path: KeyPath): [number, number] {
  let node = tree;
  for (const key of path) {
    const child = jsonc().findNodeAtLocation(node, [node.type === "array" ? Number(key) : String(key)]);
    if (!child) break;
    node = child;
  }
  const entry = node.parent?.type === "property" ? node.parent : node;
  return [entry.offset, entry.offset + entry.length];
}
