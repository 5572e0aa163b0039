import { checkAll } from "@suss/checker";
import axios from "@suss/pack-axios";
import express from "@suss/pack-express";
import fetch from "@suss/pack-fetch";
import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";

const read = (far, main, more = {}) =>
  readFixture({
    packs: [axios, fetch, express],
    files: {
      "far.ts": far,
      "main.ts": `import axios from "axios"; import { Far } from "./far"; const api = axios.create({ baseURL: "/api" }); ${main}`,
      ...more,
    },
  });

const CLASS = 'export class Far { constructor(private http) {} list() { return this.http.get("/a") } }';

test.each([
  ["an instance", CLASS, "export const far = new Far(api);"],
  ["an instance that a function gives", CLASS, "export const useApi = () => ({ far: new Far(api) });"],
  [
    "a field that is a function",
    'export class Far { constructor(private http) {} list = () => this.http.get("/a") }',
    "new Far(api);",
  ],
  ["a closure", 'export const Far = (http) => ({ list: () => http.get("/a") });', "export const far = Far(api);"],
  ["a function", 'export const Far = ({ http }) => http.get("/a");', "export const list = () => Far({ http: api });"],
  [
    "an instance, as wrappers",
    CLASS,
    "export const far = new Far({ get: (url) => api.get(url), post: (url) => api.post(url) });",
  ],
])("a client may be handed to %s in a file that imports none", async (_, far, main) => {
  expect(callsOf(await read(far, main))).toContain("GET /api/a");
});

test("what is handed something else sends nothing", async () => {
  expect(callsOf(await read(CLASS, "export const far = new Far(new Map());"))).toEqual([]);
});

test("an inherited operation that no route serves is a finding only when its whole resource is unknown", async () => {
  const base = `export class Far { constructor(private http, private path) {}
    list() { return this.http.get(this.path) } remove(id) { return this.http.delete(this.path + "/" + id) } }`;
  const main = 'class Api extends Far {} export const apis = [new Api(api, "/notes"), new Api(api, "/notez")];';
  const server = 'import express from "express"; express().get("/api/notes", (req, res) => res.json([]));';
  const { findings } = checkAll(await read(base, main, { "server.ts": server }));
  const errors = findings.filter(({ severity }) => severity === "error").map(({ boundary }) => boundary.semantics.path);
  expect(errors).toEqual(["/api/notez/{id}", "/api/notez"]);
});

test("a builder whose methods each give a new builder is gone through once", async () => {
  const methods = Array.from({ length: 12 }, (_, at) => `with${at}() { return new Far(this.http) }`).join("\n");
  const far = `export class Far { constructor(private http) {} ${methods} list() { return this.http.get("/a") } }`;
  expect(callsOf(await read(far, "export const far = new Far(api);"))).toEqual(["GET /api/a"]);
});
