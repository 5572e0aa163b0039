// A route is placed at the code that was written for it, whatever is put around that.
import flask from "@suss/pack-flask";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import { app, read } from "../support/read-app.js";

const HANDLER = "(req, res) => res.sendStatus(201)";
const placeOf = (summaries: Awaited<ReturnType<typeof read>>) =>
  summaries.filter(({ kind }) => kind === "handler").map(({ location }) => location.file);

test.each([
  [
    "a wrapper inside another",
    `const safe = (fn) => (req, res, next) => fn(req, res).catch(next);
     export const wrap = (fn) => safe(async (req, res) => { await fn(req, res); });`,
    `app.get("/", wrap(${HANDLER}))`,
  ],
  [
    "a method's decorator",
    `export const wrap = () => (target, key, descriptor) => {
       const original = descriptor.value;
       descriptor.value = async (...args) => await original.apply(target, args);
     };`,
    'class Notes { @wrap() static add(req, res) { res.sendStatus(201); } } app.get("/", Notes.add)',
  ],
  [
    "a factory that gives a record",
    "export const wrap = (schema, handle) => ({ schema, handler: (req, res) => handle({ res }) });",
    'app.get("/", wrap({}, ({ res }) => res.sendStatus(201)).handler)',
  ],
  [
    "a list of steps that ends in the handler",
    `export const wrap = (...steps) => (req, res) => { for (const step of steps) step(req, res); };
     wrap.log = (req) => console.log(req.url);`,
    `app.get("/", wrap(wrap.log, ${HANDLER}))`,
  ],
  [
    "a loader of route records",
    "export const wrap = (app, route) => app.get(route.path, (req, res) => route.handler(req, res));",
    `wrap(app, { path: "/", handler: ${HANDLER} })`,
  ],
])("%s is looked through", async (_, library, code) => {
  const summaries = await read({ "wrap.ts": library, "app.ts": `import { wrap } from "./wrap"; ${app(code)}` });
  expect([routesOf(summaries), placeOf(summaries)]).toEqual([{ "GET /": [201] }, ["app.ts"]]);
});

test.each([
  "export const mount = (app, { guard }) => app.get('/', (req, res) => guard(req, res));",
  `const make = ({ guard }) => (req, res) => { guard(req, res); res.end(); };
   export const mount = (app, parts) => app.get("/", make(parts));`,
])("a helper that a handler is given is not taken for it: %s", async (routes) => {
  const code = app(`mount(app, { guard: ${HANDLER} })`);
  const summaries = await read({ "routes.ts": routes, "app.ts": `import { mount } from "./routes"; ${code}` });
  expect(placeOf(summaries)).toEqual(["routes.ts"]);
});

test("a decorator whose wrapper has a decorator is looked through", async () => {
  const files = {
    "auth.py": `def signed_in(view):
    def check(*args, **kwargs): return view(*args, **kwargs)
    return check
def admin(view):
    @signed_in
    def check(*args, **kwargs): return view(*args, **kwargs)
    return check`,
    "app.py": `from flask import Flask
from auth import admin
app = Flask(__name__)
@app.get("/")
@admin
def index(): return {}`,
  };
  expect(placeOf(await readFixture({ packs: [flask], files }))).toEqual(["app.py"]);
});
