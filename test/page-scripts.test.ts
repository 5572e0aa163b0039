// Front ends with no build step, and requests behind tests that the page decides.
import { checkAll } from "@suss/checker";
import express from "@suss/pack-express";
import fetch from "@suss/pack-fetch";
import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";

const read = (files: Record<string, string>) => readFixture({ packs: [express, fetch], files });

test("an import that starts with a slash is found in the folder that is served", async () => {
  const files = {
    "public/api.js": "export const get = (path) => fetch('/api' + path);",
    "public/pages/notes.js": `import { get } from "/api.js"; export const load = () => get("/notes").then(show);`,
  };
  expect(callsOf(await read(files))).toEqual(["GET /api/notes"]);
});

test("the scripts of a static page are read, and those of documentation are not", async () => {
  const page = (path: string) =>
    `<p>fetch("/text")</p><script>function load() { fetch("${path}").then(show) }</script>`;
  const files = { "public/login.html": page("/api/login"), "docs/index.html": page("/api/example") };
  expect(callsOf(await read(files))).toEqual(["GET /api/login"]);
});

test("a request is found behind a test of something that the user changes later", async () => {
  const script = `function ask(input) {
    input.value = "";
    input.onchange = async () => { if (!input.value) return; await fetch("/api/pin", { method: "POST" }); };
  }
  function never() { if (false) fetch("/api/old"); }`;
  expect(callsOf(await read({ "public/pin.js": script }))).toEqual(["POST /api/pin"]);
});

test("what such a request holds is not judged", async () => {
  const files = {
    "app.js": `const app = require("express")(); app.get("/api/notes/:id", (req, res) => res.json({}));`,
    "public/notes.js": `function open() { const id = ""; if (!id) return; fetch("/api/notes/" + id).then(show); }`,
  };
  const summaries = await read(files);
  expect(callsOf(summaries)).toHaveLength(1);
  expect(checkAll(summaries).findings).toEqual([]);
});

test.each(["frontend", "site/js"])("the plain scripts in %s share their names", async (folder) => {
  const files = {
    [`${folder}/api.js`]: 'function load(path) { return fetch("/api/" + path).then(show); }',
    [`${folder}/users.js`]: 'function start() { load("users") }',
  };
  expect(callsOf(await read(files))).toEqual(["GET /api/users"]);
});

test("a name that two sites declare is the one of the script's own site", async () => {
  const api = (base: string) => `const API = { load: (path) => fetch("${base}" + path).then(show) };`;
  const files = {
    "webapp/assets/api.js": api("/api"),
    "webapp/admin/index.js": 'function start() { API.load("/users") }',
    "webapp/beta/assets/api.js": api("/beta"),
    "webapp/beta/admin/index.js": 'function start() { API.load("/notes") }',
  };
  expect(callsOf(await read(files)).sort()).toEqual(["GET /api/users", "GET /beta/notes"]);
});
