import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { tryClients } from "../dist/clients.js";
import { tryComponents } from "../dist/components/round.js";
import { generate, TARGETS, tryPrograms } from "../dist/round.js";

const corpus = readFileSync(new URL("../corpus.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each([
  ["express4", 1],
  ["express5", 2],
  ["hono", 3],
])("%s does what its summaries say", async (name, seed) => {
  const { disproved, programs, withoutGaps, decided } = await tryPrograms(TARGETS[name], [
    ...corpus,
    ...generate(50, seed),
  ]);
  expect(disproved).toEqual([]);
  expect(withoutGaps / programs).toBeGreaterThanOrEqual(0.95);
  expect(decided / programs).toBeGreaterThanOrEqual(0.9);
});

test("each finding about a client shows when the client is run", async () => {
  const { findings, disproved } = await tryClients(60, 4);
  expect(disproved).toEqual([]);
  expect(findings).toBeGreaterThan(20);
});

test("React renders what the summary of a component says", async () => {
  const { decided, disproved } = await tryComponents(40, 5);
  expect(disproved).toEqual([]);
  expect(decided).toBeGreaterThanOrEqual(36);
});
