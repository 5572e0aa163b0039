import axios from "@suss/pack-axios";
import fetch from "@suss/pack-fetch";
import ky from "@suss/pack-ky";
import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";

async function calls(code) {
  const imports = 'import axios, { type AxiosInstance } from "axios"; import type { KyInstance } from "ky";';
  const summaries = await readFixture({ packs: [axios, fetch, ky], files: { "api.ts": `${imports}\n${code}` } });
  const clients = summaries.filter(({ kind }) => kind === "client");
  return callsOf(clients).map((call, at) =>
    clients[at].metadata.http.origin === "?" ? `${call} below an unknown base` : call,
  );
}

const CREATE = 'axios.create({ baseURL: "/api" })';

test.each([
  ["another method", `export class A { init() { this.http = ${CREATE} } list() { return this.http.get("/a") } }`],
  [
    "another method, behind a guard",
    `export class A { http = null; init() { this.http = ${CREATE} } list() { if (!this.http) throw new Error(); return this.http.get("/a") } }`,
  ],
  [
    "another function",
    `let http; export function init() { http = ${CREATE} } export const list = () => http.get("/a");`,
  ],
  [
    "a parameter's default",
    `export class A { constructor(private send = fetch) {} list() { return this.send("/api/a") } }`,
  ],
  ["the type of a function", `export const list = (send: typeof fetch) => send("/api/a");`],
])("a client comes from %s", async (_, code) => {
  expect(await calls(code)).toEqual(["GET /api/a"]);
});

test.each([
  `export const list = (http: AxiosInstance) => http.get("/a");`,
  `export const list = (http: KyInstance) => http.get("a");`,
  `export const list = ({ http }: { http: AxiosInstance }) => http.get("/a");`,
])("a client that is only declared has an unknown base URL: %s", async (code) => {
  expect(await calls(code)).toEqual(["GET /a below an unknown base"]);
});

test.each([
  `export class A { init() { this.seen = new Map([[axios.VERSION, 1]]) } list() { return this.seen.get("/a") } }`,
  `let seen; export function init() { seen = axios.toFormData({}) } export const list = () => seen.get("/a");`,
  `export const list = (request: Request, seen = new Map()) => request.headers.get("/a") ?? seen.get("/a");`,
])("what is no client sends nothing: %s", async (code) => {
  expect(await calls(code)).toEqual([]);
});

test("a method that is passed in belongs to the caller's request", async () => {
  const code = `export const send = async (body, method) => (await fetch("/a", { method, body })).json();
    export const add = (note) => send(note, "POST"); export const drop = (note) => send(note, "DELETE");`;
  expect((await calls(code)).sort()).toEqual(["DELETE /a", "POST /a"]);
});

test("a client stays one when a library decorates it", async () => {
  const code = `import { withCache } from "a-cache"; const http = withCache(${CREATE});
    export const list = () => http.get("/a");`;
  expect(await calls(code)).toEqual(["GET /api/a"]);
});

test("a field's declared class says what it holds, when the value does not", async () => {
  const code = `class Api { get(path) { return fetch("/api" + path); } }
    export class Store { api: Api; constructor(root) { this.api = root.api; } list() { return this.api.get("/a"); } }`;
  expect(await calls(code)).toEqual(["GET /api/a"]);
});

test("a segment that may be empty gives a path with it and one without", async () => {
  const code = 'export const one = (id) => fetch(["/api", "notes", id].filter(Boolean).join("/"));';
  expect(await calls(code)).toEqual(["GET /api/notes/{id}", "GET /api/notes"]);
});

test("a project's own join puts slashes between its parts", async () => {
  const code = `const join = (...parts) => parts.join("/").split("/").reduce(tidy, "");
    export const one = (id) => fetch(join("/a", id, "b"));`;
  expect(await calls(code)).toEqual(["GET /a/{id}/b"]);
});

test("paths that differ only in the names of their parameters are one call", async () => {
  const code = "export const one = (a, b) => fetch(a ? `/notes/${a}` : `/notes/${b}`);";
  expect(await calls(code)).toHaveLength(1);
});

test("a request keeps its URL through hooks that may run before it is sent", async () => {
  const code = `export class Base { constructor(private hooks) {}
    async list() {
      let request = { url: "/a" };
      for (const hook of this.hooks) request = (await hook.pre(request)) || request;
      return (await fetch(request.url)).json();
    } }`;
  expect(await calls(code)).toEqual(["GET /a"]);
});
