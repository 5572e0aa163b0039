// Habits of real applications that must neither hide a route or a call, nor give a false finding.
import { checkAll } from "@suss/checker";
import axios from "@suss/pack-axios";
import browser from "@suss/pack-browser";
import express from "@suss/pack-express";
import fetch from "@suss/pack-fetch";
import lodash from "@suss/pack-lodash";
import nextjs from "@suss/pack-nextjs";
import { callsOf, readFixture, routesOf } from "@suss/testing";
import { describe, expect, test } from "vitest";

const read = (files: Record<string, string>) =>
  readFixture({ packs: [express, nextjs, fetch, axios, browser, lodash], files });
const app = (routes: string) => `import express from "express"; const app = express(); ${routes}`;

async function findings(files: Record<string, string>): Promise<string[]> {
  const result = checkAll(await read(files));
  expect(result.pairs).not.toEqual([]);
  return result.findings.filter(({ severity }) => severity !== "info").map(({ description }) => description);
}

describe("routes", () => {
  test("answer through a method that middleware has wrapped", async () => {
    const server = app(`
      app.use((req, res, next) => { const json = res.json; res.json = function (body) { return json.call(this, body) }; next() });
      app.post("/a", (req, res) => res.status(201).json({}));`);
    expect(routesOf(await read({ "app.ts": server }))).toEqual({ "POST /a": [201] });
  });

  test.each([
    ["for some errors", "if (error.transient && tries++ < 5) return attempt(); res.sendStatus(503)"],
    ["a few times", "if (tries++ < 2) return attempt(); res.sendStatus(503)"],
  ])("are read whole behind wrappers that try again %s", async (_, recovery) => {
    const server = app(`
      const retrying = (step) => (req, res, next) => {
        let tries = 0;
        const attempt = async () => { try { await step(req, res, next) } catch (error) { ${recovery} } };
        return attempt();
      };
      app.get("/a", retrying(async (req, res) => res.sendStatus((await load()) ? 200 : 404)));`);
    const summaries = await read({ "app.ts": server });
    expect(routesOf(summaries)).toEqual({ "GET /a": [200, 404, 503] });
    expect(summaries.flatMap(({ gaps }) => gaps)).toEqual([]);
  });

  test("are read through a chain of objects that each call the next", async () => {
    const server = app(`
      class Check {
        constructor(header, status, next) { Object.assign(this, { header, status, next }) }
        run(req) { return req.headers[this.header] ? (this.next ? this.next.run(req) : 200) : this.status }
      }
      const checks = new Check("a", 400, new Check("b", 401, new Check("c", 403, new Check("d", 429))));
      app.get("/a", (req, res) => res.sendStatus(checks.run(req)));`);
    expect(routesOf(await read({ "app.ts": server }))).toEqual({ "GET /a": [200, 400, 401, 403, 429] });
  });

  test.each([
    ["send", "record"],
    ["end", "record"],
    ["json", "unknown"],
  ])("that give a text of JSON to %s have a body of type %s", async (method, type) => {
    const [route] = await read({
      "app.ts": app(`app.get("/a", (req, res) => res.${method}(JSON.stringify({ id: 1 })));`),
    });
    expect(route.transitions.map(({ output }) => output.body.type)).toEqual([type]);
  });

  test("get from a generator only what it yields on their path", async () => {
    const server = app(`function* faults(req) { if (!req.query.a) yield 400; if (!req.user) yield 401 }
      app.get("/a", (req, res) => { for (const status of faults(req)) return res.sendStatus(status); res.json({}) });`);
    expect(routesOf(await read({ "app.ts": server }))).toEqual({ "GET /a": [200, 400, 401] });
  });

  test("keep their middleware when a helper takes the handler off its arguments", async () => {
    const server = app(`function route(path, ...steps) { const handler = steps.pop(); app.get(path, ...steps, handler) }
      route("/a", (req, res, next) => (req.user ? next() : res.sendStatus(401)), (req, res) => res.json({}));`);
    expect(routesOf(await read({ "app.ts": server }))).toEqual({ "GET /a": [200, 401] });
  });

  test("are those of a router that is given as a handler", async () => {
    const server = app(`const notes = express.Router().get("/notes/:id", (req, res) => res.json({}));
      app.use("/api", express.Router().all("/notes*", notes));`);
    expect(routesOf(await read({ "app.ts": server }))).toEqual({ "GET /api/notes/{id}": [200] });
  });

  test("include one that only sends to a provider, and get no refusal from a session", async () => {
    const server = `import passport from "passport";
      ${app(`app.use(passport.authenticate(["session"])); app.get("/in", passport.authorize("own", { scope: [] }));`)}`;
    expect(routesOf(await read({ "app.ts": server }))).toEqual({ "GET /in": [302] });
  });

  test("do not take a flag for set because set-up may set it", async () => {
    const server = app(`let isClosing = false;
      app.get("/a", (req, res) => res.sendStatus(isClosing ? 503 : 200));
      function close() { isClosing = true }
      close();`);
    expect(routesOf(await read({ "app.ts": server }))).toEqual({ "GET /a": [200, 503] });
  });

  test("answer each format under a test of it", async () => {
    const server = app(
      `app.get("/a", (req, res) => res.format({ default: () => res.sendStatus(406), json: () => res.json({}) }));`,
    );
    const [route] = await read({ "app.ts": server });
    expect(route.transitions.map(({ output, conditions }) => [output.statusCode.value, conditions[0]])).toMatchObject([
      [406, { type: "negation" }],
      [200, { op: "eq", left: { path: ["format"] }, right: { value: "json" } }],
    ]);
  });

  test("are read to their end although a wrapper walks a tree at every branch", async () => {
    const walks = Array.from(
      { length: 8 },
      (_, at) => `if (node.kind === ${at}) return node.parts.map((part) => walk(part, depth));`,
    );
    const server = app(`app.use((req, res, next) => {
        function walk(node, depth) { ${walks.join(" ")} }
        walk(req.body, req); req.user ? next() : res.sendStatus(401);
      });
      app.get("/a", (req, res) => res.json({}));`);
    const summaries = await read({ "app.ts": server });
    expect(routesOf(summaries)).toEqual({ "GET /a": [200, 401] });
    expect(summaries.flatMap(({ gaps }) => gaps)).toEqual([]);
  });

  test("may find something in a store that set-up left empty, also through a helper", async () => {
    const server = app(`const tickets = new Map();
      function prune(store) { for (const [id, ticket] of store) if (Date.now() - ticket.at > 5) store.delete(id) }
      function take(store, id) { prune(store); const found = store.get(id); if (!found) return null; store.delete(id); return found }
      app.post("/a", (req, res) => res.sendStatus(take(tickets, req.body.id) ? 200 : 400));`);
    expect(routesOf(await read({ "app.ts": server }))).toEqual({ "POST /a": [200, 400] });
  });

  test("may find something in the empty parts of a record, which helpers fill under other names", async () => {
    const server = app(`const db = { users: [], tags: new Set() };
      const insert = (rows, row) => rows.push(row);
      app.post("/a", (req, res) => res.json(insert(db.users, req.body)));
      app.get("/a", (req, res) => res.sendStatus(db.users.length === 0 ? 404 : db.tags.has(req.query.tag) ? 200 : 400));`);
    expect(routesOf(await read({ "app.ts": server }))["GET /a"]).toEqual([200, 400, 404]);
  });

  test("take the default for a status that is looked for on a text", async () => {
    const server = app(`const fail = (res, { code = 500 }) => res.sendStatus(code);
      app.get("/a", (req, res) => fail(res, "gone"));`);
    expect(routesOf(await read({ "app.ts": server }))).toEqual({ "GET /a": [500] });
  });

  test("leave out one that only puts a library's guard before another", async () => {
    const server = `import limit from "express-rate-limit";
      ${app(`app.post("/a", limit({})); app.post("/a", (req, res) => res.sendStatus(201));`)}`;
    const routes = (await read({ "app.ts": server })).filter(({ kind }) => kind === "handler");
    expect(routes.map((route) => routesOf([route]))).toEqual([{ "POST /a": [201, 429] }]);
  });

  test("take no boolean of a settings reader for their prefix", async () => {
    const server = app(`function setting(key) { const text = store.get(key); return text === "on" ? true : text; }
      app.get(setting("prefix") + "/a", (req, res) => res.json({}));`);
    expect(Object.keys(routesOf(await read({ "app.ts": server })))).toEqual(["GET /a"]);
  });

  test("are listed when their handler was not read, or is a field of an instance that was not seen", async () => {
    const server = `import { show } from "library"; class Notes { add = async (req, res) => res.status(201).json({}) }
      ${app(`app.get("/a", show); export function mount(notes: Notes) { app.post("/b", notes.add) }`)}`;
    expect(routesOf(await read({ "app.ts": server }))).toEqual({ "GET /a": [], "POST /b": [201] });
  });

  test("keep the branch for a default that settings may replace", async () => {
    const server = app(`app.get("/a", (req, res) => res.sendStatus({ ...{ key: null }, ...load() }.key ? 200 : 409));`);
    expect(routesOf(await read({ "app.ts": server }))).toEqual({ "GET /a": [200, 409] });
  });

  test("reach the last of many controllers that one function builds", async () => {
    const files = {
      "wire.ts": `class NoteController { constructor() { ${"log(1, 2);".repeat(300)} } add = (req, res) => res.sendStatus(201) }
        export const wire = () => [${"new NoteController(),".repeat(9)}];`,
      "app.ts": `import { wire } from "./wire"; ${app(`app.post("/a", wire()[8].add);`)}`,
    };
    expect(routesOf(await read(files))).toEqual({ "POST /a": [201] });
  });

  test("are registered in a loop of lodash, or from a folder that fs-jetpack lists", async () => {
    const files = {
      "routes/b.ts": `export const path = "/b";`,
      "app.ts": `import _ from "lodash"; import jetpack from "fs-jetpack"; ${app(`
        const send = (req, res) => res.json({});
        _.each({ "/a": send }, (handler, path) => app.get(path, handler));
        for (const file of jetpack.find("routes", { matching: "*.ts" })) app.get(require(file).path, send);`)}`,
    };
    expect(routesOf(await read(files))).toEqual({ "GET /a": [200], "GET /b": [200] });
  });

  test("are listed when no path to their answer was found", async () => {
    const server = app(`const ready = false; app.get("/a", (req, res, next) => (ready ? res.json({}) : next()));`);
    expect(routesOf(await read({ "app.ts": server }))).toEqual({ "GET /a": [] });
  });

  test("are kept by express-ws", async () => {
    const server = `import express from "express"; import ws from "express-ws";
      ws(express()).app.use("/api", express.Router().get("/a", (req, res) => res.json({})));`;
    expect(routesOf(await read({ "app.ts": server }))).toEqual({ "GET /api/a": [200] });
  });

  test("have a gap for an unknown wrapper, and none for a known one", async () => {
    const server = `import known from "express-async-handler"; import other from "other"; ${app(`
      app.get("/a", known(async (req, res) => res.json({})));
      app.get("/b", known(other(async (req, res) => res.json({}))));`)}`;
    const routes = (await read({ "app.ts": server })).filter(({ kind }) => kind === "handler");
    expect(routes.map(({ gaps }) => gaps.length)).toEqual([0, 1]);
  });
});

describe("calls", () => {
  test("are found through a proxy around a client", async () => {
    const web = `import axios from "axios"; const api = new Proxy(axios.create(), {}); export const load = () => api.get("/a");`;
    expect(callsOf(await read({ "web.ts": web }))).toEqual(["GET /a"]);
  });

  test("are found through a class between theirs and the one that sends", async () => {
    const files = {
      "base.ts": "export class Base { send(url) { return fetch(url) } }",
      "middle.ts": `import { Base } from "./base"; export class Middle extends Base { name() { return 1 } }`,
      "web.ts": `import { Middle } from "./middle"; export const load = () => new Middle().send("/api/a");`,
    };
    expect(callsOf(await read(files))).toEqual(["GET /api/a"]);
  });

  test("to the page's own origin are relative", async () => {
    const web = `export const load = () => fetch(new URL("/a", window.location.origin));`;
    const [call] = await read({ "web.ts": web });
    expect(call?.metadata?.http).not.toHaveProperty("origin");
  });

  test("are found when their promise goes to a library, and through a request builder", async () => {
    const files = {
      "http.ts": `export async function get(url) { return fetch(url) }
        export class Builder { constructor(path) { this.url = "/api/" + path }
          send() { return this.run("POST") }
          run(method) { ${"log(method, method);".repeat(600)} return this.go(method) }
          go(method) { return fetch(this.url, { method }) } }`,
      "web.ts": `import to from "await-to-js"; import { Builder, get } from "./http";
        export async function load() { await to(get("/api/a")); }
        export async function save() { await new Builder("b/c").send(); }`,
    };
    expect(callsOf(await read(files))).toEqual(expect.arrayContaining(["GET /api/a", "POST /api/b/c"]));
  });

  test("take their URL from the record or instance that a method belongs to", async () => {
    const files = {
      "base.js":
        "export class Api { constructor(name) { this.url = '/api/' + name } list() { return axios.get(this.url) } }",
      "teams.js": `import { Api } from "./base"; class Teams extends Api { constructor() { super("teams") } } export default new Teams();`,
      "notes.js": `export const notes = { base: "/api/notes", clear() { return fetch(this.base, { method: "DELETE" }) } };`,
    };
    expect(callsOf(await read(files))).toEqual(expect.arrayContaining(["GET /api/teams", "DELETE /api/notes"]));
  });

  test("are found through a folder that a bundler makes importable, unless a dependency has its name", async () => {
    const client = "export const get = (url) => fetch(url);";
    const files = {
      "package.json": JSON.stringify({ dependencies: { taken: "1" } }),
      "app/utils/http.js": client,
      "app/taken/http.js": client,
      "app/pages/a.js": `import { get } from "utils/http"; export const a = () => get("/a");`,
      "app/pages/b.js": `import { get } from "taken/http"; export const b = () => get("/b");`,
    };
    expect(callsOf(await read(files)).filter((call) => call.includes("/"))).toEqual(["GET /a"]);
  });

  test("join two choices into a URL", async () => {
    const web = `export const load = (host, all) => fetch((host ? host : "") + (all ? "/a" : "/b"));`;
    expect(callsOf(await read({ "web.ts": web }))).toEqual(["GET /a", "GET /b"]);
  });

  test("are found behind a wrapper that does much else first", async () => {
    const files = {
      "http.ts": `const send = (url) => fetch(url);
        export function http(options) { ${"log(options.a, options.b);".repeat(400)} return send(options.url); }`,
      "api.ts": `import { http } from "./http"; export const api = ({ path }) => http({ url: path });`,
      "web.ts": `import { api } from "./api"; export const load = () => api({ path: "/api/a" });`,
    };
    expect(callsOf(await read(files))).toEqual(["GET /api/a"]);
  });

  test("with a hole are not given to a catch-all that another route may come before", async () => {
    const server = app(
      `for (const path of ["/api/cats/:id", "/api/dogs/:id", "*"]) app.get(path, (req, res) => res.json({}));`,
    );
    const web = "export const load = (kind, id) => fetch('/api/' + kind + '/' + id);";
    expect(checkAll(await read({ "app.ts": server, "web.ts": web })).pairs).toEqual([]);
  });

  test("to the browser's own storage need no provider", async () => {
    const web = `export async function load() { localStorage.setItem("a", await fetch("/a")); }`;
    const { unmatched } = checkAll(await read({ "web.ts": web }));
    expect(unmatched.consumers.map(({ key }) => key)).toEqual(["GET /a"]);
  });
});

test("a URL is read through small helpers, a base path of a slash, and fields that are set later", async () => {
  const files = {
    "paths.ts": `const strip = (path) => (path.startsWith("/") ? path.slice(1) : path);
      const withBase = (path) => "/" + "/" + strip(path);
      export const apiPath = (path) => (strip(path).startsWith("api/") ? withBase(path) : withBase("api/" + strip(path)));`,
    "web.ts": `import { apiPath } from "./paths"; const own = (url) => (/^https?:/.test(url) ? url : apiPath(url)); export const load = (id) => fetch(own("/a/" + id));
      export class Repo { owner = null; load() { return fetch("/repos/" + this.owner) } }`,
  };
  expect(callsOf(await read(files))).toEqual(["GET /api/a/{id}", "GET /repos/{value}"]);
});

test("a path is kept through a URL builder that was not read", async () => {
  const web = `import { toUrl } from "library"; export const load = (id) => fetch(toUrl("/a/" + id)); export const other = () => fetch(toUrl("a"));`;
  expect(callsOf(await read({ "web.ts": web }))).toEqual(["GET /a/{id}", "GET ?"]);
});

test("an axios that is imported automatically sends typed requests", async () => {
  expect(callsOf(await read({ "web.ts": `export const load = () => axios.get<Note[]>("api/a");` }))).toEqual([
    "GET /api/a",
  ]);
});

test("the fallback that serves an application's pages takes no call", async () => {
  const files = {
    "app.ts": app(`app.get("*", (req, res) => res.sendFile("index.html"));`),
    "web.ts": `export const load = () => fetch("/a");`,
  };
  expect(checkAll(await read(files)).pairs).toEqual([]);
});

test("SvelteKit's own fetch sends a request, and another object's does not", async () => {
  const files = {
    "src/routes/+page.ts": `export const load = ({ fetch, url }) => fetch("/a/" + url.id + "/b" + "&page=1");`,
    "src/api.ts": `import type { RequestEvent } from "@sveltejs/kit"; export const me = (event: RequestEvent) => event.fetch("/me");`,
    "src/cache.ts": `export const load = (cache) => cache.fetch("/c");`,
  };
  expect(callsOf(await read(files))).toEqual(["GET /me", "GET /a/{id}/b"]);
});

describe("findings", () => {
  const server = app(`
    app.get("/open", (req, res) => res.json({ id: 1 }));
    app.get("/shut", (req, res) => (req.user ? res.json({ id: 1 }) : res.sendStatus(401)));`);

  test("leave a shared helper the statuses that any of its callers can get", async () => {
    const web = `import axios from "axios";
      function report({ response }) { if (response.status === 401) signIn(); if (response.status === 410) forget(); }
      export const open = () => axios.get("/open").then(() => show()).catch((error) => report(error));
      export const shut = () => axios.get("/shut").then(() => show()).catch((error) => report(error));`;
    expect(await findings({ "app.ts": server, "web.ts": web })).toEqual(
      Array(2).fill("Consumer handles status 410 but the provider never produces it"),
    );
  });

  test("leave a catch the statuses that any call in its try can get", async () => {
    const web = `import axios from "axios"; export async function load() {
      try { await axios.get("/shut"); await axios.get("/open"); } catch (error) { if (error.response.status === 401) signIn(); } }`;
    expect(await findings({ "app.ts": server, "web.ts": web })).toEqual([]);
  });

  test("take a nested query parameter for its top name", async () => {
    const search = app(`app.get("/a", (req, res) => (req.query.filter ? res.json({}) : res.sendStatus(400)));`);
    const web = `import axios from "axios"; export const load = () => axios.get("/a?filter[name]=b");`;
    expect(await findings({ "app.ts": search, "web.ts": web })).toEqual([]);
  });

  test("do not take a proxy route for a rival of the server that it calls", async () => {
    const files = {
      "server.ts": app(`app.get("/api/a", (req, res) => res.json({}));`),
      "app/api/a/route.ts": `export async function GET() { return fetch("http://localhost:4000/api/a"); }`,
    };
    expect(await findings(files)).toEqual([]);
  });

  test("do not blame whoever dispatches a thunk that returns its response", async () => {
    const thunk = `export const get = () => async (dispatch) => {
      const res = await fetch("/shut"); dispatch(res.status === 200 ? "done" : "failed"); return res; }`;
    const web = `import { get } from "./thunk"; export function load(dispatch) { dispatch(get()).then(() => show()); }`;
    expect(await findings({ "app.ts": server, "thunk.ts": thunk, "web.ts": web })).toEqual([]);
  });

  test("allow a read behind lodash's has", async () => {
    const web = `import axios from "axios"; import { has } from "lodash";
      export async function load() { const { data } = await axios.get("/open"); if (has(data, "error")) show(data.error.text); }`;
    expect(await findings({ "app.ts": server, "web.ts": web })).toEqual([]);
  });

  test("allow a read that a field of the body selects", async () => {
    const jobs = app(`app.get("/job", (req, res) =>
      db.done() ? res.status(201).json({ state: db.state(), rows: [] }) : res.json({ state: db.state(), ticket: 1 }));`);
    const web = `import axios from "axios";
      export async function load() { const { data } = await axios.get("/job"); if (data.state === "done") return data.rows; }`;
    expect(await findings({ "app.ts": jobs, "web.ts": web })).toEqual([]);
  });

  test("judge a call by its own method's outcomes", async () => {
    const files = {
      "pages/api/[id].ts": `export default (req, res) => {
        if (req.method === "GET") return res.json({ id: 1 });
        if (req.method === "PUT") res.status(req.query.id ? 200 : 400).json({});
      }`,
      "web.ts": `export const load = async () => (await (await fetch("/api/1")).json()).id;`,
    };
    expect(await findings(files)).toEqual([]);
  });

  test("do not ask for a path's variable in the query", async () => {
    const files = {
      "pages/api/[id].ts": `export default (req, res) => {
        if (!req.query.id) return res.status(400).end();
        if (!req.query.page) return res.status(400).end();
        res.json({});
      }`,
      "web.ts": `import axios from "axios"; export const load = () => axios.get("/api/1");`,
    };
    expect(await findings(files)).toEqual([expect.stringContaining('"page"')]);
  });

  test.each([
    [
      "a field behind hasOwnProperty",
      `const data = await (await fetch("/open")).json(); if (Object.prototype.hasOwnProperty.call(data, "x")) show(data.x);`,
    ],
    ["a store's selector", `const save = useStore((state) => state.save); save(await (await fetch("/open")).json());`],
    [
      "a status that is returned beside the body",
      `const res = await fetch("/shut"); return res.status === 200 ? [res.status, await res.json()] : [res.status, ""];`,
    ],
    [
      "a loop that counts failures, over items that are partly known",
      `let failed = 0; for (const id of [1, ...ids]) { const response = await fetch("/shut"); if (response.status !== 200) failed++; } if (failed) warn(); else cheer();`,
    ],
    [
      "one branch for a failure and for an empty body",
      `const response = await fetch("/shut"); const body = response.ok ? await response.json() : undefined; if (body) show(body); else warn();`,
    ],
    ["a loop that tries again", `while (Date.now() < end) { if ((await fetch("/shut")).ok) return; await sleep(); }`],
    [
      "a field that is only kept out of a rest",
      `const { token, ...user } = (await (await fetch("/open")).json()) || {}; show(user);`,
    ],
    [
      "a test through one of two senders",
      `const response = await (window.own || fetch)("/shut"); if (!response.ok) throw new Error();`,
    ],
  ])("have nothing against %s", async (_, body) => {
    const web = `export async function load(end) { ${body} }`;
    expect(await findings({ "app.ts": server, "web.ts": web })).toEqual([]);
  });

  test("do not demand a refusal that middleware may keep for other paths", async () => {
    const guarded = app(`app.use((req, res, next) => (req.url.includes("/posts") ? res.sendStatus(429) : next()));
      app.get("/a", (req, res) => res.json({}));`);
    const web = `export const load = async () => (await fetch("/a")).json();`;
    expect(await findings({ "app.ts": guarded, "web.ts": web })).toEqual([]);
  });

  test("take no GET from options that a hook may replace", async () => {
    const web = `const send = (url, options) => fetch(url, { ...(rewrite(options) || options) });
      export const add = () => send("/a", { method: "POST" });`;
    const notes = app(`app.post("/a", (req, res) => res.json({}));`);
    expect(await findings({ "app.ts": notes, "web.ts": web })).toEqual([]);
  });

  test("leave a failure that is no JSON to the catch around its parsing", async () => {
    const load = (end: string) => `export const load = () => fetch("/shut").then((res) => res.json())${end};`;
    expect(await findings({ "app.ts": server, "web.ts": load(".catch(() => null)") })).toEqual([]);
    expect(await findings({ "app.ts": server, "web.ts": load("") })).toEqual([expect.stringContaining("401")]);
  });

  test("do not demand the refusal of a path without its parameter", async () => {
    const notes = app(`app.get("/a/:id", (req, res) => (req.params.id ? res.json({}) : res.status(400).json({})));`);
    const web = `export const load = async () => (await fetch("/a/1")).json();`;
    expect(await findings({ "app.ts": notes, "web.ts": web })).toEqual([]);
  });

  test.each([
    `const request = new XMLHttpRequest(); request.open("GET", "/shut"); request.send();`,
    `new EventSource("/shut").onmessage = show;`,
  ])("pair a request whose listeners are not read, and demand nothing of it: %s", async (body) => {
    expect(await findings({ "app.ts": server, "web.ts": `export function load() { ${body} }` })).toEqual([]);
  });

  test("see a call through a replaced fetch, and leave the status to the replacement", async () => {
    const patch = `const own = window.fetch;
      window.fetch = function () { return own.apply(this, arguments).then((res) => (res.status === 401 ? signIn() : res)); };`;
    const web = `export const load = async () => (await fetch("./shut")).json();`;
    expect(await findings({ "app.ts": server, "patch.js": patch, "web.ts": web })).toEqual([]);
  });

  test("do not demand the 405 that a route keeps for other methods", async () => {
    const files = {
      "pages/api/a.ts": `export default (req, res) => (allowed().includes(req.method) ? res.json({}) : res.status(405).json({}));`,
      "web.ts": `export const load = async () => (await fetch("/api/a")).json();`,
    };
    expect(await findings(files)).toEqual([]);
  });

  test("do not demand what a wrapper sends for an error that the route is not seen to meet", async () => {
    const wrapped = app(`const safely = (handle) => async (req, res) => {
        try { await handle(req, res); } catch (error) { res.status(error.code === "P2025" ? 404 : 500).json({}); }
      };
      app.get("/a", safely((req, res) => res.json({})));`);
    const web = `export const load = async () => (await fetch("/a")).json();`;
    expect(await findings({ "app.ts": wrapped, "web.ts": web })).toEqual([expect.stringContaining("500")]);
  });

  test("know the fields that lodash picks", async () => {
    const users = `import _ from "lodash"; ${app(`app.get("/me", (req, res) => res.json(_.pick(req.user, ["id"], "name")));`)}`;
    const web = `import axios from "axios";
      export async function load() { const { data } = await axios.get("/me"); return [data.id, data.name, data.email]; }`;
    expect(await findings({ "app.ts": users, "web.ts": web })).toEqual([expect.stringContaining('"email"')]);
  });
});

describe("a path that is not spelled out in full", () => {
  const server = (...paths: string[]) =>
    app(paths.map((path) => `app.post("${path}", (q, r) => r.json({}));`).join(""));
  const post = (url: string) => `export const send = async (id) => (await fetch(${url}, { method: "POST" })).ok;`;
  const paired = async (files: Record<string, string>) => {
    const result = checkAll(await read(files));
    expect(result.findings.filter(({ severity }) => severity === "error")).toEqual([]);
    return result.pairs.map(({ key }) => key);
  };

  test("may go on with an optional parameter", async () => {
    const page = post('`/api/notes${id ? `/${id}` : ""}/copy`');
    expect(await paired({ "app.ts": server("/api/notes/:id/copy"), "page.ts": page })).toHaveLength(1);
  });

  test.each([
    ["admin.users.js", ["POST /admin/users/add"]],
    ["users.js", []],
  ])("is below the page that %s belongs to, if its name says which", async (file, expected) => {
    const routes = server("/admin/users/add", "/team/users/add", "/users/me");
    expect(await paired({ "app.ts": routes, [file]: post('"users/add"') })).toEqual(expected);
  });
});

describe("a body that is returned whole", () => {
  const server = (refusal: string) =>
    app(`app.get("/a", (req, res) => {
      if (isStranger()) return res.status(401).json({ error: "no" });
      isLocked() ? res.status(423).json(${refusal}) : res.json({ success: true, token: req.ip });
    });`);
  const web = `export async function load() {
    const data = await (await fetch("/a")).json();
    keep(data.token);
    return data;
  }`;

  test("leaves each failure to the callers when the route gives a verdict", async () => {
    expect(await findings({ "app.ts": server("{ success: false }"), "web.ts": web })).toEqual([]);
  });

  test("hides the failures when none of them does", async () => {
    expect(await findings({ "app.ts": server("{ until: 5 }"), "web.ts": web })).toHaveLength(2);
  });
});

test("calls that only fit below a prefix which the server gives twice are not paired", async () => {
  const names = ["a", "b", "c", "d", "e"];
  const server = app(
    [...names.map((name) => `/api/v1/api/${name}`), "/api/v1/me"]
      .map((path) => `app.get("${path}", (q, r) => r.json({}));`)
      .join(""),
  );
  const calls = (paths: string[]) =>
    paths.map((path, at) => `export const f${at} = () => fetch("${path}");`).join("\n");
  const files = {
    "app.ts": server,
    "me.ts": calls(["/api/v1/me"]),
    "web.ts": calls(names.map((name) => `/api/${name}`)),
  };
  expect(checkAll(await read(files)).pairs.map(({ key }) => key)).toEqual(["GET /api/v1/me"]);
});

test.each([
  [10, "GET /api/n0"],
  [3, "GET /api/nodes/{id}/*"],
])("with %d calls that fit the routes behind a catch-all, the first pairs with %s", async (count, expected) => {
  const names = Array.from({ length: count }, (_, at) => `n${at}`);
  const paths = [...names, "nodes/:id/*"];
  const server = app(paths.map((path) => `app.get("/api/${path}", (q, r) => r.json({}));`).join(""));
  const web = names.map((name) => `export const ${name} = () => fetch("/api/nodes/1/${name}");`).join("\n");
  expect(checkAll(await read({ "app.ts": server, "web.ts": web })).pairs[0]?.key).toBe(expected);
});

test.each([
  ["return { saved: !!(await response.json()).success };", 0],
  ["return { saved: !!(await response.json()).id };", 1],
])("a client that ends with %s gets %d warnings", async (ending, count) => {
  const server = app(
    `app.get("/a", (q, r) => (isStranger() ? r.status(401).json({ error: "no" }) : r.json({ success: true, id: 1 })));`,
  );
  const web = `export async function save() { const response = await fetch("/a"); ${ending} }`;
  expect(await findings({ "app.ts": server, "web.ts": web })).toHaveLength(count);
});

test("a failure is handled when the client that was tested is one of two", async () => {
  const server = app(`app.delete("/a", (q, r) => r.sendStatus(isStranger() ? 401 : 204));`);
  const web = `export function Provider({ send = fetch }) {
    const remove = async () => {
      const response = await send("/a", { method: "DELETE" });
      if (!response.ok) throw new Error("failed");
      refresh();
    };
    return [remove, () => fetch("/ping")];
  }`;
  expect(await findings({ "app.ts": server, "web.ts": web })).toEqual([]);
});

test("a method that a factory offers for every URL is no mistake where a route lacks it", async () => {
  const client = `const resource = (url) => ({ read: () => fetch(url), remove: () => fetch(url, { method: "DELETE" }) });
    export const notes = resource("/api/notes");
    export const tags = resource("/api/tgas");`;
  const server = app(`app.get(["/api/notes", "/api/tags"], (req, res) => res.json([]));`);
  expect(await findings({ "app.ts": server, "api.ts": client })).toEqual([
    "No route serves DELETE /api/tgas. The nearest is GET /api/tags",
    "No route serves GET /api/tgas. The nearest is GET /api/tags",
  ]);
});

test("the space around a URL is no part of it", async () => {
  expect(callsOf(await read({ "api.ts": `export const load = () => fetch(" /api/a ");` }))).toEqual(["GET /api/a"]);
});

test.each([
  [`.then((body) => body.notes ?? []).catch(() => [])`, []],
  [`.catch(() => ({ notes: null }))`, []],
  [`.catch(() => ({ success: false }))`, []],
  [`.then((body) => body.notes ?? [])`, ["Provider produces status 401 but no consumer branch handles it"]],
  [`.then((body) => body.notes).catch(() => [])`, ["Provider produces status 401 but no consumer branch handles it"]],
  [`.catch(() => ({ notes: [] }))`, ["Provider produces status 401 but no consumer branch handles it"]],
])("a failure that ends as a lost connection does gives no warning: %s", async (rest, expected) => {
  const server = app(
    `app.get("/a", (req, res) => req.user ? res.json({ notes: load() }) : res.status(401).json({ why: "" }));`,
  );
  const client = `export const list = () => fetch("/a").then((response) => response.json())${rest};`;
  expect(await findings({ "app.ts": server, "api.ts": client })).toEqual(expected);
});

test("a callback that gives a default for a failure handles it", async () => {
  const server = app(`app.get("/a", (req, res) => req.user ? res.json([]) : res.status(401).json({}));`);
  const client = `export async function list() {
    for (const note of await fetch("/a").then((response) => (response.ok ? response.json() : []))) show(note.title);
  }`;
  expect(await findings({ "app.ts": server, "api.ts": client })).toEqual([]);
});

test("a URL in a table belongs to the caller that picks it, although another object has a field of its name", async () => {
  const files = {
    "api.ts": `const API = { notes: "/api/notes" };
      async function send(url) { return (await fetch(url)).json() }
      export const list = () => send(API.notes);`,
    "page.ts": "export function show(state, notes) { state.notes = notes }",
  };
  expect(callsOf(await read(files))).toEqual(["GET /api/notes"]);
});
