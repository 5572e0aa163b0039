import { expect, test } from "vitest";
import { problemLines } from "../src/output/diagnostics.js";

test("many files with one problem share a line, and a few are each named", () => {
  const bundles = Array.from({ length: 30 }, (_, n) => ({ file: `public/${n}.js`, message: "is minified" }));
  const others = [
    { file: "a.ts", line: 2, message: "Syntax error" },
    { file: "b.ts", message: "is too large" },
    { file: "c.ts", message: "is too large" },
  ];
  expect(problemLines([...bundles, ...others])).toEqual([
    "Warning: public/0.js: is minified (and 29 more files)",
    "Warning: a.ts:2: Syntax error",
    "Warning: b.ts: is too large",
    "Warning: c.ts: is too large",
  ]);
});
