// Middleware that guards some paths gives its status to those routes alone, however it asks about the path.
import express from "@suss/pack-express";
import fastapi from "@suss/pack-fastapi";
import flask from "@suss/pack-flask";
import hono from "@suss/pack-hono";
import python from "@suss/pack-python";
import rails from "@suss/pack-rails";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";

/** The paths that may be refused. */
async function guarded(packs, files: Record<string, string>): Promise<string[]> {
  const routes = Object.entries(routesOf(await readFixture({ packs, files })));
  expect(routes).toHaveLength(2);
  return routes.flatMap(([key, statuses]) => (statuses.includes(429) ? key.replace("POST ", "") : []));
}

const ADMIN = ["/api/admin/jobs"];
const BOTH = [...ADMIN, "/api/notes/{id}"];
const BUSY = Array.from({ length: 12 }, (_, at) => `path.startsWith("/old${at}") ||`).join(" ");

const inExpress = (test: string, second = "/api/notes/:id") =>
  guarded([express], {
    "app.js": `import express from "express";
      const app = express();
      const LIMITS = { "/api/admin/jobs": 5 };
      function isAdmin(path) { return ${BUSY} path.startsWith("/api/admin"); }
      function isFailure(error) { return error instanceof Error && error.status >= 400 && error.status < 600 && error.expose; }
      app.use((req, res, next) => ((${test}) && busy() ? res.sendStatus(429) : next()));
      app.post("/api/admin/jobs", (req, res) => res.end());
      app.post("${second}", (req, res) => res.end());`,
  });

test.each([
  ["/^\\/api\\/admin/.test(req.path)", ADMIN],
  ["req.originalUrl.match(/^\\/api\\/admin/)", ADMIN],
  ["!/^\\/api\\/notes(\\/|$)/.test(req.path)", ADMIN],
  ['req.path.indexOf("/admin") !== -1', ADMIN],
  ["req.path in LIMITS", ADMIN],
  ['req.path.split("/")[2] === "admin"', ADMIN],
  ['req.url.split("?")[0].endsWith("/jobs")', ADMIN],
  ['req.path.replace(/^\\/api/, "").startsWith("/admin")', ADMIN],
  ["isAdmin(req.path)", ADMIN],
  ["isFailure(undefined)", []],
  ["/\\/(jobs|\\d+)$/.test(req.path)", BOTH],
  ["/\\/(jobs|[0-9a-f]{24})$/.test(req.path)", BOTH],
  ["/\\/(admin|notes\\/mine)/.test(req.path)", BOTH],
  ['req.url.includes("token=")', BOTH],
])("Express: %s", async (test, expected) => {
  expect(await inExpress(test)).toEqual(expected);
});

test.each(["/:area/notes", "/api/*"])("a request to %s may have any path", async (route) => {
  expect(await inExpress("/\\/admin/.test(req.path)", route)).toHaveLength(2);
});

test("a handler may tell its actions apart by the path", async () => {
  const code = `import express from "express";
    express().post("/auth/:action", (req, res) => res.sendStatus(/login$/.test(req.path) ? 200 : 404));`;
  expect(routesOf(await readFixture({ packs: [express], files: { "app.js": code } }))).toEqual({
    "POST /auth/{action}": [200, 404],
  });
});

test("Hono: the path of the request's URL", async () => {
  const code = `import { Hono } from "hono";
    export default new Hono()
      .use((c, next) => (new URL(c.req.url).pathname.startsWith("/api/admin") && busy() ? c.json({}, 429) : next()))
      .post("/api/admin/jobs", (c) => c.json({}))
      .post("/api/notes/:id", (c) => c.json({}));`;
  expect(await guarded([hono], { "app.js": code })).toEqual(ADMIN);
});

test.each([
  '"/admin" in scope["path"]',
  're.match(r"/api/admin", scope["path"])',
  'any(each.fullmatch(scope["path"]) for each in [re.compile(r"/api/admin/(?P<name>\\w+)")])',
  'fnmatch.fnmatch(scope["path"], "/api/admin/*")',
  'scope["path"].strip("/").split("/")[1] == "admin"',
  'scope.get("path", "").removeprefix(scope.get("root_path", "")) == "/api/admin/jobs"',
  'Request(scope).url.path.startswith("/api/admin")',
  'Request(scope).scope.get("path") == Request(scope).scope.get("root_path") + "/api/admin/jobs"',
])("FastAPI: %s", async (test) => {
  const code = `import fnmatch, re
from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
class Limit:
    def __init__(self, app): self.app = app
    async def __call__(self, scope, receive, send):
        if (${test}) and busy(): return await JSONResponse({}, 429)(scope, receive, send)
        await self.app(scope, receive, send)
app = FastAPI()
app.add_middleware(Limit)
@app.post("/api/admin/jobs")
def jobs(): pass
@app.post("/api/notes/{id}")
def note(id): pass`;
  expect(await guarded([fastapi, python], { "app.py": code })).toEqual(ADMIN);
});

test.each(['request.blueprint == "admin"', 'request.full_path.startswith("/api/admin")'])("Flask: %s", async (test) => {
  const code = `from flask import Blueprint, Flask, request
app, admin = Flask(__name__), Blueprint("admin", __name__)
@app.before_request
def limit():
    if ${test} and busy(): return {}, 429
@admin.post("/api/admin/jobs")
def jobs(): return {}
app.register_blueprint(admin)
@app.post("/api/notes/<id>")
def note(id): return {}`;
  expect(await guarded([flask], { "app.py": code })).toEqual(ADMIN);
});

test.each([
  "request.path =~ %r{^/api/admin}",
  'request.path.include?("/admin")',
  'request.fullpath.start_with?("/api/admin")',
])("Rails: %s", async (test) => {
  const files = {
    "config/routes.rb": `Rails.application.routes.draw do
      post "api/admin/jobs", to: "notes#create"
      post "api/notes/:id", to: "notes#create"
    end`,
    "app/controllers/notes_controller.rb": `class NotesController < ActionController::API
      before_action { head 429 if (${test}) && Limiter.busy? }
      def create = head(:ok)
    end`,
  };
  expect(await guarded([rails], files)).toEqual(ADMIN);
});
