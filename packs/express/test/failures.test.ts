import status from "@suss/pack-http-status";
import zod from "@suss/pack-zod";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import express from "../src/index.js";

async function statuses(handler: string, more = "") {
  const code = `import express from "express"; import createError from "http-errors"; import { ZodError } from "zod"; import db from "db";
    const app = express(); app.get("/", ${handler}); ${more}`;
  return routesOf(await readFixture({ packs: [express, status, zod], files: { "app.js": code } }))["GET /"];
}

test.each([
  ['require("fs").readdir("backups", (error, names) => (error ? res.sendStatus(500) : res.json(names)))', [200, 500]],
  ["db.find().then((row) => res.json(row)).catch(() => res.sendStatus(500))", [200, 500]],
  ["db.find().then((row) => res.json(row)).then(db.log).catch(() => res.sendStatus(500))", [200, 500]],
  ["(async () => res.json(await db.find()))().catch(() => res.sendStatus(500))", [200, 500]],
  ["{ res.sendStatus(202); db.find().then(() => res.end()).catch(() => res.sendStatus(500)) }", [202]],
])("the catch of a promise that answers: %s", async (body, expected) => {
  expect(await statuses(`(req, res) => ${body}`)).toEqual(expected);
});

test.each([
  ["JSON.parse(req.body.text)", [200, 400, 500]],
  ['{ if (req.query.a) throw Object.assign(new Error(), { code: "GONE" }) }', [200, 400, 410, 500]],
  ["await db.remove()", [200, 400, 404, 410, 422, 500]],
])("a catch meets a library's error only around a library: %s", async (work, expected) => {
  const handler = `async (req, res) => { try { ${work}; res.end() } catch (error) {
    const known = { P2025: 404, GONE: 410 }[error.code];
    res.sendStatus(known ?? (error instanceof ZodError ? 422 : error.name === "SyntaxError" ? 400 : 500)) } }`;
  expect(await statuses(handler)).toEqual(expected);
});

test.each([
  ["createError(403)", [403]],
  ["new createError.NotFound()", [410]],
  ['createError(400, "taken", { code: 11000 })', [409]],
])("a library's error has no field of another's: %s", async (error, expected) => {
  const handler = `app.use((error, req, res, next) => res.sendStatus(
    error.isJoi ? 422 : error.code === 11000 ? 409 : error.name === "NotFoundError" ? 410 : error.status))`;
  expect(await statuses(`() => { throw ${error} }`, handler)).toEqual(expected);
});

test("a factory's parameter is not the field of the same name", async () => {
  const factory =
    "function errorClass(status) { return class extends Error { constructor() { super(); this.status = status } } }";
  expect(await statuses("() => { throw new Gone() }", `${factory} const Gone = errorClass(410)`)).toEqual([410]);
});

test.each([
  ['require("express-rate-limit")({ statusCode: 403 })', [200, 403]],
  [
    'require("express-rate-limit")({ handler: (req, res, next, options) => next(createError(options.statusCode)) })',
    [200, 429],
  ],
  ['require("multer")().any()', [200]],
  ['require("multer")({ fileFilter: (req, file, done) => done(file.ok ? null : createError(415)) }).any()', [200, 415]],
  [
    '(req, res, next) => require("multer")().any()(req, res, (error) => error ? res.sendStatus(400) : next())',
    [200, 400],
  ],
  ['require("passport").authenticate(["jwt", "anonymous"])', [200]],
])("%s", async (middleware, expected) => {
  expect(await statuses(`${middleware}, (req, res) => res.end()`)).toEqual(expected);
});

test.each([
  ["if (!req.query.a) errors.a = 1", [200, 400]],
  ["errors.a = req.query.a ? 1 : undefined", [400]],
])("the keys of a record after %s", async (check, expected) => {
  const handler = `(req, res) => { const errors = {}; ${check}; res.sendStatus(Object.keys(errors).length ? 400 : 200) }`;
  expect(await statuses(handler)).toEqual(expected);
});

const FAILURES = `class Failure extends Error {
    constructor(message, status = 500, code = "INTERNAL") {
      super(message); this.name = this.constructor.name; this.status = status; this.code = code; this.isExpected = true;
      Error.captureStackTrace(this, this.constructor);
    }
    render() {}
  }
  class Missing extends Failure { constructor(message = "missing") { super(message, 404, "MISSING") } }`;

test("a status reaches an error through the constructor of its base", async () => {
  const more = `${FAILURES}; app.use((error, req, res, next) => res.sendStatus(error.status))`;
  expect(await statuses("(req, res, next) => next(new Missing())", more)).toEqual([404]);
});

test("`in` knows what an error of the project's has and lacks", async () => {
  const more = `${FAILURES}; app.use((error, req, res, next) =>
    res.sendStatus("statusCode" in error ? 418 : "render" in error ? error.status : 500))`;
  expect(await statuses("(req, res, next) => next(new Missing())", more)).toEqual([404]);
});

test("a library that is given a module's functions to bind does not call them", async () => {
  const more = `function count() {} function remove() { throw createError(404) }`;
  expect(await statuses("(req, res) => { db.bind({ count, remove }); res.end() }", more)).toEqual([200]);
  expect(await statuses("(req, res) => { db.run({ onRow: remove }); res.end() }", more)).toEqual([200, 404]);
});

test("express-validation refuses through the error handlers", async () => {
  expect(await statuses('require("express-validation").validate({}), (req, res) => res.end()')).toEqual([200, 400]);
});

test.each([
  ["try { await db.get() } catch (error) { return res.sendStatus(error.response?.status ?? 502) } res.end()", true],
  ["try { await db.get() } catch (error) { return res.sendStatus(error.status ?? 500) } res.end()", false],
  ["res.sendStatus(40001)", true],
  ["const rows = [...db.rows]; res.sendStatus(rows.code ?? 200)", false],
])("whether a status is left unread: %s", async (body, isUnread) => {
  const code = `import express from "express"; import db from "db"; express().get("/", async (req, res) => { ${body} })`;
  const [route] = await readFixture({ packs: [express], files: { "app.js": code } });
  expect(route?.gaps.some(({ type }) => type === "unreadOutcome")).toBe(isUnread);
});

test("a status that a class states is not changed by writes to other objects", async () => {
  const more = `class Failure extends Error { constructor() { super(); this.status = this.constructor.status } }
    class Missing extends Failure { static status = 404 }
    app.use((error, req, res, next) => res.sendStatus(error.status || 500))`;
  expect(await statuses("(req, res, next) => next(new Missing())", more)).toEqual([404]);
});

test("a method that a library has bound still reaches the others of its class", async () => {
  const more = `function made() {
    class Pages { constructor() { db.bindAll(this) } gone(res) { res.sendStatus(410) } show(req, res) { this.gone(res) } }
    return new Pages() }`;
  expect(await statuses("made().show", more)).toEqual([410]);
});

test.each([
  ['require("csurf")()', 403],
  ['require("csrf-sync").csrfSync().csrfSynchronisedProtection', 403],
  ['require("csrf-csrf").doubleCsrf({}).doubleCsrfProtection', 403],
  ['(req, res, next) => require("csurf")()(req, res, (error) => error ? res.sendStatus(400) : next())', 400],
])("%s refuses only requests that write", async (guard, refusal) => {
  const code = `const app = require("express")(); app.use(${guard});
    app.get("/", (req, res) => res.end()); app.post("/", (req, res) => res.end());`;
  const summaries = await readFixture({ packs: [express], files: { "app.js": code } });
  expect(routesOf(summaries)).toEqual({ "GET /": [200], "POST /": [200, refusal] });
  expect(summaries.flatMap(({ gaps }) => gaps)).toEqual([]);
});

test("a service that the application keeps as a setting is followed", async () => {
  const service = 'app.set("notes", { find(id) { if (!id) throw createError(404); } }).set("isOpen", false);';
  const handler = `(req, res) => {
    req.app.get("notes").find(req.query.id);
    res.sendStatus(req.app.get("isOpen") ? 200 : 503);
  }`;
  expect(await statuses(handler, service)).toEqual([200, 404, 503]);
});

test("express-boom answers with the status of the error that is named", async () => {
  const handler = "(req, res) => req.user ? res.boom.badImplementation() : res.boom.notFound()";
  expect(await statuses(`require("express-boom")(), ${handler}`)).toEqual([404, 500]);
});

const OWN_GUARD = `Object.assign((req, res, next) => req.user ? next() : res.sendStatus(401), {
  unless: require("express-unless").unless })`;

test.each([
  [OWN_GUARD, '{ path: ["/open"] }', [200]],
  [OWN_GUARD, "{ path: [/^\\/op/] }", [200]],
  [OWN_GUARD, '{ path: [{ url: "/open", methods: ["POST"] }] }', [200, 401]],
  ['require("express-jwt").expressjwt({})', '{ path: "/open" }', [200]],
  ['require("express-jwt").expressjwt({})', "{ custom: (req) => req.query.a }", [200, 401]],
])("%s.unless(%s)", async (guard, options, open) => {
  const code = `const app = require("express")(); app.use(${guard}.unless(${options}));
    app.get("/open", (req, res) => res.end()); app.get("/shut", (req, res) => res.end());`;
  const summaries = await readFixture({ packs: [express], files: { "app.js": code } });
  expect(routesOf(summaries)).toEqual({ "GET /open": open, "GET /shut": [200, 401] });
});

test("a setting that may be a switch is a path, and no middleware", async () => {
  const code = `import express from "express"; import settings from "settings";
    const get = (key) => (settings[key] === "yes" ? true : settings[key]);
    const app = express(); app.use(get("base"), express.json()); app.get("/", (req, res) => res.json({}));`;
  const summaries = await readFixture({ packs: [express], files: { "app.js": code } });
  expect(summaries.find(({ kind }) => kind === "handler").gaps).toEqual([]);
});

test("an error that is handed to a library's logger gets no status from it", async () => {
  const code = `const app = require("express")(), trace = require("debug")("app");
    app.get("/", () => { throw new Error("no") });
    app.use((error, req, res, next) => { trace("failed", error); res.sendStatus(error.status || 500) })`;
  const summaries = await readFixture({ packs: [express], files: { "app.js": code } });
  const route = summaries.find(({ kind }) => kind === "handler");
  expect(route?.transitions.map(({ output }) => output)).toMatchObject([{ statusCode: { value: 500 } }]);
});

test.each([
  ['require("objection").NotFoundError', true],
  ["ZodError", undefined],
  ["TypeError", undefined],
])("an error handler that asks for %s may send unlisted statuses: %s", async (cls, expected) => {
  const code = `const app = require("express")(), { ZodError } = require("zod"), Asked = ${cls};
    app.get("/", (req, res) => res.json(load()));
    app.use((error, req, res, next) => res.sendStatus(error instanceof Asked ? 404 : 500))`;
  const summaries = await readFixture({ packs: [express, zod], files: { "app.js": code } });
  expect(summaries.find(({ kind }) => kind === "handler").metadata.http.catchesLibraryErrors).toBe(expected);
});

test.each([
  ["services.invite()", [200, 403, 500]],
  ["db.insert()", [200, 500]],
])("a catch that asks for the project's own error expects it of %s: %j", async (call, expected) => {
  const handler = `async (req, res) => {
    try { await ${call}; res.end() } catch (error) { res.sendStatus(error instanceof Refused ? 403 : 500) } }`;
  expect(await statuses(handler, 'class Refused extends Error {} import services from "./generated.js";')).toEqual(
    expected,
  );
});

test("a wrapper that asks for the project's errors expects none from an unread call", async () => {
  const more = `class Refused extends Error {} import services from "./generated.js";
    function guarded(handler) {
      return async (req, res) => { try { await handler(req, res) } catch (error) { res.sendStatus(error instanceof Refused ? 403 : 500) } }
    }`;
  expect(await statuses("guarded(async (req, res) => res.json(await services.list()))", more)).toEqual([200, 500]);
});

test.each([
  ["/auth/trakt", "trakt", 302],
  ["/me", "staff", 401],
  ["/auth/basic", "basic", 401],
])("Passport turns a visitor of %s away as a %s strategy does", async (path, strategy, status) => {
  const source = `const app = require("express")();
    app.get("${path}", require("passport").authenticate("${strategy}"), (req, res) => res.end());`;
  const summaries = await readFixture({ packs: [express], files: { "app.js": source } });
  expect(routesOf(summaries)).toEqual({ [`GET ${path}`]: [200, status] });
});
