import { definePack } from "@suss/extractor";
import express from "@suss/pack-express";
import fastapi from "@suss/pack-fastapi";
import pg from "@suss/pack-pg";
import { readFixture, routesOf } from "@suss/testing";
import { describe, expect, test } from "vitest";

const APP = 'import express from "express"; const app = express();';
const read = (code: string, files = {}) =>
  readFixture({ packs: [express, pg], files: { "app.js": APP + code, ...files } });

/** Statements that decide nothing, and make a function too costly to follow for its own sake. */
const BUSY = Array.from({ length: 30 }, (_, n) => `if (a.f${n}) log(a.f${n}, "line ${n}");`).join("\n");

describe("middleware that routes share", () => {
  const AUTH = `const seen = [];
    app.use((req, res, next) => { if (!req.headers.token) return res.sendStatus(401); req.user = { role: "guest" }; req.notes = []; next(); });`;
  const ROUTES = [
    'app.get("/a", (req, res) => { req.user.role = "admin"; req.notes.push(1); log(req.body); res.sendStatus(req.query.x ? 200 : 400); });',
    'app.get("/b", (req, res) => res.sendStatus(req.user.role === "admin" || req.notes.length || !req.headers.token ? 500 : 204));',
  ];

  test("leaves each route what it set and tested, and nothing of another route's", async () => {
    expect(routesOf(await read(AUTH + ROUTES.join("\n")))).toEqual({ "GET /a": [200, 400, 401], "GET /b": [204, 401] });
  });

  test("gives a route the same summary whichever route ran it first", async () => {
    const behaviourOfB = async (routes: string[]) => {
      const b = (await read(AUTH + routes.join(""))).find(
        ({ identity }) => identity.boundaryBinding?.semantics.path === "/b",
      );
      return [b?.transitions, b?.inputReads, b?.gaps];
    };
    expect(await behaviourOfB(ROUTES)).toEqual(await behaviourOfB(ROUTES.slice(1)));
  });
});

describe("middleware that each route lists", () => {
  const GUARDS = {
    "guards.js": `export const allow = (status) => (req, res, next) => (req.query.no ? res.sendStatus(status) : next());
      export const hide = (req, res, next) => (req.path === "/secret" ? res.sendStatus(404) : next());
      export const owner = (req, res, next) => (req.params.id && !mine(req.params.id) ? res.sendStatus(403) : next());`,
  };
  const routes = async (code: string) =>
    routesOf(
      await read(
        `import { allow, hide, owner } from "./guards.js"; const ok = (req, res) => res.end(); ${code}`,
        GUARDS,
      ),
    );

  test("is told apart by what its factory was given", async () => {
    expect(
      await routes('app.get("/a", allow(401), ok); app.get("/b", allow(403), ok); app.get("/c", allow(401), ok);'),
    ).toEqual({
      "GET /a": [200, 401],
      "GET /b": [200, 403],
      "GET /c": [200, 401],
    });
  });

  test("sees each route's own path below its router, and its own parameters", async () => {
    const code = `const inner = express.Router(); inner.get("/secret", hide, ok); inner.get("/open", hide, ok);
      app.get("/v1/secret", hide, ok); app.use("/v2", inner); app.get("/notes", owner, ok); app.get("/notes/:id", owner, ok);`;
    expect(await routes(code)).toEqual({
      "GET /v1/secret": [200],
      "GET /v2/secret": [404],
      "GET /v2/open": [200],
      "GET /notes": [200],
      "GET /notes/{id}": [200, 403],
    });
  });
});

test("a helper that logs the request is still followed when it refuses it", async () => {
  const code = `function logAccess(req) { ${BUSY.replaceAll("a.", "req.")} if (!req.user) throw { status: 401 }; }
    app.get("/", (req, res) => { logAccess(req); res.end(); });`;
  expect(routesOf(await read(code))).toEqual({ "GET /": [200, 401] });
});

test.each(["throw new Error(problems.join())", "process.exit(1)"])(
  "a factory whose check of its settings may %s still mounts its routes",
  async (stop) => {
    const code = `const notes = express.Router(); notes.get("/", (req, res) => res.end());
      export function createApp(settings) {
        const problems = [];
        if (!settings.secret) problems.push("no secret");
        if (problems.length > 0) ${stop};
        return app.use("/notes", notes);
      }`;
    expect(routesOf(await read(code))).toEqual({ "GET /notes": [200] });
  },
);

test("an error mapper is read however much of the handler's budget is left", async () => {
  const work = Array.from(
    { length: 16 },
    (_, at) => `function work${at}(a) { ${BUSY} if (a.bad) throw { status: 409 }; }`,
  );
  const code = `${work.join("\n")}
    function statusOf({ error }) { /* ${"x".repeat(1500)} */ return error.status ?? 500; }
    const fail = (res, error) => res.sendStatus(statusOf({ error }));
    app.get("/", (req, res) => {
      try { ${work.map((_, at) => `work${at}({ ...req.body });`).join("")} res.end(); } catch (error) { return fail(res, error); }
    });`;
  expect(routesOf(await read(code))["GET /"]).toEqual(expect.arrayContaining([200, 409]));
});

test("set-up code that calls itself without registering anything is given up, and the routes after it are read", async () => {
  const code = `function think(agent, depth) { agent.use(depth); ${"if (ask()) think(agent, depth + 1);".repeat(4)} }
    function start() { think({ use() {} }, 0); app.get("/", (req, res) => res.end()); }
    start();`;
  expect(routesOf(await read(code))).toEqual({ "GET /": [200] });
});

describe("a costly helper", () => {
  const statuses = async (helpers: string, body: string) =>
    routesOf(await read(`${helpers}\napp.get("/", async (req, res) => { ${body} });`))["GET /"];

  test.each<[string, string, string, number[]]>([
    [
      "throws below it",
      `function check(a) { ${BUSY} if (a.bad) throw { status: 409 }; }\nfunction run(a) { ${BUSY} check(a); }`,
      "run(req.body); res.end();",
      [200, 409],
    ],
    [
      "throws only for other arguments",
      `function run(a, strict) { ${BUSY} if (strict) throw { status: 409 }; }`,
      "run(req.body, false); res.end();",
      [200],
    ],
    [
      "returns a status",
      `function run(a) { ${BUSY} return a.bad ? { ok: false, status: 410 } : { ok: true }; }`,
      "const r = run(req.body); res.sendStatus(r.ok ? 200 : r.status);",
      [200, 410],
    ],
    [
      "hands back the status that it is given",
      `function run(a, status) { ${BUSY} return { status }; }`,
      "res.sendStatus(run(req.body, 418).status);",
      [418],
    ],
    [
      "fills a list",
      `function run(a, problems) { ${BUSY} if (a.bad) problems.push(a); }`,
      "const problems = []; run(req.body, problems); res.sendStatus(problems.length ? 422 : 200);",
      [200, 422],
    ],
    [
      "sets a field of its receiver",
      `class Item { constructor() { this.version = null; } load(a) { ${BUSY} this.version = a.version; } }`,
      "const item = new Item(); item.load(req.body); res.sendStatus(item.version ? 200 : 400);",
      [200, 400],
    ],
  ])("counts when it %s", async (_, helpers, body, expected) => {
    expect(await statuses(helpers, body)).toEqual(expected);
  });

  test("that decides nothing still lends the route its queries, and leaves no gap", async () => {
    const summaries = await read(`import pg from "pg"; const pool = new pg.Pool();
      async function save(a) { ${BUSY} await pool.query("insert into visits (path) values ($1)", [a.path]); }
      async function track(a) { ${BUSY} await save(a); }
      app.get("/", async (req, res) => { await track(req.query); res.end(); });`);
    const route = summaries.find(({ kind }) => kind === "handler");
    const tables = route?.transitions[0]?.effects.flatMap((effect) => effect.binding?.semantics.container ?? []);
    expect([tables, route?.gaps]).toEqual([["visits"], []]);
  });
});

test("errors that differ only in their message keep their statuses and messages", async () => {
  const checks = Array.from(
    { length: 12 },
    (_, n) => `if (req.body.f${n}) throw new Refusal(${n % 2 ? 400 : 403}, "m${n}");`,
  );
  const summaries =
    await read(`class Refusal extends Error { constructor(status, message) { super(message); this.status = status; } }
    app.use((req, res, next) => { ${checks.join("\n")} next(); });
    app.get("/", (req, res) => res.end());
    app.use((error, req, res, next) => res.status(error.status).json({ message: error.message }));`);
  const [forbidden] =
    summaries
      .find(({ kind }) => kind === "handler")
      ?.transitions.filter(({ output }) => output.statusCode.value === 403) ?? [];
  expect(routesOf(summaries)).toEqual({ "GET /": [200, 400, 403] });
  expect(forbidden.output.body.properties.message.variants.map(({ value }) => value)).toEqual([
    "m0",
    "m2",
    "m4",
    "m6",
    "m8",
    "m10",
  ]);
});

test("a client that is kept on the global object is one client", async () => {
  const summaries = await read(`import pg from "pg"; const pool = globalThis.pool ?? new pg.Pool();
    app.get("/", async (req, res) => { await pool.query("select id from orders"); res.end(); });`);
  const [query] =
    summaries
      .find(({ kind }) => kind === "handler")
      ?.transitions[0]?.effects.filter(({ type }) => type === "interaction") ?? [];
  expect([query?.binding.semantics.container, query?.preconditions]).toEqual(["orders", undefined]);
});

test.each([
  ["after it has passed the request on", "response = await call_next(request)\n    count(request.url.path.split('/'))"],
  ["from a place that is not known", "count(request.url.path[offset():])\n    response = await call_next(request)"],
])("middleware that takes the path apart %s runs once for all routes", async (_when, body) => {
  let runs = 0;
  const probe = definePack({
    name: "probe",
    language: "python",
    rows: [{ type: "call", on: "probe.count", run: (_call, context) => context.literal(++runs) }],
  });
  const main = `from fastapi import FastAPI
from probe import count, offset
app = FastAPI()
@app.middleware("http")
async def measure(request, call_next):
    ${body}
    return response
for name in ["a", "b", "c"]:
    app.get("/" + name)(lambda: 1)`;
  const summaries = await readFixture({ packs: [fastapi, probe], files: { "main.py": main } });
  expect([Object.keys(routesOf(summaries)).length, runs]).toEqual([3, 1]);
});

test("a dependency with no source is placed at each route that names it", async () => {
  const code = `from fastapi import Depends, FastAPI
from fastapi.security import OAuth2PasswordBearer
app = FastAPI()
scheme = OAuth2PasswordBearer("token")
@app.get("/a")
def a(token=Depends(scheme)): pass
@app.get("/b")
def b(token=Depends(scheme)): pass`;
  const routes = await readFixture({ packs: [fastapi], files: { "main.py": code } });
  const refusals = routes.flatMap(({ transitions }) => transitions.filter(({ id }) => id.includes(":401:")));
  expect(refusals.map(({ location }) => location.start)).toEqual([6, 8]);
});
