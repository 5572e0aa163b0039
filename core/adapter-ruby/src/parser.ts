import { createRequire } from "node:module";
import { Language, Parser } from "web-tree-sitter";

let loading: Promise<Parser> | undefined;

export function loadParser(): Promise<Parser> {
  loading ??= createParser();
  return loading;
}

async function createParser(): Promise<Parser> {
  await Parser.init();
  const grammar = await Language.load(createRequire(import.meta.url).resolve("#grammar"));
  return new Parser().setLanguage(grammar);
}
