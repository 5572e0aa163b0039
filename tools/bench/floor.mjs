// One floor: loads a language's parser, then reads and parses each file that stdin lists, once.
import fs from "node:fs";
import { createRequire } from "node:module";

const language = process.argv[2];
const files = fs.readFileSync(0, "utf8").split("\n");
const parse = language === "typescript" ? compilerParser() : await adapterParser();
for (const file of files) parse(file, fs.readFileSync(file, "utf8"));
console.error(`${Math.round(process.resourceUsage().maxRSS / 1024)} MB at the peak`);

function compilerParser() {
  const { ts } = createRequire(import.meta.resolve("@suss/adapter-typescript"))("@ts-morph/common");
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  return (file, text) => ts.createSourceFile(file, text, options);
}

async function adapterParser() {
  const { createAdapter } = await import(`@suss/adapter-${language}`);
  const adapter = await createAdapter({ all: [], has: () => false, readText: () => undefined });
  return (file, text) => adapter.lower(file, text);
}
