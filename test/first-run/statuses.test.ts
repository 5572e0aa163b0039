// A route must keep every status that it can answer, whatever its helpers seem to give.
import fastapi from "@suss/pack-fastapi";
import sqlalchemy from "@suss/pack-sqlalchemy";
import { readFixture, routesOf } from "@suss/testing";
import { describe, expect, test } from "vitest";
import { app, read } from "../support/read-app.js";

async function expressStatuses(code: string, handler: string) {
  const server = app(`import lib from "lib"; ${code}; app.get("/a", async (req, res) => { ${handler} });`);
  return routesOf(await read({ "app.js": server }))["GET /a"];
}

async function fastapiStatuses(code: string, handler: string) {
  const main = `from fastapi import FastAPI, HTTPException
import lib
app = FastAPI()
${code}
@app.get("/a")
def read():
    ${handler.replaceAll("\n", "\n    ")}
`;
  return routesOf(await readFixture({ packs: [fastapi], files: { "main.py": main } }))["GET /a"];
}

describe("a default", () => {
  test.each([
    ["{ ...defaults, ...lib.stored() }", [200, 400]],
    ["Object.assign({}, defaults, lib.stored())", [200, 400]],
    ["{ ...lib.stored(), ...defaults }", [400]],
    ["{ enabled: false, ...lib.details() }", [400]],
  ])("in %s", async (settings, statuses) => {
    const handler = `const settings = ${settings}; res.sendStatus(settings.enabled ? 200 : 400)`;
    expect(await expressStatuses("const defaults = { enabled: false }", handler)).toEqual(statuses);
  });

  test("may be replaced in Python too", async () => {
    const handler = "if not {**DEFAULTS, **lib.stored()}['enabled']: raise HTTPException(400)";
    expect(await fastapiStatuses("DEFAULTS = {'enabled': False}", handler)).toEqual([200, 400]);
  });

  test("that is a status is kept", async () => {
    const handler = "res.sendStatus({ ...defaults, ...lib.options() }.status)";
    expect(await expressStatuses("const defaults = { status: 202 }", handler)).toEqual([202]);
  });
});

test("text that one listener gathers is not empty in another", async () => {
  const output = `const output = () => new Promise((resolve) => {
    let text = ""; lib.on("close", () => resolve(text)); lib.on("data", (part) => { text += part }) })`;
  expect(await expressStatuses(output, "res.sendStatus((await output()) ? 200 : 404)")).toEqual([200, 404]);
});

test("state that start-up sets may be set again", async () => {
  const code = "let health = { up: false }; function report(up) { health = { up } } report(false)";
  expect(await expressStatuses(code, "res.sendStatus(health.up ? 200 : 503)")).toEqual([200, 503]);
});

test("a generator that never ends lets its caller answer", async () => {
  const code = `def events():
    try:
        while True:
            try: yield lib.take()
            except lib.Empty: yield ""
    finally: lib.close()`;
  expect(await fastapiStatuses(code, "return lib.Stream(events())")).toEqual([200]);
});

test.each(["title", "format"])("a field named %s is no method of text", async (field) => {
  const handler = `if load().${field} != "a": raise HTTPException(404)`;
  expect(await fastapiStatuses("def load(): return next(iter(ROWS))", handler)).toEqual([200, 404]);
});

describe("a handler for one of the project's errors", () => {
  const code = "class Taken(Exception): pass\nservices = {}\ndef add(name, service): services[name] = service";
  const guarding = (call: string) => `try: ${call}\nexcept Taken: raise HTTPException(409)`;

  test("is entered around a call that was not read", async () => {
    expect(await fastapiStatuses(code, guarding("services['users'].create()"))).toEqual([200, 409]);
  });

  test("is not entered around a library's call", async () => {
    expect(await fastapiStatuses(code, guarding("lib.create()"))).toEqual([200]);
  });
});

test("a long helper that seems never to return is given a way to", async () => {
  const checks = Array.from({ length: 9 }, (_, at) => `    if lib.setting(${at}) is None: sys.exit(3)`).join("\n");
  const code = `import sys
def validate():
${checks}
    sys.exit(3)
def export():
    try:
        validate()
        return True
    except Exception: return False`;
  expect(await fastapiStatuses(code, "if not export(): raise HTTPException(500)")).toEqual([200, 500]);
});

test("routes are mounted after a check at start-up that seems certain to fail", async () => {
  const main = `from fastapi import APIRouter, FastAPI
router = APIRouter()
@router.get("/a")
def read(): return {}
def create():
    app = FastAPI()
    try:
        missing = ["users"]
        if missing: raise RuntimeError("tables are missing")
    except Exception: raise
    app.include_router(router, prefix="/api")
    return app
app = create()
`;
  expect(routesOf(await readFixture({ packs: [fastapi], files: { "main.py": main } }))).toEqual({
    "GET /api/a": [200],
  });
});

describe("services that start-up builds", () => {
  const services = `class UserService { find(id) { if (!id) throw Object.assign(new Error(), { status: 404 }) } }
    class MailService {} class TagService {}`;
  const server = `export function serve(services) {
    express().get("/a", (req, res) => res.json(services.users.find(req.query.id))) }`;
  const migrate = `function migrate() { ${"lib.run(1, 2);".repeat(2000)} }`;
  const readStart = (code: string) =>
    read({
      "server.js": `import express from "express"; ${server}`,
      "main.js": `import lib from "lib"; import { serve } from "./server.js"; ${services}; ${migrate}; ${code}`,
    });

  test("are followed after other work has used up its budget", async () => {
    const build = "const build = () => ({ users: new UserService(), mail: new MailService(), tags: new TagService() })";
    const summaries = await readStart(`${build}; function start() { migrate(); serve(build()) } start()`);
    expect(routesOf(summaries)).toEqual({ "GET /a": [200, 404] });
  });

  test("leave a gap when they were not read", async () => {
    const build = "const build = () => ({ users: new UserService() })";
    const summaries = await readStart(`${build}; function start() { migrate(); serve(build()) } start()`);
    expect(summaries.flatMap(({ gaps }) => gaps.map(({ description }) => description))).toEqual([
      "The code behind build.users.find was not found.",
    ]);
  });

  test("come from the default of a parameter", async () => {
    const summaries = await readStart(`const build = () => ({ users: new UserService() });
      export function start(factories = { build }) { serve(factories.build()) }`);
    expect(routesOf(summaries)).toEqual({ "GET /a": [200, 404] });
  });
});

describe("a service is followed", () => {
  const service = "class Users { find() { if (lib.missing()) throw Object.assign(new Error(), { status: 404 }) } }";
  test.each([
    ["once start-up has filled its variable", "let users; export function start() { users = new Users() }", "users"],
    ["from the application's locals", "app.locals.users = new Users()", "req.app.locals.users"],
    [
      "from a registry",
      "const kinds = {}; export function add(name, cls) { kinds[name] = cls } add('users', Users)",
      "new kinds[req.query.kind]()",
    ],
  ])("%s", async (_, code, users) => {
    expect(await expressStatuses(`${service}; ${code}`, `res.json(${users}.find())`)).toEqual([200, 404]);
  });

  test.each([
    ["", "users: Users = app.state.users\nusers.find()"],
    ["from typing import cast", "cast(Users, app.state.users).find()"],
    ["def get_users() -> Users: return app.state.users", "get_users().find()"],
    ["users = None\ndef start():\n    global users\n    users = Users()", "users.find()"],
  ])("in Python: %j %j", async (code, handler) => {
    const users = "class Users:\n    def find(self):\n        if lib.missing(): raise HTTPException(404)";
    expect(await fastapiStatuses(`${users}\n${code}`, handler)).toEqual([200, 404]);
  });
});

describe("a test in a handler is left open", () => {
  test.each([
    ["of a list that a library fills", "const errors = []; lib.check(req.body, errors)", "errors.length > 0"],
    ["of a record that is assigned to", "const all = { on: false }; Object.assign(all, req.body)", "all.on"],
    ["of a record that lodash extends", "const all = { on: false }; _.extend(all, req.body)", "all.on"],
    ["of a path that may climb", "const file = path.join('/data', req.query.name)", "!file.startsWith('/data')"],
    ["of the request's own query", "const url = new URL(req.url, 'http://localhost')", "!url.searchParams.get('q')"],
    [
      "for an item that came before",
      "const seen = new Set(); for (const id of req.body) { if (seen.has(id)) return res.sendStatus(400); seen.add(id) }",
      "false",
    ],
  ])("%s", async (_, before, refused) => {
    const imports = 'import path from "node:path"; import _ from "lodash"';
    expect(await expressStatuses(imports, `${before}; res.sendStatus(${refused} ? 400 : 200)`)).toEqual([200, 400]);
  });

  test.each(["[user] = lib.rows()", "({ user } = lib.session())", "({ current: user } = lib.session())"])(
    "of a variable that %s assigns",
    async (assignment) => {
      const code = `let user = null; export function load() { ${assignment} }`;
      expect(await expressStatuses(code, "res.sendStatus(user ? 200 : 404)")).toEqual([200, 404]);
    },
  );

  test("of a field that Python unpacks into", async () => {
    const code = `class Job:
    def __init__(self): self.running = False
    def start(self):
        self.running, self.since = lib.start()
job = Job()`;
    expect(await fastapiStatuses(code, "if job.running: raise HTTPException(409)")).toEqual([200, 409]);
  });
});

test("middleware lets a request through by its method and path together", async () => {
  const main = `from fastapi import FastAPI, Response
app = FastAPI()
@app.middleware("http")
async def guard(request, call_next):
    if (request.method, request.url.path) in {("POST", "/login")} and request.headers.get("x-tries"):
        return Response(status_code=429)
    return await call_next(request)
@app.post("/login")
def log_in(): return {}
@app.post("/notes")
def add(): return {}
`;
  expect(routesOf(await readFixture({ packs: [fastapi], files: { "main.py": main } }))).toEqual({
    "POST /login": [200, 429],
    "POST /notes": [200],
  });
});

test("a helper that its package exports lazily is followed", async () => {
  const files = {
    "auth/__init__.py": "def __getattr__(name):\n    from .checks import require_user\n    return locals()[name]",
    "auth/checks.py":
      "from fastapi import HTTPException\ndef require_user(key: str = ''):\n    if not key: raise HTTPException(401)",
    "main.py": `from fastapi import Depends, FastAPI
from auth import require_user
@FastAPI().get("/a", dependencies=[Depends(require_user)])
def read(): return {}`,
  };
  expect(routesOf(await readFixture({ packs: [fastapi], files }))).toEqual({ "GET /a": [200, 401] });
});

test("an except clause catches the classes that are spread into it", async () => {
  const handler = "try: check()\nexcept (KeyError, *OTHERS): raise HTTPException(409)";
  const code = "class Taken(Exception): pass\nOTHERS = (Taken,)\ndef check():\n    if lib.taken(): raise Taken()";
  expect(await fastapiStatuses(code, handler)).toEqual([200, 409]);
});

test.each(["Users.find = find", "setattr(Users, 'find', find)"])(
  "an instance has the method that %s adds",
  async (added) => {
    const code = `class Users: pass\ndef find(self):\n    if lib.missing(): raise HTTPException(404)\n${added}`;
    expect(await fastapiStatuses(code, "Users().find()")).toEqual([200, 404]);
  },
);

test("int() of one of several statuses is one of them", async () => {
  const handler = `raise HTTPException(int({"a": "403"}.get(lib.kind()) or 401))`;
  expect(await fastapiStatuses("", handler)).toEqual([401, 403]);
});

test.each([
  ["setTimeout(find, 1)", [200]],
  ['queue.on("done", async () => find())', [200]],
  ['queue.on("done", (failed) => failed && res.sendStatus(502))', [200, 502]],
  ["queue.transaction(find)", [200, 404]],
])("what a callback throws reaches the route only if its caller waits: %s", async (start, statuses) => {
  const code = app(`const queue = require("queue");
    function find() { if (!queue.first()) throw { status: 404 }; }
    app.get("/", (req, res) => { ${start}; res.end(); });`);
  expect(routesOf(await read({ "app.ts": code }))).toEqual({ "GET /": statuses });
});

test.each([
  ["lib.InvalidToken()", [200, 500]],
  ["lib.RateLimitExceeded()", [200, 418, 500]],
])("whether %s of an unknown library is one of the framework's errors", async (error, expected) => {
  const handlers = `from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
@app.exception_handler(Exception)
def failed(request, error): return Response(status_code=418 if isinstance(error, RequestValidationError) else 500)`;
  expect(await fastapiStatuses(handlers, `if lib.flag: raise ${error}`)).toEqual(expected);
});

test("a table that set-up may have emptied holds what other code puts in it", async () => {
  const code = `class Plugins:
    running = {}
    def stop(self): self.running = {}
    def start(self, key):
        self.running[key] = lib.load(key)
plugins = Plugins()
if lib.restart: plugins.stop()`;
  expect(await fastapiStatuses(code, 'if not plugins.running.get("a"): raise HTTPException(404)')).toEqual([200, 404]);
});

describe("an error keeps its status", () => {
  const refusal = `class Refusal extends Error {
    constructor(message, status) { super(); this.status = typeof message === "string" ? status : message.status; }
  }`;

  test.each([
    ["a message that built-ins make", "new Refusal(req.query.a.toUpperCase() + req.query.b, 422)", "", [422]],
    ["a logger that is shown it", "new Error()", 'lib.log.verbose("failed", error);', [500]],
  ])("with %s", async (_, error, use, expected) => {
    const handler = `const error = ${error}; ${use} res.sendStatus(error.status || 500);`;
    const summaries = await read({
      "app.js": app(`import lib from "lib"; ${refusal} app.get("/", (req, res) => { ${handler} });`),
    });
    expect([routesOf(summaries)["GET /"], summaries.flatMap(({ gaps }) => gaps)]).toEqual([expected, []]);
  });
});

test.each([
  ["found[id] = 1", "found[wanted]"],
  ["isFound = true", "isFound"],
])("a callback that is past the limit on steps may run %s", async (change, asked) => {
  const busy = Array.from({ length: 400 }, (_, at) => `lib.note(${at});`).join(" ");
  const code = `function search(ids, wanted) {
      const found = {}; let isFound = false;
      ${busy}
      ids.forEach((id) => { ${change}; });
      return ${asked};
    }`;
  const handler = "res.sendStatus(search(req.query.ids, req.query.id) ? 200 : 404);";
  expect(await expressStatuses(code, handler)).toEqual([200, 404]);
});

describe("a check of the configuration", () => {
  const SETTINGS = `
from fastapi.responses import JSONResponse
class Settings:
    def __init__(self): self.text = lib.env("ORIGINS")
    @property
    def origins(self):
        found = []
        for origin in self.text.split(","):
            if origin == "*": raise ValueError("no wildcard")
            found.append(origin)
        return found
settings = Settings()
def with_origin(response, origin):
    if origin in settings.origins: response.headers["origin"] = origin
    return response
`;
  const REFUSES = "if lib.missing(): raise HTTPException(404)";

  test("in the helper of an error handler adds no 500", async () => {
    const code = `${SETTINGS}
@app.exception_handler(HTTPException)
def refused(request, error):
    return with_origin(JSONResponse({}, status_code=error.status_code), request.headers.get("origin"))
`;
    expect(await fastapiStatuses(code, REFUSES)).toEqual([200, 404]);
  });

  test("in middleware adds no 500", async () => {
    const code = `${SETTINGS}
@app.middleware("http")
async def same_site(request, call_next):
    if request.headers.get("origin") not in settings.origins: return JSONResponse({}, status_code=403)
    return await call_next(request)
`;
    expect(await fastapiStatuses(code, REFUSES)).toEqual([200, 403, 404]);
  });
});

test("an error that middleware passes on from several places is answered once", async () => {
  const middleware = (name: string) => `
@app.middleware("http")
async def ${name}(request, call_next):
    if request.headers.get("${name}-a"): return await call_next(request)
    if request.headers.get("${name}-b"): return await call_next(request)
    try:
        return await call_next(request)
    except Exception:
        raise
`;
  const main = `from fastapi import FastAPI
app = FastAPI()
${["first", "second", "third", "fourth"].map(middleware).join("")}
@app.get("/a")
def read(broken: bool):
    if broken: raise ValueError()
`;
  const summaries = await readFixture({ packs: [fastapi], files: { "main.py": main } });
  const failures = summaries
    .flatMap(({ kind, transitions }) => (kind === "handler" ? transitions : []))
    .filter(({ output }) => JSON.stringify(output).includes('"value":500'));
  expect(failures).toHaveLength(1);
});

test.each(["row.is_deleted", "not row.owner", "row.owner != other.owner"])(
  "%s may hold or not, where a declared_attr describes the column",
  async (guard) => {
    const main = `from fastapi import FastAPI, HTTPException
from sqlalchemy import Boolean, Column
from sqlalchemy.orm import DeclarativeBase, Session, declared_attr
import lib
class Base(DeclarativeBase): pass
class Removable:
    @declared_attr
    def is_deleted(cls): return Column(Boolean)
    @declared_attr
    def owner(cls): return lib.link("User")
class Note(Base, Removable):
    __tablename__ = "notes"
app = FastAPI()
@app.get("/a")
def read():
    row, other = Session().get(Note, 1), Session().get(Note, 2)
    if ${guard}: raise HTTPException(409)
`;
    const summaries = await readFixture({ packs: [fastapi, sqlalchemy], files: { "main.py": main } });
    expect(routesOf(summaries)).toEqual({ "GET /a": [200, 409] });
  },
);

test("two values with many alternatives each are compared as one test", async () => {
  const anyOf = (holder: string) => Array.from({ length: 30 }, (_, at) => `${holder}.k${at}`).join(" || ");
  const [route] = await read({
    "app.ts": app(`app.get("/a", (req, res) => {
      const [asked, owned] = [${anyOf("req.query")}, ${anyOf("req.user")}];
      if (asked === owned) res.sendStatus(200); else res.sendStatus(403);
    });`),
  });
  const quoted = { type: "opaque", sourceText: "asked === owned" };
  expect(route.transitions.map(({ conditions }) => conditions)).toMatchObject([[quoted], [{ operand: quoted }]]);
});

test("an error keeps its status when its constructor is a function that an object holds", async () => {
  const code = "const errors = { NotFound: function (id) { this.status = 404; this.message = id } }";
  const handler = `try { if (!lib.has()) throw new errors.NotFound(1); res.json({}) } catch (error) { res.sendStatus(error.status) }`;
  expect(await expressStatuses(code, handler)).toEqual([200, 404]);
});

test("a flag is unknown on a result that was given to a call which is too long to follow", async () => {
  const chores = Array.from({ length: 16 }, (_, n) => `if (lib.step(${n})) console.log("step", ${n});`).join("\n");
  const code = `function save(result) { ${chores} if (lib.store()) result.success = true }`;
  const handler = "const result = { success: false }; save(result); res.sendStatus(result.success ? 201 : 422)";
  expect(await expressStatuses(code, handler)).toEqual([201, 422]);
});

describe("a handler that answers in a callback", () => {
  const STEPS = Array.from({ length: 14 }, (_, at) => at);
  const CHAIN = STEPS.map(
    (at) =>
      `function step${at}(id, done) { step${at + 1}(id, (error, row) => (error ? done(error) : done(null, row))); }`,
  );
  const HANDLER = "step0(req.query.id, (error, row) => (error ? res.sendStatus(502) : res.json(row)));";

  test.each([
    ["is too deep to follow", `${CHAIN.join("")} function step14(id, done) { lib.find(id, done); }`],
    ["is made by a library", "const step0 = lib.callbackify(async (id) => lib.find(id))"],
  ])("keeps its statuses when the helper %s", async (_, code) => {
    expect(await expressStatuses(code, HANDLER)).toEqual([200, 502]);
  });

  test("has no status that a helper rules out", async () => {
    expect(await expressStatuses("function step0(id, done) { done(null, {}); }", HANDLER)).toEqual([200]);
  });
});

describe("a library's wrapper around a helper", () => {
  test("may put its result in an envelope", async () => {
    const code = "const save = lib.action(async () => ({ note: 1 }))";
    expect(await expressStatuses(code, "res.sendStatus((await save()).data?.note ? 200 : 500);")).toEqual([200, 500]);
  });

  test("may make the response, which leaves a gap", async () => {
    const route = `import lib from "lib";
      const consume = lib.handleCallback(async (message) => { lib.store(message); });
      export const POST = (request) => consume(request);`;
    const [handler] = await read({ "app/a/route.ts": route });
    expect(handler.gaps).toContainEqual(expect.objectContaining({ type: "unreadOutcome" }));
    expect(routesOf([handler])["POST /a"]).not.toContain(500);
  });
});

test("a method of an unknown that is handed on gives an unknown", async () => {
  const handler = "if asyncio.run(asyncio.to_thread(stores.get, 1)) is None: raise HTTPException(404)";
  expect(await fastapiStatuses("import asyncio, copy\nstores = copy.deepcopy(next(lib.stores()))", handler)).toEqual([
    200, 404,
  ]);
});

test("a call through a proxy may raise the error that its handler expects", async () => {
  const proxy = `class Missing(Exception): pass
class Proxy:
    def __getattr__(self, name): return getattr(object.__getattribute__(self, "target"), name)
services = Proxy()`;
  const handler = "try: services.find(1)\nexcept Missing: raise HTTPException(404)";
  expect(await fastapiStatuses(proxy, handler)).toEqual([200, 404]);
});

test.each(["os.path.splitext(lib.name())", "filter(None, lib.rows())"])("%s is not None", async (code) => {
  expect(await fastapiStatuses("import os", `if ${code} is None: raise HTTPException(400)`)).toContain(200);
});

test("an error that only wraps that of a call which might fail reaches no error handler", async () => {
  const statuses = async (error) => {
    const server = app(`import lib from "lib";
      app.get("/a", async (req, res, next) => { try { res.json(await lib.load()); } catch (e) { next(${error}); } });
      app.use((e, req, res, next) => res.sendStatus(e.message.startsWith("Only") ? 400 : 500));`);
    return routesOf(await read({ "app.js": server }))["GET /a"];
  };
  expect(await statuses("e instanceof Error ? e : new Error(String(e))")).toEqual([200]);
  expect(await statuses('new Error("Failed")')).toEqual([200, 500]);
});
