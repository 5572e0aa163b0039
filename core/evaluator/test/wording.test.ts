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
