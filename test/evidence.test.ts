// A finding needs evidence on both sides. Each case is a habit that looks like a mistake until more of it is read.
import { checkAll } from "@suss/checker";
import axios from "@suss/pack-axios";
import browser from "@suss/pack-browser";
import express from "@suss/pack-express";
import fastapi from "@suss/pack-fastapi";
import fetch from "@suss/pack-fetch";
import lodash from "@suss/pack-lodash";
import swr from "@suss/pack-swr";
import { callsOf, readFixture } from "@suss/testing";
import { describe, expect, test } from "vitest";

const read = (files: Record<string, string>) =>
  readFixture({ packs: [express, fetch, axios, browser, lodash, swr], files });
const app = (routes: string) => `import express from "express"; const app = express(); ${routes}`;

async function findings(routes: string, client: string, files: Record<string, string> = {}): Promise<string[]> {
  const result = checkAll(await read({ "app.ts": app(routes), "client.ts": client, ...files }));
  expect(result.pairs).not.toEqual([]);
  return result.findings.filter(({ severity }) => severity !== "info").map(({ description }) => description);
}

const SHOWS = `export async function load() { show(await (await fetch("/a")).json()) }`;

describe("an unhandled status", () => {
  test.each([
    ["req.path", []],
    ["req.ip", ["Provider produces status 429 but no consumer branch handles it"]],
  ])("of middleware that asks unread code about %s", async (given, expected) => {
    const routes = `import { isLimited } from "limits";
      app.use((req, res, next) => (isLimited(${given}) ? res.sendStatus(429) : next()));
      app.get("/a", (req, res) => res.json({}));`;
    expect(await findings(routes, SHOWS)).toEqual(expected);
  });
});

test("a status that a shared catch keeps for other errors is not demanded", async () => {
  const routes = `import { isThrottled, load } from "library";
    class Missing extends Error {}
    const statusOf = (error) => (error instanceof Missing ? 404 : isThrottled(error) ? 429 : undefined);
    const guarded = (handler) => async (req, res) => {
      try { await handler(req, res); } catch (error) { res.status(statusOf(error) ?? 400).json({}); }
    };
    app.get("/a", guarded(async (req, res) => { if (!(await load())) throw new Missing(); res.json({}); }));`;
  expect(await findings(routes, SHOWS)).toEqual(["Provider produces status 404 but no consumer branch handles it"]);
});

test("a constant in a table of paths holds, though an enum has a member of its name", async () => {
  const files = {
    "kinds.js": `export var Kind; (function (Kind) { Kind.UPDATE = "update"; })(Kind || (Kind = {}));`,
    "client.ts": `const PATHS = { UPDATE: "" }; export const save = (id) => fetch(\`/tags/\${PATHS.UPDATE}\${id}\`);`,
  };
  expect(callsOf(await read(files))).toEqual(["GET /tags/{id}"]);
});

describe("a failure is handled by", () => {
  const routes = `app.get("/a", (req, res) => {
    if (!find()) return res.status(404).json({ success: false, reason: "none" });
    res.json(isBusy() ? { success: false } : { success: true, id: 1 }); });`;

  test.each([
    ["a test of `success` that some successes fail too", "if (!body.success) { warn(); return } show()"],
    ["an else that calls the same function", "if (res.ok) show({ id: body.id }); else show({ text: body.reason })"],
  ])("%s", async (_, rest) => {
    const client = `export async function load() { const res = await fetch("/a"); const body = await res.json(); ${rest} }`;
    expect(await findings(routes, client)).toEqual([]);
  });

  test("the error of a query whose fetcher throws", async () => {
    const client = `import useSWR from "swr";
      const get = async (url) => { const res = await fetch(url); if (!res.ok) throw new Error(); return res.json() };
      export function Page() { const { data, error } = useSWR("/notes", get); if (error) { warn(error); return null } return data.id }`;
    expect(await findings(routes.replace("/a", "/notes"), client)).toEqual([]);
  });
});

test("a field that the body names is not misread, even with no value", async () => {
  const client = `export async function load() { show((await (await fetch("/a")).json()).note) }`;
  expect(await findings(`app.get("/a", (req, res) => res.json({ note: undefined }));`, client)).toEqual([]);
});

test("a wrapper's answer to an error that nothing was seen to throw is not demanded", async () => {
  const routes = `const safe = (handle) => async (req, res) => {
      try { await handle(req, res) } catch (error) { res.sendStatus(error.message.includes("quota") ? 429 : 502) } };
    app.use(safe(async (req, res, next) => { await count(req); req.next() }));
    app.get("/a", (req, res) => res.json({}));`;
  expect(await findings(routes, SHOWS)).toEqual([]);
});

describe("a body that is handed to the callers", () => {
  test("with the field that the function's own failure has", async () => {
    const routes = `app.get("/a", (req, res) => (find() ? res.json({ id: 1 }) : res.status(404).json({ error: "none" })));`;
    const client = `export const load = () => fetch("/a").then((res) => res.json()).catch((e) => ({ error: e.message }));`;
    expect(await findings(routes, client)).toEqual([]);
  });

  test.each([
    ["{ success: false }", []],
    ["{ message: 'none' }", ["Provider produces status 404 but no consumer branch handles it"]],
  ])("with a failure of %s", async (failure, expected) => {
    const routes = `app.get("/a", (req, res) => (find() ? res.json({ success: true }) : res.status(404).json(${failure})));`;
    expect(await findings(routes, `export const load = async () => (await fetch("/a")).json();`)).toEqual(expected);
  });
});

describe("a file whose calls lack a prefix", () => {
  const names = ["a", "b", "c", "d", "e"];
  const files = {
    "app.ts": app(names.map((name) => `app.get("/api/${name}", (req, res) => res.json({}));`).join("")),
    "client.ts": names.map((name) => `export const ${name} = () => fetch("/${name}");`).join("\n"),
  };

  test("is paired below one that other calls use", async () => {
    expect(
      checkAll(await read({ ...files, "other.ts": `export const f = () => fetch("/api/a");` })).pairs,
    ).toHaveLength(6);
  });

  test("is not, when the server may have moved", async () => {
    expect(checkAll(await read(files)).pairs).toEqual([]);
  });
});

test("a router whose mount was not read takes the calls that end like its routes", async () => {
  const routes = `app.get("/api/a", (req, res) => res.json({})); export const keys = express.Router();
    keys.get("/keys/:id", (req, res) => res.json({}));`;
  expect(await findings(routes, "export const load = (id) => fetch(`/api/keys/${id}`).then((res) => res.ok);")).toEqual(
    [],
  );
});

test("a field is not misread where another body of the same status has it", async () => {
  const routes = `app.get("/a", (req, res) => res.json(find() ? { code: 200, data: 1 } : { code: 401 }));`;
  const client = `export async function load() {
    const body = await (await fetch("/a")).json(); const { data } = body;
    if (body.code === 401) throw new Error("signed out"); return data; }`;
  expect(await findings(routes, client)).toEqual([]);
});

test.each([
  [["plugin/a", "plugin/b", "plugin/c"], 0],
  [["plugin/a", "plugin/b"], 2],
  [["notes/a", "notes/b", "notes/c"], 3],
])("calls to %s give %i missing routes", async (paths, count) => {
  const client = ["notes", ...paths].map((path, at) => `export const f${at} = () => fetch("/api/${path}");`).join("\n");
  expect(await findings(`app.get("/api/notes", (req, res) => res.json([]));`, client)).toHaveLength(count);
});

describe("a call is found", () => {
  test("by its path, when an unread hook may replace its options", async () => {
    const client = `import { before } from "hooks";
      const send = (url, options = {}) => fetch(url, { ...(before(url, options) || options) });
      export const load = async () => (await send("/a")).json();`;
    const routes = `app.post("/a", (req, res) => res.end()).get("/a", (req, res) => res.end()).delete("/:id", (req, res) => res.end());`;
    const { pairs } = checkAll(await read({ "app.ts": app(routes), "client.js": client }));
    expect(pairs.map(({ key }) => key)).toEqual(["GET /a"]);
  });

  test("when it opens a stream of events", async () => {
    const client = `import { fetchEventSource } from "@microsoft/fetch-event-source";
      export const listen = () => fetchEventSource("/a", { method: "POST" });`;
    expect(callsOf(await read({ "client.js": client }))).toEqual(["POST /a"]);
  });

  test("for each word that a part of its URL is declared to be", async () => {
    const routes = ["accept", "reject", "hide"].map((name) => `app.get("/a/${name}", (req, res) => res.json({}));`);
    const client = 'export const send = (reply: { action: "accept" | "reject" }) => fetch(`/a/${reply.action}`);';
    const { pairs } = checkAll(await read({ "app.ts": app(routes.join("")), "client.ts": client }));
    expect(pairs.map(({ key }) => key)).toEqual(["GET /a/accept", "GET /a/reject"]);
  });

  test.each([
    ['file.url.replace("/api", "")', "GET ?"],
    ['"/a" + (file.all ? "&" : "?") + file.query', "GET /a"],
    ['"/a" + (file.all ? "" : "?") + "page=1"', "GET /a"],
    ['(("/a/" + file.id).includes("/auth") ? "" : "/v1") + "/a"', "GET /v1/a"],
    ['"/a" + (file.all ? "&all=1" : "")', "GET /a"],
  ])("with no false path for %s", async (url, call) => {
    expect(callsOf(await read({ "client.js": `export const load = (file) => fetch(${url});` }))).toEqual([call]);
  });

  test.each([
    ["const Xhr = window.XMLHttpRequest;", "new Xhr()"],
    ["", "new XMLHttpRequest"],
    ["", "new _XMLHttpRequest"],
  ])("through %s %s", async (alias, made) => {
    const client = `${alias} export function load() { const request = ${made}; request.open("GET", "/a"); }`;
    expect(callsOf(await read({ "client.js": client }))).toEqual(["GET /a"]);
  });

  test.each([
    ['const URLS = { a: "/a", b: "/b" };', "URLS[kind]"],
    ['const URLS = { a: { url: "/a" }, b: { url: "/b" } };', "URLS[kind].url"],
    ['const URLS = new Map([["a", "/a"], ["b", "/b"]]);', "URLS.get(kind)"],
    [
      'const URLS = [{ kind: "a", url: "/a" }, { kind: "b", url: "/b" }];',
      "URLS.find((each) => each.kind === kind).url",
    ],
  ])("at each URL of %s", async (table, url) => {
    const client = `${table} export async function load(kind) { await fetch(${url}) }`;
    expect(callsOf(await read({ "client.js": client }))).toEqual(["GET /a", "GET /b"]);
  });
});

test("a path is not judged when only the empty default of its base was read", async () => {
  const other = `export class Chat {
    constructor(settings) { this.base = settings.base || "" }
    send() { return fetch(this.base + "/api/chat") } }`;
  const client = `export const load = () => fetch("/api/a");`;
  expect(await findings(`app.get("/api/a", (req, res) => res.json({}));`, client, { "other.ts": other })).toEqual([]);
});

test("a wrapper that merges its options is followed from its callers", async () => {
  const files = {
    "send.ts": `import axios from "axios"; export const send = async (config) => (await axios(config)).data;`,
    "define.ts": `import { send } from "./send"; export const define = (config) => (more) => send({ ...config, ...more });`,
    "api.ts": `import { define } from "./define"; export const status = define({ url: "/api/status", method: "GET" });`,
  };
  expect(callsOf(await read(files))).toEqual(["GET /api/status"]);
});

test("a request's options are read through a copy", async () => {
  const client = `import _ from "lodash"; import axios from "axios";
    export const save = () => axios(_.cloneDeep({ url: "/a", method: "PUT" }));`;
  expect(callsOf(await read({ "client.js": client }))).toEqual(["PUT /a"]);
});

test.each([
  ['"/kinds/book"', 0],
  ['"/kinds/" + kind', 1],
])("a validator's refusal of %s is demanded %i times", async (url, count) => {
  const server = `from fastapi import FastAPI
from typing import Literal
app = FastAPI()
@app.get("/kinds/{kind}")
def show(kind: Literal["book", "film"]): return {}`;
  const routes = await readFixture({ packs: [fastapi], files: { "app.py": server } });
  const calls = await read({
    "client.ts": `export async function load(kind) { show(await (await fetch(${url})).json()) }`,
  });
  expect(checkAll([...routes, ...calls]).findings).toHaveLength(count);
});

test.each([
  ["throw new Error('busy')", 0],
  ["save()", 1],
])("a command that a library runs, and that does %s, leaves %i dead branches", async (body, count) => {
  const routes = `import { Command } from "commands"; class Sync extends Command { execute() { ${body} } }
    app.get("/a", (req, res) => res.json(new Sync().run()));`;
  const client = `export async function load() { if ((await fetch("/a")).status === 409) warn() }`;
  expect(await findings(routes, client)).toHaveLength(count);
});

test.each([
  ['axios(_.defaults({ url: "/a" }, { url: "/b", baseURL: "/api" }))', ""],
  ['axios.get("/a")', 'axios.interceptors.request.use((config) => ({ ...config, url: "/api" + config.url }))'],
])("%s has the prefix that other code adds", async (call, setUp) => {
  const client = `import _ from "lodash"; import axios from "axios"; ${setUp}; export const load = () => ${call};`;
  expect(callsOf(await read({ "client.js": client }))).toEqual(["GET /api/a"]);
});
