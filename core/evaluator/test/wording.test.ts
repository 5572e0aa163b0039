import { describePredicate } from "@suss/behavioral-ir";
import express from "@suss/pack-express";
import { readFixture } from "@suss/testing";
import { expect, it } from "vitest";

it.each([
  ["a table by its variable", "!stock.get(req.params.sku)", "!stock[req.params.sku]"],
  [
    "a test of a computed value once",
    "(stock.get(req.params.sku) ?? 0) - req.query.n < 0",
    "(stock.get(req.params.sku) ?? 0) - req.query.n < 0",
  ],
])("words %s", async (_, test, said) => {
  const source = `import express from "express";
    const stock = new Map();
    express().get("/:sku", (req, res) => { if (${test}) return res.sendStatus(404); stock.set(req.params.sku, 1); res.end() });`;
  const summaries = await readFixture({ packs: [express], files: { "app.js": source } });
  expect(summaries[0].transitions[0].conditions.map(describePredicate)).toEqual([said]);
});

it("names a built-in by itself after another route has loaded a polyfill of it", async () => {
  const app = `import express from "express";
    import { hash } from "./old.js";
    const app = express();
    app.get("/a", (req, res) => res.json(hash()));
    app.get("/b", (req, res) => (Date.now() > 5 ? res.sendStatus(410) : res.end()));`;
  const old = "Date.now = Date.now || function () { return 1 };\nexport const hash = () => 2;";
  const summaries = await readFixture({ packs: [express], files: { "app.js": app, "old.js": old } });
  expect(summaries[1].transitions[0].conditions.map(describePredicate)).toEqual(["Date.now() > 5"]);
});
