// The grammar's package is a native module, of which only the WebAssembly file is needed.
import fs from "node:fs";
import { createRequire } from "node:module";

const grammar = createRequire(import.meta.url).resolve("@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm");
fs.copyFileSync(grammar, new URL("dist/tree-sitter-hcl.wasm", import.meta.url));
