// The ways in which clients put a URL together around a value that is not known.
import faraday from "@suss/pack-faraday";
import python from "@suss/pack-python";
import requests from "@suss/pack-requests";
import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import { read } from "../support/read-app.js";

const ONE = ["GET /api/notes/{id}"];
const BOTH = ["GET /api/notes", "GET /api/notes/all"];

test.each([
  ['fetch(["/api", "notes", flag && "all"].filter(Boolean).join("/"))', BOTH],
  ['let url = ""; if (flag) url = "/api/notes"; else if (id) url = "/api/notes/all"; fetch(url)', BOTH],
  ...["new URLSearchParams({ id })", "new URLSearchParams({ id }).toString()", "`id=${id}`", '"?id=" + id', "flag"].map(
    (query) => [
      `const url = new URL("http://localhost/api/notes"); url.search = ${query}; fetch(url)`,
      ["GET /api/notes"],
    ],
  ),
  ['fetch("/api/notes/" + flag.get("id"))', ONE],
  ['fetch(process.env.API_URL + "/" + "/api/notes/" + id)', ONE],
  ['const url = `/notes?q=${id}`; fetch(url.includes("team") ? url : "/api" + url)', ["GET /api/notes"]],
  ['fetch(flag ? "/api/notes/all?q=" + id : "/api/notes")', BOTH],
  ['fetch(flag ? "/api/notes/all" + id.query() : "/api/notes")', BOTH],
  ['fetch("/api/notes" + (flag ? "/all?q=" + id : ""))', BOTH],
  ['fetch(flag ? "/api/notes?q=" + id : "/api/notes")', ["GET /api/notes"]],
  ['fetch(["/api", "notes", ...(flag ? ["all"] : [])].join("/"))', BOTH],
  [
    'const parts = ["/notes"]; if (id) parts.push(id); fetch(parts.join("/"), { method: id ? "PUT" : "POST" })',
    ["POST /notes", "PUT /notes/{id}"],
  ],
  ['fetch(("/v1/notes/" + id).replace(/^\\/v1/, "/api"))', ONE],
  ['fetch("/notes/{id}/tags".replace("{id}", id === null ? "" : id))', ["GET /notes/{id}/tags"]],
  ['axios.create({ baseURL: process.env.API_URL }).get(process.env.API_URL + "/api/notes/" + id)', ONE],
  ['const url = flag.API_URL + "/api/notes/" + id; fetch(url.startsWith("h") ? url : flag.API_URL + "/" + url)', ONE],
  ['fetch(flag.resolve("/api/notes/" + id) + "?full=" + flag)', ONE],
  ['fetch(("/api/Notes/" + id).toLowerCase())', ONE],
  ['const [method, path] = ("DELETE /notes/" + id).split(" "); fetch(path, { method })', ["DELETE /notes/{id}"]],
  ['fetch(("/api/notes/" + id).slice(0, -1))', ["GET ?"]],
  ['fetch("/api/notes/" + (flag ? id : "all"))', ["GET /api/notes/all", ...ONE]],
  ['fetch("/api/notes/" + (id || 1))', ONE],
  ['fetch("/api/notes/" + (flag ? id : flag.isOld ? "" : 1))', ONE],
  ['fetch("/api/" + (process.env.KIND || "notes") + "/" + id)', ONE],
  ['const url = "/api/notes/" + id; fetch(flag.has(url) ? url : "/api" + url)', ONE],
])("TypeScript: %s", async (code, expected) => {
  const summaries = await read({ "web.ts": `import axios from "axios"; export function load(id, flag) { ${code}; }` });
  expect(callsOf(summaries).toSorted()).toEqual(expected);
});

test.each([
  ['"/".join(filter(None, [BASE, "notes", "all" if flag else None]))', BOTH],
  ['BASE + "/notes/{id}".replace("{id}", id)', ONE],
  ['BASE + "/notes/{id}".format_map({"id": id})', ONE],
  ['(flag + "/api/notes/{}").format(id)', ONE],
  ['(flag + "/api/notes/%s") % id', ONE],
  ['os.path.join(BASE, "notes", id)', ONE],
  ['BASE + "/" + f"/notes/{id}"[1:]', ONE],
  ['BASE + f"/v1/notes/{id}".removeprefix("/v1")', ONE],
])("Python: %s", async (url, expected) => {
  const code = `import os, requests\nBASE = "http://shop/api"\ndef load(id, flag):\n    requests.get(${url})\n`;
  expect(callsOf(await readFixture({ packs: [requests], files: { "web.py": code } })).toSorted()).toEqual(expected);
});

test.each([
  ['[BASE, "notes", ("all" if flag)].compact.join("/")', BOTH],
  ['[BASE, "notes", id] * "/"', ONE],
  ['BASE + "/notes/:id".sub(":id", id)', ONE],
  ['BASE + "/notes/:id".gsub(/:\\w+/) { id }', ONE],
  ['"#{flag}/api/notes/%s" % id', ONE],
  ['"#{BASE}/notes/#{id}/".chomp("/")', ONE],
  ['URI.join("#{BASE}/", "notes/", id)', ONE],
  ['URI("#{BASE}/old") + "notes/#{id}"', ONE],
])("Ruby: %s", async (url, expected) => {
  const code = `class Web\n  BASE = "http://shop/api"\n  def load(id, flag)\n    Faraday.get(${url})\n  end\nend`;
  expect(callsOf(await readFixture({ packs: [faraday], files: { "web.rb": code } })).toSorted()).toEqual(expected);
});

test("a default that has a scheme is not given a second one", async () => {
  const client = `import os, requests
def load():
    base = os.getenv("BANK", "https://bank.example")
    return requests.get((base if base.startswith("http") else f"https://{base}") + "/rates")`;
  expect(callsOf(await readFixture({ packs: [requests, python], files: { "bank.py": client } }))).toEqual([
    "GET /rates",
  ]);
});

test("a base URL of several unknown settings adds nothing to the path", async () => {
  const web = `import axios from "axios";
    export const load = () => axios.create({ baseURL: settings.root + "/" + settings.api }).get("/notes");`;
  expect(callsOf(await read({ "web.ts": web }))).toEqual(["GET /notes"]);
});

test.each(["url.toString()", "url.href", "url"])(
  "the path that is put on an unknown URL is sent by %s",
  async (spelled) => {
    const web = `export function load() { const url = new URL(settings.api); url.pathname = "/notes"; return fetch(${spelled}); }`;
    expect(callsOf(await read({ "web.ts": web }))).toEqual(["GET /notes"]);
  },
);

test("a base that is left for the reader to fill in is no part of the path", async () => {
  const web = 'const base = "your_backend_url"; export const load = () => fetch(`${base}/notes`);';
  expect(callsOf(await read({ "web.ts": web }))).toEqual(["GET /notes"]);
});

test("a hole is named after what its getter gives", async () => {
  const web = "export const load = () => fetch(`/teams/${getTeamId()}/notes/${query.get('id')}`);";
  expect(callsOf(await read({ "web.ts": web }))).toEqual(["GET /teams/{teamId}/notes/{value}"]);
});

test.each(["window.location.href", "location", "document.baseURI"])(
  "a path against %s stays on the site",
  async (base) => {
    const [call] = await read({ "web.ts": `export const load = () => fetch(new URL("/api/notes", ${base}));` });
    expect(call.metadata.http.origin).toBeUndefined();
    expect(callsOf([call])).toEqual(["GET /api/notes"]);
  },
);

test("a URL that starts with the client's own base gets no second one", async () => {
  const code = `import axios from "axios"; const home = process.env.WHERE, api = axios.create({ baseURL: home });
    export const load = () => api.get(home + "/notes");`;
  expect(callsOf(await read({ "web.ts": code }))).toEqual(["GET /notes"]);
});

test("a wrapper that has a slash for an empty path still sends where its callers say", async () => {
  const files = {
    "http.ts": `const tidy = (path) => { if (!path) return "/"; return path.startsWith("/") ? path : "/" + path };
      export const load = async (path) => (await fetch("/api" + tidy(path))).json();`,
    "notes.ts": `import { load } from "./http"; export const notes = () => load("notes/all");`,
  };
  expect(callsOf(await read(files))).toEqual(["GET /api/notes/all"]);
});

test("a base class sends although it leaves its token to subclasses", async () => {
  const files = {
    "client.rb": `require "faraday"
      class Client
        def token = raise(NotImplementedError)
        def conn = Faraday.new(url: "http://localhost/api") { |f| f.headers["Authorization"] = token }
        def notes = conn.get("notes")
      end`,
  };
  expect(callsOf(await readFixture({ packs: [faraday], files }))).toEqual(["GET /api/notes"]);
});
