import fc from "fast-check";
import { expect, it } from "vitest";
import { lowerModule } from "../src/lower/module.js";

/** Every node, with function bodies lowered. */
function nodesOf(value: unknown): { type: string; start: number; end: number }[] {
  if (typeof value === "function") return nodesOf(value());
  if (typeof value !== "object" || value === null) return [];
  return [...("type" in value ? [value as never] : []), ...Object.values(value).flatMap(nodesOf)];
}

it("lists exports, with types apart from values", () => {
  const { exports, starImports } = lowerModule(
    "a.ts",
    `export const a = 1, { b } = c; export type a = 1; export default class D {}
     export { e as f } from "e"; export * from "g"; export declare const h: 1`,
  );
  expect([...exports.keys()].sort()).toEqual(["%type:a", "a", "b", "default", "f"]);
  expect(starImports).toEqual(["g"]);
});

it.each([
  [
    "a.vue",
    `<template><p>é</p></template>\n<!-- <script>no()</script> -->\n<script setup generic="A<B>">go()</script>`,
  ],
  ["a.svelte", `<script type="application/ld+json">{"a": no()}</script><script lang="ts">go()</script>`],
  ["a.astro", "---\ngo()\n---\n<p>no()</p>"],
])("keeps the offsets of the script in %s", (file, text) => {
  const { body, syntaxErrors } = lowerModule(file, text);
  expect(body.map(({ start, end }) => text.slice(start, end))).toEqual(["go()"]);
  expect(syntaxErrors).toEqual([]);
});

it("reports a syntax error and keeps the rest", () => {
  const { exports, syntaxErrors } = lowerModule("a.ts", "const = ;\nexport const b = 1");
  expect(syntaxErrors[0]).toMatchObject({ offset: 6 });
  expect([...exports.keys()]).toEqual(["b"]);
});

it("survives nesting deeper than the stack", () => {
  expect(lowerModule("a.js", "[".repeat(200_000)).syntaxErrors).toHaveLength(1);
  expect(lowerModule("a.js", "export const a = 1").syntaxErrors).toEqual([]);
});

it("lowers any run of tokens to nodes inside the text", () => {
  const words = `a b . ?. ( ) { } [ ] < > / , ; : = => ... @ * 1 "s" \`t\${ class extends function const import export
    default from switch case for of enum namespace type interface new super async static get constructor`.split(/\s+/);
  const texts = fc.array(fc.constantFrom(...words), { maxLength: 24, size: "max" }).map((tokens) => tokens.join(" "));
  fc.assert(
    fc.property(texts, fc.constantFrom("a.ts", "a.tsx", "a.js", "a.json"), (text, file) => {
      for (const node of nodesOf(lowerModule(file, text).body)) expect(node.end).toBeLessThanOrEqual(text.length);
    }),
    { seed: 1, numRuns: 500 },
  );
});
