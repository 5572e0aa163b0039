// What makes a call to an Express application a finding, and the look-alikes that do not.
import type { BehavioralSummary } from "@suss/behavioral-ir";
import { checkAll } from "@suss/checker";
import express from "@suss/pack-express";
import fetch from "@suss/pack-fetch";
import flask from "@suss/pack-flask";
import zod from "@suss/pack-zod";
import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";

const problems = (summaries: BehavioralSummary[]): string[] =>
  checkAll(summaries).findings.flatMap(({ severity, kind }) => (severity === "info" ? [] : kind));

async function withExpress(setUp: string, url = "/api/ordres", body = "{ sku }", file = "web.ts"): Promise<string[]> {
  const server = `
    import express from "express";
    import { createProxyMiddleware } from "http-proxy-middleware";
    import admin from "admin-panel";
    const app = express();
    app.use(express.json());
    app.post("/api/orders", (req, res) => {
      const { sku, note } = req.body;
      if (!sku || typeof sku !== "string") return res.sendStatus(400);
      res.sendStatus(201);
    });
    ${setUp}`;
  const client = `export const order = async (sku, rest) => (await fetch(\`${url}\`, { method: "POST", body: JSON.stringify(${body}) })).ok;`;
  return problems(await readFixture({ packs: [express, fetch, zod], files: { "app.ts": server, [file]: client } }));
}

test.each([
  "",
  "app.use((req, res) => res.sendStatus(404));",
  'app.all("*", (req, res) => res.sendStatus(404));',
  "app.use((req, res, next) => next(Object.assign(new Error(), { status: 404 })));",
  'app.use("/files", express.static("public"));',
  'admin.attach(app, "/admin");',
  'app.all("*", (req, res, next) => (req.user ? next() : res.redirect("/login")), (req, res) => res.sendStatus(404));',
])("a call with no route is reported beside: %s", async (setUp) => {
  expect(await withExpress(setUp)).toEqual(["restMethodOnUnknownPath"]);
});

test.each([
  'app.use("/api", createProxyMiddleware({}));',
  'app.use("/api", admin.router);',
  'admin.attach({ app, path: "/api" });',
  'app.use((req, res, next) => { req.url = admin.canonical(req.url); next(); }); app.get("/x", (req, res) => res.end());',
  'app.use((req, res) => res.sendFile("index.html"));',
  'app.all("/api/*", (req, res) => res.json({}));',
  'app.post("/api/" + admin.path, (req, res) => res.json({}));',
])("a call with no route may be served by: %s", async (setUp) => {
  expect(await withExpress(setUp)).toEqual([]);
});

test("a POST that names another method may go to that route", async () => {
  const route = 'app.put("/api/carts", (req, res) => res.end());';
  expect(await withExpress(route, "/api/carts")).toEqual(["restMethodOnUnknownPath"]);
  expect(await withExpress(route, "/api/carts", '{ _method: "PUT" }')).toEqual([]);
});

test("a guard makes a field required", async () => {
  expect(await withExpress("", "/api/orders", "{ note: 1 }")).toEqual(["boundaryFieldRequired"]);
  expect(await withExpress("", "/api/orders", "{ ...rest }")).toEqual([]);
});

test.each([
  "!sku || !owner",
  "!sku || !owner?.trim()",
  "!sku || sku.length < 3 || typeof sku !== 'string' || !sku.trim() || !owner",
])("every field of the guard %s is required", async (guard) => {
  const handler = `const { sku, owner } = req.body; res.sendStatus(${guard} ? 400 : 201);`;
  const setUp = `app.post("/api/carts", (req, res) => { ${handler} });`;
  expect(await withExpress(setUp, "/api/carts")).toEqual(["boundaryFieldRequired"]);
});

test.each([
  ["Order.parse(req.body);", ["boundaryFieldRequired"]],
  ["if (!Order.safeParse(req.body).success) return res.sendStatus(422);", ["boundaryFieldRequired"]],
  ["z.object({ body: Order }).parse({ body: req.body });", ["boundaryFieldRequired"]],
  ["Order.parse(req.body ?? {});", ["boundaryFieldRequired"]],
  ['Order.parse(req.body ?? { owner: "me" });', []],
  ["if (req.query.strict) Order.parse(req.body);", []],
  ["try { Order.parse(req.body); } catch {}", []],
  ["req.body.owner = req.user.id; Order.parse(req.body);", []],
  ["Order.parse({ ...req.body, owner: req.user.id });", []],
  ["Order.partial().parse(req.body);", []],
  ['Order.extend({ owner: z.string().default("me") }).parse(req.body);', []],
])("a schema used as in %s gives %j", async (use, expected) => {
  const setUp = `import { z } from "zod"; const Order = z.object({ owner: z.string() });
    app.post("/api/carts", (req, res) => { ${use} res.sendStatus(201); });`;
  expect(await withExpress(setUp, "/api/carts")).toEqual(expected);
});

test("an empty fallback for a segment is no path", async () => {
  const setUp = 'app.post("/api/orders/:id/notes", (req, res) => res.sendStatus(201));';
  expect(await withExpress(setUp, '/api/orders/${rest?.id ?? ""}/notes')).toEqual([]);
});

test("a method and a URL that one test picks stay together", async () => {
  const files = {
    "web.ts": 'export const save = (id) => fetch(id ? `/a/${id}` : "/a", { method: id ? "PUT" : "POST" });',
  };
  expect(callsOf(await readFixture({ packs: [fetch], files }))).toEqual(["PUT /a/{id}", "POST /a"]);
  files["web.ts"] = 'export const save = (id) => fetch(`/a${id ? `/${id}` : ""}`, { method: id ? "PUT" : "POST" });';
  expect(callsOf(await readFixture({ packs: [fetch], files }))).toEqual(["PUT /a/{id}", "POST /a"]);
});

test("an example's call is not taken to go to the project's server", async () => {
  expect(await withExpress("", "/api/token", "{}", "widget/examples/web.ts")).toEqual([]);
});

test("routes that another service may have do not excuse a call to this one", async () => {
  const files = {
    "api.ts": `import express from "express"; const app = express(); app.listen(80);
      for (const name of ["orders", "carts", "users"]) app.get("/api/" + name, (req, res) => res.json({}));`,
    "files.ts": `import express from "express"; const app = express(); app.listen(81);
      app.use(express.static("public")); app.get("/health", (req, res) => res.json({}));`,
    "web.ts": ["orders", "carts", "users", "ordres"]
      .map((name) => `export const ${name} = async () => (await fetch("/api/${name}")).ok;`)
      .join("\n"),
  };
  expect(problems(await readFixture({ packs: [express, fetch], files }))).toEqual(["restMethodOnUnknownPath"]);
});

test("a call is found through a barrel that names only the class of its wrapper", async () => {
  const files = {
    "sdk.ts": 'export class Orders { static list(options) { return fetch("/api/orders", options); } }',
    "index.ts": 'export { Orders } from "./sdk"; // Built on fetch(url)',
    "page.ts": 'import { Orders } from "./index"; export const load = async () => (await Orders.list({})).ok;',
  };
  const summaries = await readFixture({ packs: [fetch], files });
  expect(summaries.filter(({ kind }) => kind === "client").map(({ location }) => location.file)).toEqual(["page.ts"]);
});

test("a field is not missing when its value comes through a debounced function's rest parameter", async () => {
  const server = `import express from "express";
    express().post("/notes", (req, res) => res.sendStatus(req.body.text ? 201 : 400));`;
  const helpers = `export const debounce = (fn) => (...args) => { setTimeout(() => fn.apply(null, args), 100); };`;
  const client = `import { debounce } from "./helpers";
    export function watch(editor) {
      editor.on("change", debounce(async (id, text) => (await fetch("/notes", { method: "POST", body: JSON.stringify({ id, text }) })).ok));
    }`;
  const summaries = await readFixture({
    packs: [express, fetch],
    files: { "app.ts": server, "web.ts": client, "helpers.ts": helpers },
  });
  expect(callsOf(summaries)).toEqual(["POST /notes"]);
  expect(problems(summaries)).toEqual([]);
});

test("a helper's path that is only the API's base and a parameter is not called unserved", async () => {
  expect(await withExpress("", "/api/${rest}", "{ sku }")).not.toContain("restMethodOnUnknownPath");
  const client = "export const drop = async (rest) => (await fetch(`/api/${trim(rest)}`, { method: 'DELETE' })).ok;";
  const server = 'import express from "express"; express().get("/api/orders", (req, res) => res.json([]));';
  const summaries = await readFixture({ packs: [express, fetch], files: { "app.ts": server, "web.ts": client } });
  expect(callsOf(summaries)).toHaveLength(1);
  expect(problems(summaries)).toEqual([]);
});

test("a path that is set on one URL does not show in the next URL of the same address", async () => {
  const client = `import { settings } from "settings";
    function address(path) {
      const url = new URL(settings.base);
      url.pathname = \`\${url.pathname}/\${path}\`;
      return url.pathname;
    }
    export async function load() {
      await fetch(address("orders"));
      await fetch(address("notes"));
    }`;
  const summaries = await readFixture({ packs: [fetch], files: { "web.ts": client } });
  expect(callsOf(summaries).sort()).toEqual(["GET /notes", "GET /orders"]);
});

test("a parameter is not named after the hook that hands it over", async () => {
  const client = `import { useMutation } from "react-query";
    export const useReset = () => useMutation(([token]) => fetch(\`/reset/\${token}\`));`;
  expect(callsOf(await readFixture({ packs: [fetch], files: { "web.ts": client } }))).toEqual(["GET /reset/{value}"]);
});

test.each([
  ['data.get("owner", "").strip()', ["boundaryFieldRequired"]],
  ['data.get("owner", "me").strip()', []],
])("a Python guard on %s gives %j", async (tested, expected) => {
  const server = `from flask import Flask, request
app = Flask(__name__)
@app.post("/carts")
def add():
    data = request.get_json()
    return ({}, 201) if ${tested} else ({}, 400)
`;
  const client =
    'export const add = async () => (await fetch("/carts", { method: "POST", body: JSON.stringify({ sku: 1 }) })).ok;';
  const routes = await readFixture({ packs: [flask], files: { "app.py": server } });
  const calls = await readFixture({ packs: [fetch], files: { "web.ts": client } });
  expect(problems([...routes, ...calls])).toEqual(expected);
});

test.each([
  ['"/notes"', 0],
  ['"/notes?from=" + given', 1],
])("a call to %s is told of its query schema's refusal %d times", async (url, count) => {
  const files = {
    "server.ts": `import express from "express"; import { z } from "zod"; const app = express();
      const Range = z.object({ from: z.string().date().optional() });
      app.get("/notes", (req, res) => (Range.safeParse(req.query).success ? res.json([]) : res.sendStatus(400)));`,
    "web.ts": `export const load = async (given) => show(await (await fetch(${url})).json());`,
  };
  const { findings } = checkAll(await readFixture({ packs: [express, fetch, zod], files }));
  expect(findings.filter(({ severity }) => severity === "warning")).toHaveLength(count);
});
