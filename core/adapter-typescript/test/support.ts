import type { LanguageAdapter } from "@suss/syntax";
import { createAdapter } from "../src/index.js";

export function adapterFor(texts: Record<string, string | object> = {}): Promise<LanguageAdapter> {
  const read = (text: string | object | undefined) => (typeof text === "object" ? JSON.stringify(text) : text);
  return createAdapter({
    all: Object.keys(texts).sort(),
    has: (file) => Object.hasOwn(texts, file),
    readText: (file) => read(texts[file]),
  });
}
