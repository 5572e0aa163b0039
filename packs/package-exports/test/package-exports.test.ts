import { type BehavioralSummary, boundaryKey } from "@suss/behavioral-ir";
import { checkAll } from "@suss/checker";
import { readFixture } from "@suss/testing";
import { expect, it } from "vitest";
import pack from "../src/index.js";

const json = JSON.stringify;
const MONOREPO = {
  "package.json": json({ private: true, workspaces: ["packages/*"], dependencies: { "@shop/ledger": "1.0.0" } }),
  "packages/ledger/package.json": json({
    name: "@shop/ledger",
    version: "1.0.0",
    exports: { ".": { default: "./dist/index.js" }, "./audit": "./dist/audit.js", "./package.json": "./package.json" },
  }),
  "packages/ledger/src/index.ts":
    'export * from "./entries.js"; export { Book as Ledger } from "./book.js"; export const LIMIT = 5;',
  "packages/ledger/src/entries.ts": `
    import { hidden } from "./book.js";
    export function postEntry(entry) { if (entry.total < 0) throw new RangeError("negative"); return { accepted: hidden() }; }`,
  "packages/ledger/src/book.ts":
    "export const hidden = () => true; export class Book { static open() {} close() {} #seal() {} }",
  "packages/ledger/src/audit.ts": "export const trail = () => [];",
  "packages/app/package.json": json({ name: "app", dependencies: { "@shop/ledger": "*", other: "1" } }),
  "packages/app/src/checkout.ts": `
    import { postEntry as post } from "@shop/ledger";
    import { postEntry } from "other";
    function checkout(cart) { post(cart); post(cart); }
    export function unrelated() { postEntry({}); }`,
};

const keyed = (summaries: BehavioralSummary[]): string[] =>
  summaries.flatMap(({ kind, identity: { name, boundaryBinding } }) => {
    const key = boundaryBinding && boundaryKey(boundaryBinding);
    return key ? `${kind} ${name} ${key}` : [];
  });

it("reads both sides of a workspace's packages, which then pair", async () => {
  const summaries = await readFixture({ packs: [pack], files: MONOREPO });
  expect(keyed(summaries).sort()).toEqual([
    "caller checkout fn:@shop/ledger::postEntry",
    "library Book.close fn:@shop/ledger::Ledger.close",
    "library Book.open fn:@shop/ledger::Ledger.open",
    "library postEntry fn:@shop/ledger::postEntry",
    "library trail fn:@shop/ledger::audit.trail",
  ]);
  const outputs = summaries
    .find(({ identity }) => identity.name === "postEntry")
    ?.transitions.map(({ output }) => output);
  expect(outputs).toMatchObject([{ type: "throw", exceptionType: "RangeError" }, { type: "return" }]);
  expect(checkAll(summaries).pairs).toMatchObject([{ key: "fn:@shop/ledger::postEntry", semantics: "function-call" }]);
});

it("reads a CommonJS package", async () => {
  const files = {
    "package.json": json({ name: "pad", main: "lib/pad.js" }),
    "lib/pad.js": "function left(text) { return text; }\nmodule.exports = { left, _cache() {} };",
  };
  expect(keyed(await readFixture({ packs: [pack], files }))).toEqual(["library left fn:pad::left"]);
});

it("counts a parameter as read when it is used whole", async () => {
  const source = "export function sort(list, options, log, unused) { log(options.order); return list.toSorted(); }";
  const [sort] = await readFixture({
    packs: [pack],
    files: { "package.json": json({ name: "s" }), "index.js": source },
  });
  expect(sort?.inputReads?.map(({ input, path }) => [input, ...path].join("."))).toEqual([
    "options.order",
    "list",
    "log",
  ]);
});
