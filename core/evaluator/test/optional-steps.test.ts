import express from "@suss/pack-express";
import fastapi from "@suss/pack-fastapi";
import hono from "@suss/pack-hono";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";

const HONO = `import { Hono } from "hono"; export const app = new Hono();
  const refuse = (c) => c.text("", 503), pass = (c, next) => next(), show = (c) => c.text("");`;
const EXPRESS = `import express from "express"; export const app = express();
  const refuse = (req, res) => res.sendStatus(503), pass = (req, res, next) => next(), show = (req, res) => res.end();`;

test.each([
  ['if (process.env.DOWN) app.use(refuse); app.get("/", show)', [200, 503]],
  ['app.use(process.env.DOWN ? refuse : pass); app.get("/", show)', [200, 503]],
  ['app.get("/", process.env.DOWN ? refuse : pass, show)', [200, 503]],
  ['app.get("/", process.env.DOWN ? refuse : show)', [200, 503]],
  ['if (process.env.DOWN) { app.use(refuse); app.get("/", show) }', [503]],
])("%s answers %j", async (code, statuses) => {
  for (const head of [HONO, EXPRESS]) {
    const summaries = await readFixture({ packs: [express, hono], files: { "app.js": head + code } });
    expect(routesOf(summaries)).toEqual({ "GET /": statuses });
  }
});

test("a hook that is added under a condition does not hide the routes behind it", async () => {
  const main = `import os
from fastapi import FastAPI, Response
app = FastAPI()
if os.getenv("DOWN"):
    @app.middleware("http")
    async def refuse(request, call_next): return Response(status_code=503)
@app.get("/")
def show(): pass`;
  expect(routesOf(await readFixture({ packs: [fastapi], files: { "main.py": main } }))).toEqual({
    "GET /": [200, 503],
  });
});

test.each([
  [String.raw`/^\/(test\w*\.html)$/`, { "GET /api/notes/{id}": [200], "GET /api/open": [200] }],
  [String.raw`/^\/(?!open)\w+/`, { "GET /api/notes/{id}": [503], "GET /api/open": [200] }],
  [String.raw`/^\/notes\/\d+/`, { "GET /api/notes/{id}": [503], "GET /api/open": [200] }],
])("middleware at %s runs only for the routes that fit", async (pattern, routes) => {
  const code = `const api = express.Router().use(${pattern}, refuse).get("/notes/:id", show).get("/open", show);
    app.use("/api", api)`;
  expect(routesOf(await readFixture({ packs: [express], files: { "app.js": EXPRESS + code } }))).toEqual(routes);
});
