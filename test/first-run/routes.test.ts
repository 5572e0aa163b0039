// Habits of real applications that must not hide a route.
import { checkAll } from "@suss/checker";
import fastapi from "@suss/pack-fastapi";
import flask from "@suss/pack-flask";
import koa from "@suss/pack-koa";
import { readFixture, routesOf } from "@suss/testing";
import { describe, expect, test } from "vitest";
import { app, read } from "../support/read-app.js";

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

test("a Flask application keeps the prefix at which FastAPI mounts it", async () => {
  const main = `from fastapi import FastAPI
from fastapi.middleware.wsgi import WSGIMiddleware
from flask import Flask
legacy = Flask(__name__)
@legacy.get("/users")
def users(): return []
FastAPI().mount("/v1", WSGIMiddleware(legacy))
`;
  const summaries = await readFixture({ packs: [fastapi, flask], files: { "main.py": main } });
  expect(routesOf(summaries)).toEqual({ "GET /v1/users": [200] });
});

test("Koa's routers keep their prefix when they are composed", async () => {
  const server = `import Koa from "koa"; import Router from "@koa/router"; import compose from "koa-compose";
    const users = new Router().get("/users", (context) => { context.body = [] });
    new Koa().use(new Router().use("/api", compose([users.routes()])).routes());`;
  expect(routesOf(await readFixture({ packs: [koa], files: { "app.ts": server } }))).toEqual({
    "GET /api/users": [200],
  });
});

test("a decorator that sets its class's prefix, and one that registers its own wrapper, leave the route at its handler", async () => {
  const main = `from flask import Flask, abort, request
app = Flask(__name__)
def group(path):
    def decorate(cls):
        cls.path = path
        cls().add_routes()
    return decorate
class Group:
    path = ""
    def route(self, rule):
        def decorate(view):
            def guarded():
                if not request.args.get("key"): abort(401)
                return view()
            app.route(self.path + rule)(guarded)
            return view
        return decorate
@group("/users")
class Users(Group):
    def add_routes(self):
        @self.route("/me")
        def me(): return {}
`;
  const summaries = await readFixture({ packs: [flask], files: { "main.py": main } });
  expect(routesOf(summaries)).toEqual({ "GET /users/me": [200, 401] });
  expect(summaries.find(({ kind }) => kind === "handler")?.identity.name).toMatch(/me$/);
});

test("routes are named by lodash", async () => {
  const server = app(`import _ from "lodash";
    const actions = { saveAll: (req, res) => res.json({}), saveAllOptions: { raw: true } };
    for (const key of _.keys(actions)) if (_.isFunction(actions[key])) app.post("/" + _.kebabCase(key), actions[key]);`);
  expect(routesOf(await read({ "app.ts": server }))).toEqual({ "POST /save-all": [200] });
});

test("lodash joins a base and a path as the built-in methods do", async () => {
  const server = app(`import _ from "lodash";
    const given = "/Shop", base = _.endsWith(given, "/") ? given : given + "/";
    for (const path of _.map(["a", "b"], (name) => _.toLower(base) + name)) app.get(path, (req, res) => res.json({}));`);
  expect(routesOf(await read({ "app.ts": server }))).toEqual({ "GET /shop/a": [200], "GET /shop/b": [200] });
});

test("a router that one read sees mounted and another does not is one router", async () => {
  const notes = `import { Router } from "express"; export const notes = Router(); notes.get("/all", (req, res) => res.json([]));`;
  const shared = await read({ "notes.ts": notes });
  const server = await read({
    "notes.ts": notes,
    "app.ts": app(`import { notes } from "./notes"; app.use("/notes", notes);`),
  });
  expect(routesOf(shared)).toEqual({ "GET /all": [200] });
  expect(checkAll([...shared, ...server]).unmatched.providers.map(({ key }) => key)).toEqual(["GET /notes/all"]);
});

test("a router that is loaded on its first request is mounted", async () => {
  const files = {
    "app.js": `const app = require("express")();
      const lazily = (path) => (req, res, next) => { const router = require(path); return router(req, res, next); };
      app.use("/notes", lazily("./notes"));`,
    "notes.js": 'module.exports = require("express").Router().get("/:id", (req, res) => res.json({}));',
  };
  expect(routesOf(await read(files))).toEqual({ "GET /notes/{id}": [200] });
});

test.each([
  ["import(path).then((module) => module.default)", "export default"],
  ["require(path)", "module.exports ="],
])("a router that middleware loads once with %s is mounted", async (load, exported) => {
  const files = {
    "app.js": `const app = require("express")();
      function lazily(path) {
        let router = null;
        return async (req, res, next) => {
          if (router) return router(req, res, next);
          try {
            console.log("The first request has come for the routes of " + path + ", which are loaded now.");
            router = await ${load};
            return router(req, res, next);
          } catch (error) {
            return next(error);
          }
        };
      }
      app.use("/notes", lazily("./notes.js"));`,
    "notes.js": `${exported} require("express").Router().get("/:id", (req, res) => res.json({}));`,
  };
  expect(routesOf(await read(files))).toEqual({ "GET /notes/{id}": [200] });
});

test.each([
  'const lazily = (load) => async (q, r, next) => { const all = await load(); all.default(q, r, next); }; app.use("/notes", lazily(() => import("./notes.js")));',
  'import notes from "./notes.js"; const gated = (router) => (q, r, next) => (isOn() ? router(q, r, next) : next()); app.use("/notes", gated(notes));',
])("a router behind %s is mounted", async (code) => {
  const notes = 'import { Router } from "express"; export default Router().get("/:id", (req, res) => res.json({}));';
  expect(routesOf(await read({ "app.js": app(code), "notes.js": notes }))).toEqual({ "GET /notes/{id}": [200] });
});

test("a base class's method for a verb that nothing calls is no route", async () => {
  const server = app(`
    class Controller {
      router = express.Router();
      get(path, handler) { this.router.get(path, (req, res) => handler(req, res)) }
      put(path, handler) { this.router.put(path, (req, res) => handler(req, res)) }
    }
    class Notes extends Controller { constructor() { super(); this.get("/notes", (req, res) => res.json([])) } }
    app.use(new Notes().router);`);
  expect(routesOf(await read({ "app.ts": server }))).toEqual({ "GET /notes": [200] });
});
