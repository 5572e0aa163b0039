// Start-up code of real applications that must not hide a route or a status.
import fastapi from "@suss/pack-fastapi";
import fastify from "@suss/pack-fastify";
import flask from "@suss/pack-flask";
import pydantic from "@suss/pack-pydantic";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import { app, read } from "../support/read-app.js";

const lines = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n)).join("\n");

test("a helper with too many paths does not end the factory that calls it", async () => {
  const files = {
    "settings.py": `import os
class Settings: pass
def fill(settings):
    for name in [${lines(60, (n) => `"v${n}",`)}]:
        value = os.getenv(name)
        if value is not None:
            try:
                setattr(settings, name, int(value))
            except ValueError:
                pass
def load():
    settings = Settings()
${lines(24, (n) => `    if os.getenv("a${n}"): print()`)}
    try:
${lines(200, (n) => `        if os.getenv("b${n}"):\n            if os.getenv("a${n % 24}"): raise ValueError()`)}
        fill(settings)
        return settings
    finally:
        print()`,
    "app.py": `from flask import Blueprint, Flask
from settings import load
notes = Blueprint("notes", __name__)
@notes.get("/notes")
def index(): return {}
def create_app():
    app = Flask(__name__)
    load()
    app.register_blueprint(notes, url_prefix="/api")
    return app`,
  };
  expect(routesOf(await readFixture({ packs: [flask], files }))).toEqual({ "GET /api/notes": [200] });
});

test("a module's flag may be set from another file", async () => {
  const files = {
    "state.py": "is_ready = False\nIS_OPEN = False",
    "main.py": `import state
from fastapi import FastAPI, HTTPException
def start():
    state.is_ready = True
app = FastAPI(on_startup=[start])
@app.get("/")
def ready():
    if state.IS_OPEN: raise HTTPException(409)
    if not state.is_ready: raise HTTPException(503)`,
  };
  expect(routesOf(await readFixture({ packs: [fastapi], files }))).toEqual({ "GET /": [200, 503] });
});

test("a pattern that is built from a text is a route's path", async () => {
  const code = app('const base = "files"; app.get(new RegExp("^/" + base + "/(.*)"), (req, res) => res.end());');
  expect(routesOf(await read({ "app.ts": code }))).toEqual({ "GET /files/*": [200] });
});

test("an uncalled function that only makes the server and hands it on is run", async () => {
  const files = {
    "server.ts": `import Fastify from "fastify"; import routes from "./routes";
      export default async () => { await routes(Fastify()); };`,
    "routes.ts": `export default async (server) => { server.get("/a", async () => 1); };`,
  };
  expect(routesOf(await readFixture({ packs: [fastify], files }))).toEqual({ "GET /a": [200] });
});

test("a worker that builds the application without its routes does not unmount them", async () => {
  const files = {
    "config.py": "class Config:\n    role = 'web'\nconfig = Config()",
    "factory.py": `from fastapi import APIRouter, FastAPI
from config import config
notes = APIRouter()
@notes.get("/notes")
def index(): pass
def create_app():
    app = FastAPI()
    if config.role == "web":
        app.include_router(notes, prefix="/api")
    return app`,
    "worker.py":
      "from config import config\nfrom factory import create_app\nconfig.role = 'worker'\napp = create_app()",
  };
  expect(routesOf(await readFixture({ packs: [fastapi], files }))).toEqual({ "GET /api/notes": [200] });
});

test.each([
  [
    "a setting that comes from a plain model",
    `class Features(BaseModel):
    shares: bool = False
class Settings(Features, BaseSettings): pass
held = Settings()`,
    "held.shares",
  ],
  [
    "what an abstract class answers by default",
    `class Manager(ABC):
    def shares(self): return False
def manager() -> Manager: return load()`,
    "manager().shares()",
  ],
])("%s may be either", async (_, declarations, test) => {
  const code = `from abc import ABC
from fastapi import FastAPI, HTTPException
from pydantic import BaseModel
from pydantic_settings import BaseSettings
from plugins import load
${declarations}
app = FastAPI()
@app.get("/")
def index():
    if not ${test}: raise HTTPException(503)`;
  const summaries = await readFixture({ packs: [fastapi, pydantic], files: { "main.py": code } });
  expect(routesOf(summaries)).toEqual({ "GET /": [200, 503] });
});
