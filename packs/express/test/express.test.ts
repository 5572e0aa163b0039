import express from "@suss/pack-express";
import status from "@suss/pack-http-status";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";

const read = (code: string, files = {}) =>
  readFixture({
    packs: [express, status],
    files: { "app.js": `const express = require("express"); const app = express();\n${code}`, ...files },
  });
const routes = async (code: string, files = {}) => routesOf(await read(code, files));

test("reads the path syntax of both versions", async () => {
  const paths = String.raw`["/a/:id(\\d+)", "/b{/:id}", "/c/*rest", /^\/d\/([^/]+)$/]`;
  expect(Object.keys(await routes(`app.get(${paths}, (req, res) => res.end());`))).toEqual([
    "GET /a/{id}",
    "GET /b/{id?}",
    "GET /c/*",
    "GET /d/{part}",
  ]);
});

test("a function that only hands its request to a router mounts it", async () => {
  const code = `const notes = express.Router(); notes.get("/:id", (req, res) => res.end());
    app.use("/notes", (req, res, next) => notes(req, res, next));`;
  expect(await routes(code)).toEqual({ "GET /notes/{id}": [200] });
});

test("a setting and a cache are no routes", async () => {
  expect(await routes('app.get("port"); const cache = new Map(); cache.get("/x", () => {});')).toEqual({});
});

test("a parameter's loader runs for the routes that have it, wherever it is registered", async () => {
  const code = `app.get("/a/:id", (req, res) => res.json(req.row)); app.get("/b", (req, res) => res.end());
    app.param("id", (req, res, next, id) => { req.row = find(id); req.row ? next() : res.sendStatus(404); });`;
  expect(await routes(code)).toEqual({ "GET /a/{id}": [200, 404], "GET /b": [200] });
});

test("a route that only passes requests on is middleware", async () => {
  const code =
    'app.route("/a").all((req, res, next) => req.user ? next() : res.sendStatus(401)).get((req, res) => res.end());';
  expect(await routes(code)).toEqual({ "GET /a": [200, 401] });
});

test("a rejection reaches the error handlers in version 5, and is a gap in version 4", async () => {
  const code = 'app.get("/a", async (req, res) => { if (req.query.x) throw require("http-errors")(409); res.end(); });';
  const inVersion = (major: number) =>
    read(code, { "package.json": `{ "dependencies": { "express": "^${major}.0.0" } }` });
  expect(routesOf(await inVersion(5))).toEqual({ "GET /a": [200, 409] });
  const four = await inVersion(4);
  expect(routesOf(four)).toEqual({ "GET /a": [200] });
  expect(four[0]?.gaps.map(({ type }) => type)).toEqual(["unreadOutcome"]);
});

test("known middleware adds its statuses, and unknown middleware a gap", async () => {
  const summaries = await read(`app.options("*", require("cors")());
    app.get("/a", require("passport").authenticate("jwt"), require("express-rate-limit")(), (req, res) => res.end());
    app.get("/b", require("mystery")(), (req, res) => res.end());`);
  expect(routesOf(summaries)).toEqual({ "OPTIONS /*": [204], "GET /a": [200, 401, 429], "GET /b": [200] });
  expect(summaries.map(({ gaps }) => gaps.length)).toEqual([0, 0, 1]);
});

test("a stream that is piped into the response sends it", async () => {
  expect(await routes('app.get("/a", (req, res) => { res.status(206); open(req.query.f).pipe(res); });')).toEqual({
    "GET /a": [206],
  });
});

test("an error handler reads the status that was set before the error", async () => {
  const found = await routes(`
    app.get("/set", (req, res) => { res.status(404); throw new Error("none"); });
    app.get("/unset", (req, res) => { throw new Error("broken"); });
    app.use((error, req, res, next) => res.status(res.statusCode === 200 ? 500 : res.statusCode).json({}));`);
  expect(found).toEqual({ "GET /set": [404], "GET /unset": [500] });
});

test("shared middleware sees which parameters a route has", async () => {
  const code = `const load = (req, res, next) => (req.params.id && !find(req.params.id) ? res.sendStatus(404) : next());
    app.post("/a", load, (req, res) => res.end()); app.put("/a/:id", load, (req, res) => res.end());`;
  expect(await routes(code)).toEqual({ "POST /a": [200], "PUT /a/{id}": [200, 404] });
});

test("a validation chain passes every request on, and leaves no gap", async () => {
  const summaries = await read(`const { body, validationResult } = require("express-validator");
    app.post("/a", body("name"), [body("email").not().isEmpty()], (req, res) =>
      res.sendStatus(validationResult(req).isEmpty() ? 201 : 400));`);
  expect(routesOf(summaries)).toEqual({ "POST /a": [201, 400] });
  expect(summaries.flatMap(({ gaps }) => gaps)).toEqual([]);
});

test.each([
  ["res.status(204).end()", 204, null],
  ["res.end(() => {})", 200, null],
  ['res.status(400).end("no")', 400, { type: "text" }],
  ['{ res.write("a"); res.end(); }', 200, { type: "text" }],
])("the body of %s", async (code, status, body) => {
  const [route] = await read(`app.get("/a", (req, res) => ${code});`);
  expect(route?.transitions.map(({ output }) => output)).toMatchObject([{ statusCode: { value: status }, body }]);
});

test.each([
  'req.path === "/login"',
  "/login$/.test(req.path)",
  "req.path.match(/^.login/)",
  'req.url.startsWith("/login")',
  'req.originalUrl.startsWith("/api/login")',
])("middleware that tests %s tells the routes apart", async (isOpen) => {
  const code = `const api = express.Router(); app.use("/api", api);
      api.use((req, res, next) => ${isOpen} || req.user ? next() : res.sendStatus(401));
      api.get(["/login", "/me"], (req, res) => res.end());`;
  expect(await routes(code)).toEqual({ "GET /api/login": [200], "GET /api/me": [200, 401] });
});

test("follows methods that are added to every response", async () => {
  const code = `express.response.created = function (row) { this.status(201).json(row) };
    app.get("/a", (req, res) => res.created({})); app.get("/b", (req, res) => res.json({ created: 1 }));`;
  expect(await routes(code)).toEqual({ "GET /a": [201], "GET /b": [200] });
});

test.each([
  ["res.send(404)", 4, [404]],
  ["res.json(201, {})", 4, [201]],
  ["res.json(404)", 4, [200]],
  ["res.send(404)", 5, [200]],
  ['res.sendFile("a", (error) => error && res.sendStatus(404))', 5, [200, 404]],
  ['res.render("a", (error, page) => res.status(201).send(page))', 5, [201]],
])("%s in version %i", async (call, version, statuses) => {
  const files = { "package.json": `{ "dependencies": { "express": "^${version}.0.0" } }` };
  expect(await routes(`app.get("/", (req, res) => ${call})`, files)).toEqual({ "GET /": statuses });
});

test("reads routes that the project's own decorators note", async () => {
  const controller = `import express from "express";
    const Get = (path) => (target, key) => Reflect.defineMetadata("routes", [...(Reflect.getMetadata("routes", target) ?? []), { path, key }], target);
    class Orders { @Get("/orders") list(req, res) { res.end() } helper(req, res) { res.end() } }
    const orders = new Orders(), app = express();
    for (const { path, key } of Reflect.getMetadata("routes", orders)) app.get(path, orders[key]);`;
  expect(await routes("", { "orders.ts": controller })).toEqual({ "GET /orders": [200] });
});

test("a handler that only leaves its router does not hide the route that answers", async () => {
  const code = `const build = (handler) => express.Router().get("/a", handler);
    app.use("/api", build((req, res, next) => next("router")));
    app.use("/api", build((req, res) => res.sendStatus(201)));
    app.get("/b", (req, res, next) => (req.query.old ? next("route") : res.sendStatus(204)));`;
  const summaries = await read(code);
  expect(summaries.filter(({ kind }) => kind === "handler")).toHaveLength(2);
  expect(routesOf(summaries)).toEqual({ "GET /api/a": [201], "GET /b": [204] });
});

test("of a router that is built twice, the one for every request is read", async () => {
  const code = `const list = (req, res) => res.sendStatus(req.headers.key ? 403 : 200);
    function build(forKeys) {
      const router = express.Router();
      if (forKeys) router.use((req, res, next) => (req.headers.key ? next() : next("router")));
      for (const path of ["/a", "/b"]) router.get(path, list);
      return router;
    }
    app.use(build(true), build(false));`;
  expect(await routes(code)).toEqual({ "GET /a": [200, 403], "GET /b": [200, 403] });
});

test("a guard against path traversal can go either way", async () => {
  const code = `const path = require("path");
    app.get("/:name", (req, res) => {
      const file = path.resolve(path.join(__dirname, "../files", req.params.name));
      res.sendStatus(file.startsWith(path.resolve(__dirname, "../files")) ? 200 : 403);
    });`;
  expect(await routes(code)).toEqual({ "GET /{name}": [200, 403] });
});

test("a guard on a user that may come from several places rules out a later test for no user", async () => {
  const code = `const db = require("db");
    app.use(async (req, res, next) => {
      let user;
      if (req.header("key") === process.env.KEY) user = await db.find(1);
      else if (req.session?.id) user = await db.find(2);
      if (user) req.user = user;
      next();
    });
    app.use((req, res, next) => (!req.user || !req.user.may("read") ? res.sendStatus(403) : next()));
    app.get("/a", (req, res) => res.sendStatus(req.user ? 200 : 400));`;
  expect(await routes(code)).toEqual({ "GET /a": [200, 403] });
});

test("a guard can exempt a route by the URL before its query", async () => {
  const code = `app.use((req, res, next) => (req.url.split("?")[0] === "/health" ? next() : res.sendStatus(401)));
    app.get("/health", (req, res) => res.end()); app.get("/a/:id", (req, res) => res.end());`;
  const found = await routes(code);
  expect([found["GET /health"], found["GET /a/{id}"].includes(401)]).toEqual([[200], true]);
});

test("a path may be built from the letters of a name", async () => {
  const code = `const serve = (name) => app.get("/" + name[0].toLowerCase() + name.slice(1), (req, res) => res.end());
    serve("Notes");`;
  expect(await routes(code)).toEqual({ "GET /notes": [200] });
});
