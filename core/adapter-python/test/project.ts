import type { LanguageAdapter } from "@suss/syntax";
import { createAdapter } from "../src/index.js";

export function adapterFor(files: Record<string, string> = {}): Promise<LanguageAdapter> {
  return createAdapter({
    all: Object.keys(files).sort(),
    has: (file) => file in files,
    readText: (file) => files[file],
  });
}
