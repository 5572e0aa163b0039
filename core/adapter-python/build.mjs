// The grammar's package has a native install step, so users get only its WebAssembly file, with its licence.
import fs from "node:fs";
import { createRequire } from "node:module";

const { resolve } = createRequire(import.meta.url);
const copy = (from, to) => fs.copyFileSync(resolve(`tree-sitter-python/${from}`), new URL(to, import.meta.url));

copy("tree-sitter-python.wasm", "dist/tree-sitter-python.wasm");
copy("LICENSE", "dist/tree-sitter-python.LICENSE");
