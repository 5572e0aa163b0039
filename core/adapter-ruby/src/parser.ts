import { fileURLToPath } from "node:url";
import { Language, Parser } from "web-tree-sitter";

let loading: Promise<Parser> | undefined;

export function loadParser(): Promise<Parser> {
  loading ??= createParser();
  return loading;
}

async function createParser(): Promise<Parser> {
  await Parser.init();
  const grammar = await Language.load(fileURLToPath(new URL("../dist/tree-sitter-ruby.wasm", import.meta.url)));
  return new Parser().setLanguage(grammar);
}
