// The compiler is 9 MB and takes half a second to load. suss needs only its parser, so that is cut out and shipped alone.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { build } from "esbuild";

const dist = path.join(import.meta.dirname, "dist");
const compiler = fs.readFileSync(createRequire(import.meta.url).resolve("@ts-morph/common/dist/typescript.js"), "utf8");

/** The compiler's one file keeps the order of its modules, and those of the language service come last. */
const MODULES = ["// src/compiler/corePublic.ts", "// src/jsTyping/"];

/** What the language service adds to the parser's nodes, as far as the adapter uses it. */
const NAMES_WITH_TEXT = `
class PrivateName extends objectAllocator.getIdentifierConstructor() {}
Object.defineProperty(objectAllocator.getIdentifierConstructor().prototype, "text", { get() { return idText(this); } });
objectAllocator.getPrivateIdentifierConstructor = () => PrivateName;
`;

await build({
  stdin: {
    contents: `${between("var __defProp", "// src/")}${between(...MODULES)}${NAMES_WITH_TEXT}${exportsInUse()}`,
  },
  outfile: path.join(dist, "parser.cjs"),
  banner: { js: between("/*!", "\nvar ts =") },
  bundle: true,
  format: "cjs",
  platform: "node",
  minifyWhitespace: true,
  external: ["source-map-support"],
  logLevel: "error",
});

function between(first, last) {
  const start = compiler.indexOf(first);
  const end = compiler.indexOf(last, start);
  if (start < 0 || end < 0) throw new Error(`The compiler's file has no "${first}" followed by "${last}".`);
  return compiler.slice(start, end);
}

/** A name that the parser's modules lack fails the build. */
function exportsInUse() {
  const adapter = fs.readFileSync(path.join(dist, "bundle/index.js"), "utf8");
  const names = new Set(Array.from(adapter.matchAll(/(?<![\w.])ts\.(\w+)/g), ([, name]) => name));
  return `export { ${[...names].join(", ")} };`;
}
