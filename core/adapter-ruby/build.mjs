// The grammar's package builds a native module when installed, so only its WebAssembly file is shipped.
import fs from "node:fs";
import { createRequire } from "node:module";

const grammar = createRequire(import.meta.url).resolve("tree-sitter-ruby/tree-sitter-ruby.wasm");
fs.copyFileSync(grammar, new URL("dist/tree-sitter-ruby.wasm", import.meta.url));
