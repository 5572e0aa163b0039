import { readMetadata } from "@suss/behavioral-ir";
import httpStatus from "@suss/pack-http-status";
import { readFixture, routesOf } from "@suss/testing";
import { expect, it } from "vitest";
import fastify from "../src/index.js";

const summarise = (code: string, files = {}) =>
  readFixture({
    packs: [fastify, httpStatus],
    files: { "server.js": `import Fastify from "fastify"; const app = Fastify(); ${code}`, ...files },
  });
const read = async (code: string, files = {}) => routesOf(await summarise(code, files));

it("keeps a plugin's hooks to itself, unless it is wrapped in fastify-plugin", async () => {
  const code = `import fp from "fastify-plugin";
    const deny = (status) => async (scope) => scope.addHook("onRequest", (request, reply, done) => {
      if (request.headers["x-" + status]) reply.code(status).send(); else done();
    });
    app.register(deny(403));
    app.register(async (api) => { api.get("/:id(^\\\\d+)", () => 1); api.register(fp(deny(401))) }, { prefix: "/api" });
    app.route({ method: ["PUT", "POST"], url: "/a", handler: (_, reply) => reply.redirect("/") });
    new Map().get("/not-a-route", () => 1)`;
  expect(await read(code)).toEqual({ "GET /api/{id}": [200, 401], "PUT /a": [302], "POST /a": [302] });
});

it("turns errors into statuses", async () => {
  const code = `import createError from "@fastify/error";
    const Late = createError("LATE", "late", 408); class Taken extends Error {}
    app.decorate("check", (request) => app.assert(request.query.a, 402));
    app.get("/plain", async function (request, reply) {
      this.check(request);
      if (request.query.b) throw new Late();
      if (request.query.c) return reply.code(422).send(new Error("bad"));
      return request.query.d ? app.httpErrors.gone() : reply.notFound();
    });
    app.register(async (scope) => {
      scope.setErrorHandler((error, _, reply) => (error instanceof Taken ? reply.code(409).send({}) : reply.send(error)));
      scope.get("/handled", (request) => { throw request.query.a ? new Taken() : app.httpErrors.forbidden() });
    })`;
  expect(await read(code)).toEqual({ "GET /plain": [402, 404, 408, 410, 422], "GET /handled": [403, 409] });
});

it("adds 400 only for a schema that a request can fail", async () => {
  const summaries = await summarise(`import { Type } from "@sinclair/typebox"; import { z } from "zod";
    app.get("/a/:id", { schema: { params: Type.Object({ id: Type.String() }) } }, () => 1);
    app.get("/b/:id", { schema: { params: z.object({ id: z.string().uuid() }) } }, () => 1);
    app.post("/c", { schema: { body: Type.Object({ n: Type.Integer(), s: Type.Optional(Type.String()) }) } }, () => 1)`);
  expect(routesOf(summaries)).toEqual({ "GET /a/{id}": [200], "GET /b/{id}": [200, 400], "POST /c": [200, 400] });
  const s = { type: "union", variants: [{ type: "text" }, { type: "undefined" }] };
  expect(summaries.flatMap((summary) => readMetadata(summary, "http").accepts?.body ?? [])).toEqual([
    { type: "record", properties: { n: { type: "integer" }, s } },
  ]);
});

it("autoloads the folder of an application that fastify-cli starts", async () => {
  const route = "module.exports = async (app) => app.get('/', () => 1)";
  const files = {
    "package.json": '{ "scripts": { "start": "fastify start -l info app.js" } }',
    "app.js": `module.exports = async (app) => app.register(require("@fastify/autoload"),
      { dir: require("path").join(__dirname, "routes"), routeParams: true, autoHooks: true, ignorePattern: /draft/ })`,
    "routes/a/_id/index.js": route,
    "routes/a/_id/helper.js": "module.exports = async (app) => app.get('/beside-an-index', () => 1)",
    "routes/b/list.js": `${route}; module.exports.autoPrefix = "/renamed"`,
    "routes/b/autohooks.js":
      "module.exports = async (app) => app.addHook('onRequest', (request) => request.jwtVerify())",
    "routes/draft.js": route,
  };
  expect(routesOf(await readFixture({ packs: [fastify], files }))).toEqual({
    "GET /a/{id}": [200],
    "GET /renamed": [200, 401],
  });
});

it("keeps the status of a library's error that a handler logs and sends on", async () => {
  const summaries = await summarise(`import { Gone } from "http-errors";
    app.setErrorHandler((error, request, reply) => { request.log.error({ reply, error }); reply.send(error) });
    app.get("/old", () => { throw new Gone() })`);
  expect(routesOf(summaries)).toEqual({ "GET /old": [410] });
  expect(summaries.flatMap(({ gaps }) => gaps)).toEqual([]);
});

it("admits that an autoloaded prefix was not read", async () => {
  const code =
    'import autoload from "@fastify/autoload"; app.register(autoload, { dir: "routes", options: { prefix: process.env.PREFIX } })';
  const summaries = await summarise(code, {
    "routes/tags/index.js": 'export default async (app) => app.get("/", () => [])',
  });
  expect(routesOf(summaries)).toEqual({ "GET /tags": [200] });
  expect(summaries.flatMap(({ gaps }) => gaps)).toHaveLength(1);
});

it("lets a hook read the route's config, and reads the plugins that authenticate", async () => {
  const code = `import bearer from "@fastify/bearer-auth";
    app.register(async (api) => {
      api.addHook("preHandler", async (request, reply) => { if (!request.routeOptions.config.open && !request.user) reply.code(403).send() });
      api.get("/open", { config: { open: true } }, () => 1).get("/shut", () => 1);
    });
    app.register(async (api) => { api.register(bearer); api.get("/bearer", () => 1) });
    app.get("/any", { preHandler: app.auth([async (request) => { if (!request.user) throw new Error() }]) }, () => 1)`;
  expect(await read(code)).toEqual({
    "GET /open": [200],
    "GET /shut": [200, 403],
    "GET /bearer": [200, 401],
    "GET /any": [200, 401],
  });
});

it("takes the hooks that `onRoute` adds", async () => {
  const code = `const guard = async (request, reply) => { if (!request.headers.key) reply.code(401).send() };
    app.addHook("onRoute", (route) => { if (route.url.startsWith("/admin")) route.preHandler = [guard] });
    app.get("/a", () => ({}));
    app.register(async (admin) => { admin.get("/b", () => ({})) }, { prefix: "/admin" });`;
  expect(await read(code)).toEqual({ "GET /a": [200], "GET /admin/b": [200, 401] });
});

it.each([
  ["async (request, reply, payload) => ({ data: payload })", "unknown"],
  ["(request, reply, payload, done) => { done(null, wrap(payload)) }", "unknown"],
  ["async (request, reply, payload) => { reply.header('a', 'b'); return payload }", "record"],
])("knows a body behind %s as %s", async (hook, type) => {
  const [route] = await summarise(`app.get("/a", () => ({ id: 1 })); app.addHook("preSerialization", ${hook});`);
  expect(route?.transitions[0]?.output).toMatchObject({ body: { type } });
});

it("does not claim to know every status behind a rate limit for all routes", async () => {
  const [route] = await summarise(
    `import limit from "@fastify/rate-limit"; app.register(limit); app.get("/a", () => ({}));`,
  );
  expect(route?.gaps).toMatchObject([{ type: "unfollowedCall" }]);
});

it("takes a flag of the server to be set once it has started", async () => {
  const code = `app.decorate("isWarm", false); app.decorate("limit", 429);
    app.addHook("onReady", async () => { app.isWarm = true });
    app.get("/", (_, reply) => app.isWarm ? reply.code(app.limit).send() : reply.code(503).send())`;
  expect(await read(code)).toEqual({ "GET /": [429, 503] });
});

it("knows that an error handler has not answered yet", async () => {
  const code = `app.setErrorHandler((error, request, reply) => reply.sent ? undefined : reply.code(409).send());
    app.get("/", async () => { throw new Error("taken") });`;
  expect(await read(code)).toEqual({ "GET /": [409] });
});

it("answers as by default for an error that a handler gives to the default one", async () => {
  const code = `const usual = app.errorHandler;
    app.setErrorHandler((error, request, reply) =>
      error.code === "GONE" ? reply.code(410).send() : usual(error, request, reply));
    app.get("/a", (request) => {
      if (request.query.old) throw Object.assign(new Error("old"), { code: "GONE" });
      if (request.query.taken) throw Object.assign(new Error("taken"), { code: "TAKEN", statusCode: 409 });
      return {};
    })`;
  expect(await read(code)).toEqual({ "GET /a": [200, 409, 410] });
});
