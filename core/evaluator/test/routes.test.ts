import express from "@suss/pack-express";
import fastify from "@suss/pack-fastify";
import hono from "@suss/pack-hono";
import status from "@suss/pack-http-status";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";

const read = (files: Record<string, string>) => readFixture({ packs: [express, status], files });
const APP = 'import express from "express"; const app = express();';

test.each<[string, string, number[]]>([
  [
    "two variables that are set together",
    "let ok = true, code = 200; if (req.query.a) { ok = false; code = 400; } ok ? res.sendStatus(code) : res.sendStatus(code + 4);",
    [200, 404],
  ],
  [
    "a result object",
    "const r = req.query.a ? { ok: true } : { ok: false, status: 409 }; r.ok ? res.end() : res.sendStatus(r.status);",
    [200, 409],
  ],
  ["a status written as text", 'res.status("404").render("missing");', [404]],
  ["an error after a failure status", 'res.status(req.query.a ? 400 : 201); throw new Error("no");', [400, 500]],
  ["a table of statuses", "res.sendStatus({ gone: 410, busy: 423 }[lookUp()] ?? 200);", [200, 410, 423]],
  [
    "a list of problems",
    "const problems = []; if (!req.body.a) problems.push(1); if (problems.length) return res.sendStatus(422); res.end();",
    [200, 422],
  ],
  [
    "a count in a loop of unknown length",
    "let n = 0; for (const x of req.body.xs) n++; res.sendStatus(n > 3 ? 413 : 200);",
    [200, 413],
  ],
  [
    "a flag that a later round sees",
    "let seen = false; for (const x of req.body.xs) { if (seen) return res.sendStatus(409); seen = true; } res.end();",
    [200, 409],
  ],
  [
    "a callback in Node's style",
    "db.get(1, (err, row) => { if (err) return next(err); row ? res.json(row) : res.sendStatus(404); });",
    [200, 404],
  ],
  [
    "a promise chain",
    "db.get(1).then((row) => { if (!row) throw { status: 404 }; res.json(row); }).catch(next);",
    [200, 404],
  ],
  [
    "a promise that is made by hand",
    "await new Promise((ok, no) => db.get((e, row) => (row ? ok(row) : no({ status: 410 })))); res.end();",
    [200, 410],
  ],
  [
    "an error from a transaction",
    "await db.transaction(async (tx) => { if (await tx.has()) throw { status: 409 }; }); res.end();",
    [200, 409],
  ],
  ["a second send, which comes too late", "res.sendStatus(201); res.sendStatus(500);", [201]],
  ["a missing return after a send", "if (req.query.a) res.sendStatus(400); res.end();", [200, 400]],
  [
    "a test that cannot hold twice",
    'if (req.query.a === "x") return res.end(); if (req.query.a === "x") return res.sendStatus(418); res.end();',
    [200],
  ],
  [
    "the error of a failing call",
    "try { res.json(await db.get()); } catch (e) { res.sendStatus(e.status ?? 503); }",
    [200, 503],
  ],
  ["a built-in that is borrowed", "res.sendStatus(Array.prototype.slice.call([1, 204], 1)[0] ?? 204);", [204]],
])("%s", async (_name, body, statuses) => {
  expect(routesOf(await read({ "app.js": `${APP} app.post("/", async (req, res, next) => { ${body} });` }))).toEqual({
    "POST /": statuses,
  });
});

test.each<[string, Record<string, string>, string[]]>([
  [
    "a function that is given the application",
    {
      "app.js": `${APP} import add from "./add.js"; add(app);`,
      "add.js": 'export default (app) => app.get("/a", (q, s) => s.end());',
    },
    ["GET /a"],
  ],
  [
    "a factory that nothing calls",
    {
      "app.ts":
        'import { Router } from "express"; export function make(db) { return Router().get("/a", (q, s) => s.end()); }',
    },
    ["GET /a"],
  ],
  [
    "a callback that runs once the database is up",
    { "app.js": `${APP} db.connect(() => { app.get("/a", (q, s) => s.end()); });` },
    ["GET /a"],
  ],
  [
    "a prefix with a default",
    { "app.js": `${APP} app.use(process.env.P || "/v1", express.Router().get("/a", (q, s) => s.end()));` },
    ["GET /v1/a"],
  ],
  [
    "a folder of route files",
    {
      "app.js":
        'const app = require("express")(); for (const f of require("fs").readdirSync(__dirname + "/routes")) app.use("/" + f.replace(".js", ""), require("./routes/" + f));',
      "routes/a.js": 'module.exports = require("express").Router().get("/", (q, s) => s.end());',
    },
    ["GET /a"],
  ],
  [
    "classes that are put together in a file of their own",
    {
      "app.ts":
        'import express from "express"; export class App { app = express(); constructor(routes) { this.mount(routes); } mount(routes) { routes.forEach((r) => this.app.use("/api", r.router)); } }',
      "users.ts":
        'import { Router } from "express"; export class Users { path = "/users"; router = Router(); constructor() { this.init(); } init() { this.router.get(`${this.path}/:id`, (q, s) => s.end()); } }',
      "main.ts":
        'import { App } from "./app"; import { Users } from "./users"; async function main() { new App([new Users()]); } main();',
    },
    ["GET /api/users/{id}"],
  ],
])("finds routes through %s", async (_name, files, routes) => {
  expect(Object.keys(routesOf(await read(files)))).toEqual(routes);
});

test("what an earlier request may have changed is unknown", async () => {
  const code = `${APP} let open = true; const fixed = true;
    app.post("/close", (req, res) => { open = false; res.end(); });
    app.get("/a", (req, res) => res.sendStatus(open ? 200 : 503));
    app.get("/b", (req, res) => res.sendStatus(fixed ? 200 : 503));`;
  expect(routesOf(await read({ "app.js": code }))).toMatchObject({ "GET /a": [200, 503], "GET /b": [200] });
});

test("a long helper is followed when it can throw, and passed over when it cannot", async () => {
  const filler = Array.from({ length: 60 }, (_, at) => `if (text === "${at}") print(${at});`).join("");
  const code = `${APP} function log(text) { ${filler} } function check(text) { if (!text) throw { status: 400 }; ${filler} }
    app.get("/a", (req, res) => { log(req.query.a); check(req.query.b); log(req.query.c); res.end(); });`;
  const summaries = await read({ "app.js": code });
  expect(routesOf(summaries)).toEqual({ "GET /a": [200, 400] });
  expect(summaries.find(({ kind }) => kind === "handler")?.gaps).toEqual([]);
});

test("keeps the effects of a handler that returns a response which was not read", async () => {
  const source = `import { Hono } from "hono";
    import { audit, upstream } from "services";
    new Hono().get("/", (c) => { audit(); return upstream.fetch(c.req.raw); });`;
  const [{ transitions, gaps }] = await readFixture({ packs: [hono], files: { "app.ts": source } });
  expect(transitions).toMatchObject([{ output: { statusCode: null }, effects: [{ callee: "audit" }, {}] }]);
  expect(gaps.map(({ type }) => type)).toContain("unreadOutcome");
});

test("finds the routes behind a setting whose empty default may be replaced", async () => {
  const source = `${APP}
    const settings = { licence: null, prefix: "/api" };
    for (const row of require("db").rows()) settings[row.key] = row.value;
    if (settings.licence) app.get(settings.prefix + "/audit", (req, res) => res.end());`;
  expect(routesOf(await read({ "app.js": source }))).toEqual({ "GET /api/audit": [200] });
});

test("lists a route once when two files build its application", async () => {
  const build = `import Fastify from "fastify";
    export function build() { const app = Fastify(); app.get("/a", async () => ({})); return app; }`;
  const start = 'import { build } from "./build.js"; build().listen({ port: 1 });';
  const summaries = await readFixture({ packs: [fastify], files: { "build.js": build, "a.js": start, "b.js": start } });
  expect(summaries.filter(({ kind }) => kind === "handler")).toHaveLength(1);
});

test("an application that is built once keeps its routes, beside another that a script builds", async () => {
  const files = {
    "server.ts": `import express from "express";
      export class Server {
        static one;
        static get() { return (this.one ??= new Server()); }
        constructor() { this.app = express(); this.app.get("/notes", (req, res) => res.end()); }
      }`,
    "main.ts": 'import { Server } from "./server"; Server.get();',
    "probe.ts": `${APP} app.get("/ping", (req, res) => res.end());`,
  };
  expect(routesOf(await read(files))).toEqual({ "GET /notes": [200], "GET /ping": [200] });
});

test.each(['export { default as express } from "express";', 'import express from "express"; export { express };'])(
  "the framework may come through a file of the project: %s",
  async (deps) => {
    const app = 'import { express } from "./deps"; express().get("/notes", (req, res) => res.end());';
    expect(routesOf(await read({ "deps.ts": deps, "app.ts": app }))).toEqual({ "GET /notes": [200] });
  },
);

test("a library's names come through a star export", async () => {
  const files = {
    "deps.ts": 'export * from "./more"; export * from "unrelated";',
    "more.ts": 'export * from "hono";',
    "app.ts":
      'import { Hono } from "./more"; import * as all from "./deps"; new Hono().route("/a", new all.Hono().get("/b", (c) => c.text("")));',
  };
  expect(routesOf(await readFixture({ packs: [hono], files }))).toEqual({ "GET /a/b": [200] });
});

test("a logger is linked and not followed, unless it is handed the response", async () => {
  const files = {
    "logger.ts": `export const logger = {
      warn(text) { if (text.length > 9) throw Object.assign(new Error(), { status: 413 }); },
      error(res) { res.sendStatus(500); },
    };`,
    "app.ts": `${APP} import { logger } from "./logger";
      app.get("/a", (req, res) => { logger.warn(req.query.a); req.query.b ? logger.error(res) : res.end(); });`,
  };
  const summaries = await read(files);
  expect(routesOf(summaries)).toEqual({ "GET /a": [200, 500] });
  expect(summaries.map(({ identity }) => identity.name).join()).toContain("warn");
});
