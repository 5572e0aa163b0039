import { expect, it } from "vitest";
import { scanImports, scanWrites } from "../src/scan.js";

it("finds every way to import", () => {
  const text = `import a from "a"; import 'b'; export * from "c"; require('d'); await import(/* x */ "e"); from(x)`;
  expect(scanImports(text, "a.ts")).toEqual(["a", "b", "c", "d", "e"]);
});

it("finds writes by kind", () => {
  const text = `a = 1; this.b += 1; c++; --d; x.e ??= 2; f[g[0]] = 1; this.h.push(1); delete i[k]; delete x.j;
    switch (x) { case 1: k = 2 } l
      .set(1, 2); Object.assign(m, x)`;
  expect(scanWrites(text)).toEqual({
    own: ["a", ".b", "c", "d", "x.*", "x.*", "k"],
    fields: ["e", "x.e", "j", "x.j"],
    contents: ["f", "h", "i", "l", "m"],
  });
});

it("takes no declaration, comparison or export for a write", () => {
  const text = `const a = 1; let b: T = 2; const [c] = d; if (a == b || a >= 1 || a !== 2) (x) => x;
    exports.e = 1; module.exports = {}; F.prototype.g = 1; <i h="1" j={2} />`;
  expect(scanWrites(text)).toEqual({ own: [], fields: [], contents: [] });
});

it.each([
  ['function check(schema, part = "body") {}', []],
  ["const check = (part = 'body') => {};", []],
  ["const unwrap = ({\n  field = FIELD,\n  code = -1\n}) => {};", []],
  ["const { limit = 10, tags = [] } = options;", []],
  ["onLoad(() => { ready = true })", ["ready"]],
  ["onLoad(() => (ready = true), 1)", ["ready"]],
  ["if (a) {\n  // now,\n  ready = true;\n}", ["ready"]],
  ["return ready || (ready = true);", ["ready"]],
])("a default is no write: %s", (code, own) => {
  expect(scanWrites(code).own).toEqual(own);
});
