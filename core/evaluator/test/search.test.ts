import { createAdapter } from "@suss/adapter-typescript";
import { readProject } from "@suss/evaluator";
import { assembleSummaries } from "@suss/extractor";
import axios from "@suss/pack-axios";
import fetch from "@suss/pack-fetch";
import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";

async function search(texts) {
  const all = Object.keys(texts).sort();
  const files = { all, has: (file) => file in texts, readText: (file) => texts[file] };
  const adapter = await createAdapter(files);
  const { structures, evaluated } = readProject({ files, adapter, packs: [fetch, axios], sources: all });
  return { calls: callsOf(assembleSummaries(structures)).sort(), explored: evaluated.map((key) => key.split(" ")[1]) };
}

test("a barrel leads only to the files that name what it hands on, also under a new name", async () => {
  const { calls, explored } = await search({
    "send.js": "export const send = (url) => fetch(url).then((response) => response.json());",
    "format.js": "export const format = (url) => url.trim();",
    "index.js": 'export * from "./send.js"; export * from "./format.js";',
    "renamed.js": 'export { send as request } from "./index.js";',
    "a.js": 'import { send } from "./index.js"; export const load = () => send("/notes");',
    "b.js": 'import { request } from "./renamed.js"; export const load = () => request("/users");',
    "c.js": 'import { format } from "./index.js"; export const show = () => format("/c");',
  });
  expect(calls).toEqual(["GET /notes", "GET /users"]);
  expect(explored).not.toContain("c.js");
});

test("a function that takes one segment leads only to the callers that spell one out", async () => {
  const { calls, explored } = await search({
    "lists.js": "export async function load(name) { await fetch(`/lists/${name}`); }",
    "a.js": 'import { load } from "./lists.js"; export const show = () => load("home");',
    "b.js": 'import { load } from "./lists.js"; export const show = (list) => load(list.name);',
  });
  expect(calls).toEqual(["GET /lists/home"]);
  expect(explored).not.toContain("b.js");
});

test("a file that uses a client does not count as one that offers it", async () => {
  const { calls, explored } = await search({
    "api.js": 'import axios from "axios"; export const api = () => axios.create({ baseURL: "/v1" });',
    "actions.js": 'import { api } from "./api.js"; export async function save() { await api().post("/notes"); }',
    "page.js": 'import { save } from "./actions.js"; export const submit = () => save();',
  });
  expect(calls).toEqual(["POST /v1/notes"]);
  expect(explored).not.toContain("page.js");
});

test("markup that calls a local wrapper is followed", async () => {
  const { calls } = await search({
    "page.jsx": `export function Page() {
      const act = (action) => fetch(\`/orders/\${action}\`, { method: "POST" });
      return <main><p>{title()}</p><button onClick={() => act("approve")} /></main>;
    }`,
  });
  expect(calls).toEqual(["POST /orders/approve"]);
});

test("a page's script sends through a function that one other script declares", async () => {
  const files = {
    "static/common.js": `function callApi(path) { return fetch("/api" + path) }\nfunction twice(path) { return fetch(path) }`,
    "static/other.js": "function twice() {}",
    "static/module.js": "export {};\nfunction hidden(path) { return fetch(path) }",
    "static/notes.js": `function load() { callApi("/notes"); twice("/a"); hidden("/b") }`,
    "src/elsewhere.js": `function load() { callApi("/c") }`,
  };
  const found = callsOf(await readFixture({ packs: [fetch], files }));
  expect(found.filter((call) => call.includes("/"))).toEqual(["GET /api/notes"]);
});

test("every callback of a long hook is read, also when it sends by another name", async () => {
  const work = "if (state.busy) report(state.name, state.count + 1);".repeat(40);
  const paths = Array.from({ length: 60 }, (_, at) => `/notes/n${at}`);
  const callbacks = paths.map((path, at) => `const f${at} = async () => { ${work} return (await go("${path}")).ok; };`);
  const { calls } = await search({
    "send.js": "export const send = (url) => fetch(url);",
    "a.js": `import { send } from "./send.js"; const go = send; export function useNotes(state) { ${callbacks.join("\n")} }`,
  });
  expect(calls).toEqual(paths.map((path) => `GET ${path}`).sort());
});

test("a callback that is too large to read keeps its request, and hides no other", async () => {
  const { calls } = await search({
    "a.js": `export function useNotes() {
      const first = async () => { await fetch("/first"); ${"note(1, 2, 3, 4, 5, 6, 7, 8);".repeat(5000)} };
      const second = () => fetch("/second");
    }`,
  });
  expect(calls).toEqual(["GET /first", "GET /second"]);
});

test("a request that a wrapper sends for its own ends is listed once, and hides no caller's", async () => {
  const { calls } = await search({
    "api.js": `let token;
      async function renew() { token = (await (await fetch("/token", { method: "POST" })).json()).token; }
      async function send(path) { if (!token) await renew(); return (await fetch("/api" + path, { headers: { token } })).json(); }
      export const notes = () => send("/notes");
      export const users = () => send("/users");`,
  });
  expect(calls).toEqual(["GET /api/notes", "GET /api/users", "POST /token"]);
});

test("a hook that gives an instance of the project's client class leads to its callers", async () => {
  const { calls } = await search({
    "client.js": `export class Client {
      async request(url, init) { return (await fetch("/api" + url, init)).json(); }
      get(url) { return this.request(url, { method: "GET" }); }
      post(url) { return this.request(url, { method: "POST" }); }
    }`,
    "use-api.js": 'import { Client } from "./client.js"; export function useApi() { return new Client(useSession()); }',
    "notes.js": `import { useApi } from "./use-api.js";
      export function useNotes() { const api = useApi(); return async () => { await api.post("/notes"); }; }`,
  });
  expect(calls).toContain("POST /api/notes");
});

test("a wrapper is followed into the function that it gives to a promise class of its own", async () => {
  const { calls } = await search({
    "cancelable.js": `export class Cancelable { constructor(run) { ${"this.done = false; ".repeat(50)} run(); } }`,
    "request.js": `import { Cancelable } from "./cancelable.js";
      export const request = ({ url }) => new Cancelable(async (resolve) => resolve(await fetch(url)));`,
    "sdk.js": `import { request as send } from "./request.js"; // In place of fetch().
      export const list = () => send({ url: "/notes" });`,
  });
  expect(calls).toEqual(["GET /notes"]);
});

test("a pattern that is added to a path is a part of it", async () => {
  const { calls } = await search({ "a.js": 'export const load = (id) => fetch("/notes/" + id + /tags/);' });
  expect(calls).toEqual(["GET /notes/{id}/tags"]);
});

test("a file that imports a client only for its errors is not searched again for each instance of its classes", async () => {
  let runs = 0;
  const probe = {
    name: "probe",
    language: "typescript",
    rows: [{ type: "call", on: "probe.hit", run: () => void runs++ }],
  };
  const user =
    'import { Base } from "./base.js"; export const one = new Base(); export const ping = () => fetch("/a");';
  const base = `import axios from "axios"; import { hit } from "probe";
    export class Base { save(error) { hit("/var/log", axios.isAxiosError(error)); } }`;
  await readFixture({ packs: [fetch, axios, probe], files: { "a.js": user, "b.js": user, "base.js": base } });
  expect(runs).toBe(1);
});

test("a URL object is spelled out by a helper, however deep the call", async () => {
  const { calls } = await search({
    "common.js": "export const toPath = (url) => url.pathname + url.search;",
    "api.js": `import axios from "axios"; import { toPath } from "./common.js";
      const describe = (id) => ({ url: toPath(new URL("/notes/" + id, "https://example.com")) });
      const prepare = (id) => describe(id);
      export const load = async (id) => (await axios.request(prepare(id))).data;`,
  });
  expect(calls).toEqual(["GET /notes/{id}"]);
});

test("a path that a helper adds a query to keeps its one spelling", async () => {
  const { calls } = await search({
    "notes.js": `const withBase = (path) => (path.includes("/auth") ? path : "/v1" + path);
      function load(key) {
        const path = typeof key === "function" ? key() : key;
        if (!path) return null;
        const mark = path.endsWith("?") ? "" : path.includes("?") ? "&" : "?";
        return fetch(withBase(path + mark + "team=1"));
      }
      export const note = (id) => load(id && \`/notes/\${id}\`).then((response) => response.ok);`,
  });
  expect(calls).toEqual(["GET /v1/notes/{id}"]);
});

test("a wrapper that is given its URL in a config gives back the function that sends it", async () => {
  const { calls } = await search({
    "send.js": `import axios from "axios";
      export const sender = ({ config, done }) => async () => { done((await axios(config)).data); };`,
    "keys.js": `import { sender } from "./send.js";
      export function remove(done) { sender({ config: { method: "DELETE", url: "/api/keys" }, done })(); }`,
  });
  expect(calls).toEqual(["DELETE /api/keys"]);
});

test("a function that sends very many requests has them all read", async () => {
  const chores = Array.from({ length: 150 }, (_, at) => `note(${at});`).join(" ");
  const cases = Array.from({ length: 90 }, (_, at) => `case ${at}: ${chores} return send("/api/n${at}");`);
  const { calls } = await search({
    "send.js": "export const send = (url) => fetch(url).then((response) => response.json());",
    "act.js": `import { send } from "./send.js"; export function act(kind) { switch (kind) { ${cases.join("\n")} } }`,
  });
  expect(calls).toHaveLength(90);
});

test("a long wrapper is followed after helpers have spent the budget", async () => {
  const chores = Array.from({ length: 200 }, (_, at) => `note(${at});`).join(" ");
  const { calls } = await search({
    "session.js": `const post = (address) => fetch(address);
      function provide() { ${chores.repeat(2)} return { call: async (address) => { ${chores} return post(address); } }; }
      export const useSession = () => provide();`,
    "api.js": `import { useSession } from "./session.js"; export const useApi = (url) => useSession().call(url);`,
    "notes.js": `import { useApi } from "./api.js"; export const Notes = () => useApi("/api/notes");`,
  });
  expect(calls).toEqual(["GET /api/notes"]);
});

test("a request that a wrapper puts in a queue is sent", async () => {
  const { calls } = await search({
    "base.js": `export class Base {
      waiting = [];
      enqueue(send) { return new Promise((resolve) => { this.waiting.push({ send, resolve }); later(); }); }
      post(path) { return this.enqueue(async () => (await fetch("/api" + path, { method: "POST" })).json()); }
    }`,
    "notes.js": `import { Base } from "./base.js"; export class Notes extends Base { add() { return this.post("/notes"); } }`,
  });
  expect(calls).toEqual(["POST /api/notes"]);
});

test("a long function that gives a table of URLs is followed", async () => {
  const entries = Array.from({ length: 80 }, (_, at) => `LIST_${at}: "/api/things/${at}/list"`);
  const { calls } = await search({
    "urls.js": `export function getUrls() { return { ${entries} }; }`,
    "notes.js": 'import { getUrls } from "./urls.js"; export const load = () => fetch(getUrls().LIST_7);',
  });
  expect(calls).toEqual(["GET /api/things/7/list"]);
});

test("a function that a factory makes of a URL is followed into the markup that is given it", async () => {
  const { calls } = await search({
    "factory.js": 'import axios from "axios"; export default ({ config }) => async () => { await axios(config); };',
    "page.jsx": `import handlerFor from "./factory.js";
      export function Page() {
        const save = handlerFor({ config: { method: "PUT", url: "/api/notes" } });
        return <form><a onClick={save} /></form>;
      }`,
  });
  expect(calls).toEqual(["PUT /api/notes"]);
});
