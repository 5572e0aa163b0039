import { createAdapter } from "@suss/adapter-typescript";
import { readProject } from "@suss/evaluator";
import axios from "@suss/pack-axios";
import express from "@suss/pack-express";
import fetch from "@suss/pack-fetch";
import fc from "fast-check";
import { expect, test } from "vitest";

const node = { name: "node", language: "typescript", rows: [{ type: "environment", on: "<environment>" }] };

const VERSIONS = {
  "app.js": [0, 1].map(
    (
      guarded,
    ) => `import express from "express"; import a from "./a.js"; import b from "./b.js"; import { auth } from "./auth.js";
      const app = express(); app.use((req, res, next) => next()); ${guarded ? "app.use(auth);" : ""} app.use("/a", a); app.use("/b", b);`,
  ),
  "a.js": ["res.sendStatus(204)", "res.json(await load(req.params.id))", "res.sendStatus(flags.on ? 201 : 202)"].map(
    (body) => `import { Router } from "express"; import { load, flags } from "./store.js";
      export default Router().get("/:id", async (req, res) => { ${body} });`,
  ),
  "b.js": ["res.json(await load(1))", "res.end()"].map(
    (body) => `import { Router } from "express"; import { load } from "./store.js";
      export default Router().post("/", async (req, res) => { ${body} });`,
  ),
  "auth.js": [401, 403].map(
    (status) => `export const auth = (req, res, next) => req.user ? next() : res.sendStatus(${status});`,
  ),
  "store.js": [
    `import { missing } from "./errors.js"; const url = process.env.DB; export const flags = { on: true };
      export function load(id) { if (!db(url, id)) throw missing(); return { id }; }`,
    "export const flags = { on: false }; export const load = () => ({}); let broken = (",
  ],
  "errors.js": [404, 410].map((status) => `export function missing() { return { status: ${status} }; }`),
  "job.js": ["export {}", "export function flip(flags) { flags.on = !flags.on; }"],
  "web.js": ["/a/1", "/b"].map((url) => `export async function show() { return (await fetch("${url}")).json(); }`),
  "page.js": ["/a/2", "/b"].map((url) => `import axios from "axios"; export const load = () => axios.get("${url}");`),
  "main.js": ["", 'axios.defaults.baseURL = "/v1";', 'axios.defaults.baseURL = "/v2";'].map(
    (setting) => `import axios from "axios"; ${setting}`,
  ),
};

async function read(texts, previous?) {
  const all = Object.keys(texts).sort();
  const files = { all, has: (file) => file in texts, readText: (file) => texts[file] };
  const reading = readProject({
    files,
    adapter: await createAdapter(files),
    packs: [express, fetch, axios, node],
    sources: all,
    previous,
  });
  return {
    ...reading,
    memo: JSON.parse(JSON.stringify(reading.memo)),
    text: JSON.stringify([reading.structures, reading.problems]),
  };
}

const first = () => Object.fromEntries(Object.entries(VERSIONS).map(([file, [text]]) => [file, text]));

test("an edit to one handler evaluates no unit of another file", async () => {
  const { memo } = await read(first());
  const { evaluated } = await read({ ...first(), "a.js": VERSIONS["a.js"][2] }, memo);
  expect(evaluated).toEqual([expect.stringMatching(/^route a\.js:\d+ GET \/a\/:id/)]);
});

test("a client's settings reach its calls when they are added, changed and removed", async () => {
  let { memo } = await read(first());
  for (const [version, path] of [
    [1, "/v1/a/2"],
    [2, "/v2/a/2"],
    [0, "/a/2"],
  ]) {
    const recalled = await read({ ...first(), "main.js": VERSIONS["main.js"][version] }, memo);
    expect(recalled.text).toContain(`"path":"${path}"`);
    memo = recalled.memo;
  }
});

test("after any run of edits, a read from the memo equals a fresh one", async () => {
  const edits = fc.array(fc.tuple(fc.constantFrom(...Object.keys(VERSIONS)), fc.nat(2)), {
    minLength: 3,
    maxLength: 8,
  });
  const property = fc.asyncProperty(edits, async (steps) => {
    const texts = first();
    let { memo } = await read(texts);
    for (const [file, version] of steps) {
      texts[file] = VERSIONS[file][version % VERSIONS[file].length];
      const recalled = await read(texts, memo);
      expect(recalled.text).toBe((await read(texts)).text);
      memo = recalled.memo;
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 25 });
});
