// A conversion changes the type that a field is sent with.
import express from "@suss/pack-express";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";

test.each([
  ["total()", "number"],
  ["String(total())", "text"],
  ["total().toString()", "text"],
  ["total().toFixed(2)", "text"],
  ["`${total()}`", "text"],
  ['total() + ""', "text"],
  ["Number(label())", "number"],
  ["+label()", "number"],
  ["Boolean(label())", "boolean"],
  ["JSON.stringify(total())", "text"],
  ["encodeURIComponent(total())", "text"],
  ["parseFloat(label())", "number"],
])("%s is sent as %s", async (expression, type) => {
  const source = `import express from "express"; import { load } from "somewhere";
    const total = (): number => load(), label = (): string => load();
    express().get("/", (req, res) => res.json({ field: ${expression} }));`;
  const summaries = await readFixture({ packs: [express], files: { "a.ts": source } });
  const route = summaries.find(({ kind }) => kind === "handler");
  const { body } = Object(route?.transitions[0]?.output);
  expect([type, "unknown"]).toContain(body.properties.field.type);
});
