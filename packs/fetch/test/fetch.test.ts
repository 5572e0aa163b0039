import fetch from "@suss/pack-fetch";
import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";

const read = (files: Record<string, string>) => readFixture({ packs: [fetch], files });

test.each([
  ['export const a = (id) => fetch(`/a/${id}?x=1`, { method: "put" });', ["PUT /a/{id}"]],
  ['export const a = () => window.fetch(new URL("/a", process.env.API));', ["GET /a"]],
  ['export const a = () => fetch(new Request("/a", { method: "POST" }));', ["POST /a"]],
  [
    'import { request } from "undici"; export const a = () => request("http://localhost/a", { method: "PUT" });',
    ["PUT /a"],
  ],
  ['export const a = (init) => fetch("/a", init);', ["ANY /a"]],
  ['const items = await fetch("/a");', ["GET /a"]],
  ['export function A() { const save = () => fetch("/a"); return <b onClick={save} />; }', ["GET /a"]],
  ['export const useA = create(() => ({ load: async () => { await fetch("/a"); } }));', ["GET /a"]],
  [
    'import { useState } from "react"; export function A() { const [old] = useState(""), [next] = useState(""), [again] = useState(""); return () => next !== old && next === again && fetch("/a"); }',
    ["GET /a"],
  ],
  [
    "const send = (url) => fetch(/^https?:/.test(url) ? url : `/api${url}`); export const a = (query) => send(`/a?${query}`);",
    ["GET /api/a"],
  ],
  ['export const a = (fetch) => fetch("/a"); export const b = (repo) => repo.fetch("/b");', []],
])("%s", async (code, calls) => {
  expect(callsOf(await read({ "a.jsx": code }))).toEqual(calls);
});

test("a call through a client class belongs to the function that names its path", async () => {
  const summaries = await read({
    "client.ts": `class Client { constructor(private base: string) {} send(method: string, path: string) { return fetch(this.base + path, { method }); } }
      export const api = new Client("/v1");`,
    "index.ts": 'export * from "./client";',
    "page.ts":
      'import { api } from "./index"; export async function remove(id: string) { return (await api.send("DELETE", `/a/${id}`)).ok; }',
  });
  expect(callsOf(summaries)).toEqual(["DELETE /v1/a/{id}"]);
  expect(summaries[0]?.identity.name).toBe("remove");
});

test("the length of a body is not a field that it must have", async () => {
  const [call] = await read({
    "a.js": 'export async function a() { const body = await (await fetch("/a")).json(); return body.items.length; }',
  });
  expect(call?.transitions[0]?.expectedInput).toMatchObject({
    properties: { body: { properties: { items: { type: "unknown" } } } },
  });
});

test("a query that starts inside an unread part is no part of the path", async () => {
  const summaries = await read({ "a.js": "export const a = (filter) => fetch(`/a${filter}&page=1`);" });
  expect(callsOf(summaries)).toEqual(["GET /a"]);
});

test("a wrapper's caller owns a one-word path with a query", async () => {
  const summaries = await read({
    "api.js": "export const get = (path) => fetch(`/v1/${path}`);",
    "page.js":
      'import * as api from "./api"; export async function list(query) { return (await api.get(`tags?${query}`)).ok; }',
  });
  expect(summaries.map(({ identity }) => identity.name)).toEqual(["list"]);
});

test.each(["save() {", "save = () => {"])("a component's first state does not decide what %s sends", async (head) => {
  const summaries = await read({
    "form.js": `import { Component } from "react";
      export class Form extends Component {
        state = { id: "" };
        pick(id) { this.setState({ id }); }
        ${head} return this.state.id ? fetch("/a/" + this.state.id, { method: "PUT" }) : fetch("/a", { method: "POST" }); }
      }`,
  });
  expect(callsOf(summaries).sort()).toEqual(["POST /a", "PUT /a/{id}"]);
});

test("a request at the top level is placed at its own statement", async () => {
  const [call] = await read({
    "a.vue": '<template>\n<p />\n</template>\n<script setup>\nconst a = 1;\nawait fetch("/a");\n</script>',
  });
  expect(call?.location.range).toEqual({ start: 6, end: 6 });
});

test.each([
  [
    "a variable that another listener sets",
    `export function page(list, button) {
      let current = null;
      button.addEventListener("click", () => { if (!current) return; fetch("/a", { method: "DELETE" }); });
      list.addEventListener("click", (event) => { current = event.target; });
    }`,
  ],
  [
    "a field that an earlier closure clears",
    `export function useA({ editing }) {
      const close = () => { editing.value = null; };
      const remove = async () => { if (!editing.value) return; await fetch("/a", { method: "DELETE" }); };
      return { close, remove };
    }`,
  ],
  [
    "an argument that only one call leaves out",
    `export function useA() {
      const remove = async (item) => { if (!item) return; await fetch("/a", { method: "DELETE" }); };
      remove();
      return { remove };
    }`,
  ],
])("a request is found behind a test of %s", async (_, code) => {
  expect(callsOf(await read({ "a.js": code }))).toEqual(["DELETE /a"]);
});

test("a helper in a file that js-routes wrote is known by its name", async () => {
  const [call] = await read({
    "routes.js": "/**\n * @file Generated by js-routes 2.3.5.\n */\nexport const note_path = __jsr.r({}, [2]);",
    "a.js": 'import { note_path } from "./routes.js"; export const a = (id) => fetch(note_path(id));',
  });
  expect(call.metadata.http.urlHelper).toBe("note_path");
});

test("a page's script that also exports itself for tests is followed", async () => {
  const summaries = await read({
    "static/utils.js": `const Utils = { send: (url) => fetch(url) };
      if (typeof module !== "undefined") module.exports = Utils;`,
    "static/page.js": 'function load() { return Utils.send("/a"); }',
  });
  expect(callsOf(summaries)).toContain("GET /a");
});

test("what is not known of a query does not make a path match", async () => {
  const code = `const send = (path) => fetch(path, { method: path.includes("/upload") ? "PUT" : "POST" });
    export const a = (query) => send(\`/notes?\${query}\`);`;
  expect(callsOf(await read({ "a.js": code }))).toEqual(["POST /notes"]);
});

test("a request keeps its URL through the client's own list of hooks", async () => {
  const client = `class Client {
      hooks = [];
      use(hook) { this.hooks.push(hook); }
      async send(config) {
        for (const hook of this.hooks) config = await hook(config);
        return fetch("/api" + config.url, { method: config.method });
      }
    }
    const client = new Client();
    export const save = () => client.send({ method: "PUT", url: "/notes" });`;
  expect(callsOf(await read({ "a.js": client }))).toEqual(["PUT /api/notes"]);
});

test("options keep their method after a logger that is not followed was given them", async () => {
  const files = {
    "log.js": `export function debug(...parts) { ${"if (parts[0]) console.debug(parts);".repeat(60)} }`,
    "a.js": `import * as logging from "./log.js";
      export function load() { const options = { headers: {} }; logging.debug("sending", options); return fetch("/a", options); }`,
  };
  expect(callsOf(await read(files))).toEqual(["GET /a"]);
});

test("a request belongs to the function that builds an object for it", async () => {
  const code = `class Job { constructor(options) { this.options = options; } run() { fetch(this.options.path, { method: "PUT" }); } }
    export function save() { new Job({ path: "/notes" }).run(); }`;
  const summaries = await read({ "a.js": code });
  expect(callsOf(summaries.filter(({ identity }) => identity.name === "save"))).toEqual(["PUT /notes"]);
});

test.each([
  ["const items = res.ok ? await res.json() : []; page.count = items.length;", true],
  ['if (res.status === 404) page.error = "gone"; else if (!res.ok) page.error = "failed";', true],
  ['if (res.status === 404) page.error = "gone";', undefined],
  ["if (res.ok) page.items = await res.json();", undefined],
])("`%s` deals with every failure: %s", async (code, expected) => {
  const [summary] = await read({
    "a.js": `export async function show(page) { const res = await fetch("/a"); ${code} }`,
  });
  expect(summary.metadata.http.statusPassedOn).toBe(expected);
});
