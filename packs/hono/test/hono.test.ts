import fetch from "@suss/pack-fetch";
import hono from "@suss/pack-hono";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";

const routes = async (code: string) =>
  routesOf(
    await readFixture({
      packs: [hono],
      files: { "app.ts": `import { Hono } from "hono"; const app = new Hono();\n${code}` },
    }),
  );

test("reads `on`, patterns and handlers made by a factory", async () => {
  const code = `import { createFactory } from "hono/factory";
    app.on(["PUT", "PATCH"], "/a/:id{[0-9]+}", ...createFactory().createHandlers((c) => c.body(null, 204)));`;
  expect(await routes(code)).toEqual({ "PUT /a/{id}": [204], "PATCH /a/{id}": [204] });
});

test("library middleware throws into onError", async () => {
  const code = `import { jwt } from "hono/jwt"; app.use("/a/*", jwt({ secret: "s" }));
    app.get("/a", (c) => c.text("")); app.get("/b", (c) => c.text(""));
    app.onError((error, c) => c.json({}, error.status === 401 ? 403 : 500));`;
  expect(await routes(code)).toEqual({ "GET /a": [200, 403], "GET /b": [200] });
});

test("a variable that middleware has set is known to the handler", async () => {
  const code = `app.use(async (c, next) => { c.set("user", { id: 1 }); await next(); });
    app.get("/a", (c) => (c.get("user") ? c.text("") : c.text("", 401)));`;
  expect(await routes(code)).toEqual({ "GET /a": [200] });
});

test("what has no path of its own covers all below the base path, and the innermost onError answers", async () => {
  const code = `const api = new Hono().basePath("/v1"); const fail = () => { throw new Error() };
    api.use((c, next) => c.req.path === "/v1/open" || c.req.header("key") ? next() : c.text("", 401));
    api.get("/open", fail).get("/shut", fail).onError((error, c) => c.text("", 503));
    app.route("/", api).get("/outer", fail).onError((error, c) => c.text("", 502));`;
  expect(await routes(code)).toEqual({ "GET /v1/open": [503], "GET /v1/shut": [401, 503], "GET /outer": [502] });
});

test("a subclass of HTTPException gives its response", async () => {
  const code = `import { HTTPException } from "hono/http-exception"; class Gone extends HTTPException { constructor() { super(410) } }
    app.get("/", () => { throw new Gone() }).onError((error, c) => error.code ? c.text("", 409) : error.getResponse());`;
  expect(await routes(code)).toEqual({ "GET /": [410] });
});

test.each([
  ["every(user, admin)", [200, 401, 403]],
  ["some(admin, user)", [200, 401]],
  ['except("/a", user)', [200]],
  ['except("/b", user)', [200, 401]],
  ["bodyLimit({ maxSize: 1 })", [200]],
  ["timeout(1, new HTTPException(408))", [200, 408]],
])("%s", async (middleware, statuses) => {
  const code = `import { every, except, some } from "hono/combine"; import { HTTPException } from "hono/http-exception";
    import { bodyLimit } from "hono/body-limit"; import { timeout } from "hono/timeout";
    const needs = (status) => async (c, next) => { if (!c.req.header("x-" + status)) throw new HTTPException(status); await next() };
    const user = needs(401), admin = needs(403); app.get("/a", ${middleware}, (c) => c.text(""));`;
  expect(await routes(code)).toEqual({ "GET /a": statuses });
});

test("answers with an assigned `c.res`, and with the application's own `notFound`", async () => {
  const code = `app.use(async (c, next) => { if (c.req.header("x-key")) await next(); else c.res = c.json({}, 401) });
    app.get("/a", (c) => (c.req.query("id") ? c.json({}) : c.notFound()));
    app.notFound((c) => c.json({}, 410));`;
  expect(await routes(code)).toEqual({ "GET /a": [200, 401, 410] });
});

test("says that a mounted application was not read", async () => {
  const code = `import { Hono } from "hono"; import other from "other";
    new Hono().get("/a", (c) => c.json({})).mount("/old", other.fetch);`;
  const [route] = await readFixture({ packs: [hono], files: { "app.ts": code } });
  expect(route?.metadata?.http).toMatchObject({ routesUnread: ["/old/*"] });
});

test("keeps the routes of an application that is built on first use", async () => {
  const files = {
    "build.ts": `import { Hono } from "hono";
      export function build() { const app = new Hono(); app.get("/a", (c) => c.json({})); return app }`,
    "instance.ts": `import { build } from "./build"; let app = null;
      export function getApp() { if (!app) app = build(); return app }`,
    "serve.ts": `import { getApp } from "./instance"; export function serve(request) { return getApp().fetch(request) }`,
  };
  expect(routesOf(await readFixture({ packs: [hono], files }))).toEqual({ "GET /a": [200] });
});

test("a library that is given the code which answers is taken to give back its response", async () => {
  const code = `import tracer from "tracer";
    app.use((c, next) => tracer.inScope(async () => { if (!c.req.header("key")) return c.text("", 401); return next() }));
    app.post("/a", (c) => tracer.inSpan("a", async (span) => c.json({}, 201)));`;
  expect(await routes(code)).toEqual({ "POST /a": [201, 401] });
});

test("a response that is copied keeps its status", async () => {
  const code = `const find = (c) => (load() ? c.json({}, 201) : c.json({}, 404));
    app.get("/copy", (c) => { const made = find(c); return new Response(made.body, made); });
    app.get("/test", (c) => { const made = find(c); return made.status === 201 ? c.body(null, 204) : made.clone(); });`;
  const summaries = await readFixture({
    packs: [hono, fetch],
    files: { "app.ts": `import { Hono } from "hono"; const app = new Hono();\n${code}` },
  });
  expect(routesOf(summaries)).toEqual({ "GET /copy": [201, 404], "GET /test": [204, 404] });
});

test("wrapTime gives what its promise does", async () => {
  const code = `import { wrapTime } from "hono/timing";
    app.get("/", async (c) => c.body(null, (await wrapTime(c, "find", find())) ? 200 : 404));`;
  expect(await routes(code)).toEqual({ "GET /": [200, 404] });
});

test("a subclass of HTTPException has the message of its base", async () => {
  const code = `import { Hono } from "hono"; import { HTTPException } from "hono/http-exception";
    class Gone extends HTTPException { constructor(message) { super(410, { message }) } }
    new Hono().get("/", () => { throw new Gone("gone") }).onError(({ message }, c) => c.json({ message }, 410));`;
  const [route] = await readFixture({ packs: [hono], files: { "app.ts": code } });
  expect(route?.transitions.map(({ output }) => output.body.properties.message)).toEqual([{ type: "unknown" }]);
});

test("a limit refuses the body of a POST", async () => {
  const code = `import { bodyLimit } from "hono/body-limit"; const show = (c) => c.text("");
    app.post("/a", bodyLimit({ maxSize: 1 }), show).post("/b", bodyLimit({ onError: (c) => c.text("", 400) }), show);`;
  expect(await routes(code)).toEqual({ "POST /a": [200, 413], "POST /b": [200, 400] });
});

test.each(["npm:hono@4", "jsr:@hono/hono@^4.9", "@hono/hono"])("is found as %s", async (specifier) => {
  const code = `import { Hono } from "${specifier}"; new Hono().get("/a", (c) => c.text(""));`;
  expect(routesOf(await readFixture({ packs: [hono], files: { "main.ts": code } }))).toEqual({ "GET /a": [200] });
});

test("a factory's `initApp` sets up each application", async () => {
  const code = `import { createFactory } from "hono/factory";
    const factory = createFactory({ initApp: (made) => made.use((c, next) => (c.get("user") ? next() : c.body(null, 401))) });
    app.route("/a", factory.createApp().get("/", (c) => c.text("")));`;
  expect(await routes(code)).toEqual({ "GET /a": [200, 401] });
});

test.each([
  "return result.match((note) => c.json(note), (error) => c.json(error, 404))",
  "return match(result).with(null, () => c.json({}, 404)).otherwise((note) => c.json(note))",
])("a library may call any of the functions in %s", async (body) => {
  const code = `import { match, result } from "lib"; app.get("/a", (c) => { ${body} });`;
  expect(await routes(code)).toEqual({ "GET /a": [200, 404] });
});
