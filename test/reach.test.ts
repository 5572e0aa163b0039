// A call is told only of the refusals that its own request can meet.
import { checkAll } from "@suss/checker";
import express from "@suss/pack-express";
import fetch from "@suss/pack-fetch";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";

async function warnings(guard: string, request: string, handling = ""): Promise<string[]> {
  const files = {
    "app.ts": `import express from "express"; const app = express();
      app.post("/notes/:kind", (req, res) => { ${guard}; res.json({}) });`,
    "page.ts": `export async function save(text, more) {
      const post = { method: "POST" };
      const response = await fetch(${request}); ${handling}
      show(await response.json());
    }`,
  };
  const { pairs, findings } = checkAll(await readFixture({ packs: [express, fetch], files }));
  expect(pairs).toHaveLength(1);
  return findings.filter(({ severity }) => severity !== "info").map(({ kind }) => kind);
}

const refuse = (condition: string) => `if (${condition}) return res.status(409).json({})`;
const sending = (options: string) => `"/notes/a", { method: "POST", ${options} }`;

test.each([
  ["req.query.force && busy()", '"/notes/a", post', '"/notes/a?force=" + text, post'],
  ['req.query.dry !== "yes" && busy()', '"/notes/a?dry=yes", post', '"/notes/a?dry=no", post'],
  ['req.params.kind === "shared" && busy()', '"/notes/own", post', '"/notes/" + text, post'],
  ['req.get("X-Lock") && busy()', sending('headers: { accept: "*/*" }'), sending('headers: { "x-lock": text }')],
  ['req.get("X-Lock") && busy()', '"/notes/a", post', sending("headers: { ...more }")],
  ["req.body.all && busy()", sending("body: JSON.stringify({ text })"), sending("body: JSON.stringify(more)")],
])("a refusal for %s is not of %s, and is of %s", async (condition, spared, exposed) => {
  expect(await warnings(refuse(condition), spared)).toEqual([]);
  expect(await warnings(refuse(condition), exposed)).toEqual(["unhandledProviderCase"]);
});

test.each([
  ["!req.body.text", sending('body: JSON.stringify({ text: "a" })')],
  ["req.headers.origin && busy()", '"/notes/a", post'],
])("a refusal for %s stays", async (condition, request) => {
  expect(await warnings(refuse(condition), request)).toEqual(["unhandledProviderCase"]);
});

test("a call that seems to be always refused keeps the later refusals", async () => {
  const guards = `if (!req.headers.authorization) return res.status(401).json({}); ${refuse("busy()")}`;
  expect(await warnings(guards, '"/notes/a", post')).toHaveLength(2);
});

test("a call may handle a refusal that it cannot meet", async () => {
  const handling = 'if (response.status === 409) throw new Error("busy");';
  expect(await warnings(refuse("req.query.force"), '"/notes/a", post', handling)).toEqual([]);
});

test("middleware that picks its paths with a pattern says nothing of the others", async () => {
  const files = {
    "app.ts": `import express from "express"; const app = express();
      app.use((req, res, next) => (/^\\/admin\\//.test(req.url) && locked() ? res.status(403).json({}) : next()));
      app.get("/notes", (req, res) => res.json({}));`,
    "page.ts": 'export async function load() { show(await (await fetch("/notes")).json()) }',
  };
  const { pairs, findings } = checkAll(await readFixture({ packs: [express, fetch], files }));
  expect([pairs.length, findings.filter(({ severity }) => severity !== "info")]).toEqual([1, []]);
});

test("a refusal whose test of the method was abridged away is not held against another method", async () => {
  const checks = Array.from({ length: 30 }, (_, at) => `if (check${at}()) return res.status(409).json({});`).join("");
  const files = {
    "app.ts": `import express from "express"; const app = express();
      app.all("/notes", (req, res) => { if (req.method === "POST") { ${checks} } res.json({}) });`,
    "page.ts": 'export async function load() { show(await (await fetch("/notes")).json()) }',
  };
  const { pairs, findings } = checkAll(await readFixture({ packs: [express, fetch], files }));
  expect([pairs.length, findings.filter(({ severity }) => severity !== "info")]).toEqual([1, []]);
});

test("asking whether a response was redirected is a test of its status", async () => {
  expect(await warnings(refuse("busy()"), '"/notes/a", post', "if (!response.redirected) complain();")).toEqual([]);
});

test("a function that returns a failure's own error has handled it, and one that returns another field has not", async () => {
  const guard = 'if (busy()) return res.status(409).json({ error: "busy" }); return res.json({ note: 1, error: null })';
  const returning = (field: string) => `return { problem: (await response.json()).${field} };`;
  expect(await warnings(guard, '"/notes/a", post', returning("error"))).toEqual([]);
  expect(await warnings(guard, '"/notes/a", post', returning("note"))).toEqual(["unhandledProviderCase"]);
});
