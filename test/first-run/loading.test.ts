// How real applications find their files, settings and envelopes.
import { checkAll } from "@suss/checker";
import openapi from "@suss/contract-openapi";
import fastapi from "@suss/pack-fastapi";
import pydantic from "@suss/pack-pydantic";
import sqlalchemy from "@suss/pack-sqlalchemy";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import { app, findings, read } from "../support/read-app.js";
import { readContract } from "../support/read-contract.js";

const FASTAPI = "from fastapi import APIRouter, FastAPI, HTTPException\napp = FastAPI()\n";
const readPython = (main: string, files = {}) =>
  readFixture({ packs: [fastapi, pydantic, sqlalchemy], files: { "main.py": FASTAPI + main, ...files } });

test("an import may spell its file in another case", async () => {
  const files = {
    "app.ts": `import notes from "./NoteRoutes"; ${app('app.use("/notes", notes)')}`,
    "noteRoutes.ts": `import { Router } from "express"; export default Router().get("/all", (req, res) => res.end());`,
  };
  expect(routesOf(await read(files))).toEqual({ "GET /notes/all": [200] });
});

test("routers are found by a glob with a set of characters, among a module's variables", async () => {
  const main = `import glob, importlib
for file in glob.glob("*/views/[!_]*.py"):
    for value in importlib.import_module(file.replace("/", ".")[:-3]).__dict__.values():
        if isinstance(value, APIRouter): app.include_router(value, prefix="/api")`;
  const view = (path: string) =>
    `import fastapi\nrouter = fastapi.APIRouter()\n@router.get("${path}")\ndef show(): pass`;
  const routes = routesOf(await readPython(main, { "a/views/b.py": view("/b"), "a/views/_c.py": view("/c") }));
  expect(Object.keys(routes).toSorted()).toEqual(["GET /api/b", "GET /c"]);
});

test("a setting that a store takes in a box may be off", async () => {
  const main = `import store
class Setting:
    def __init__(self, name): self.value = store.load(name)
class Settings:
    def __setattr__(self, name, box): store.boxes[name] = box
    def __getattr__(self, name): return store.boxes[name].value
settings = Settings()
settings.OPEN = Setting("open")
@app.get("/")
def show():
    if not settings.OPEN: raise HTTPException(403)`;
  expect(routesOf(await readPython(main))).toEqual({ "GET /": [200, 403] });
});

test("type() tells a boolean from a status", async () => {
  const main = `def check(verdict):
    if type(verdict) is int: raise HTTPException(verdict)
    if type(verdict) is str: raise HTTPException(400)
@app.get("/a")
def a(): check(True)
@app.get("/b")
def b(): check(403)`;
  expect(routesOf(await readPython(main))).toEqual({ "GET /a": [200], "GET /b": [403] });
});

test("a back reference among SQLModel's options is an attribute", async () => {
  const main = `from sqlmodel import Field, Relationship, Session, SQLModel, select
class Group(SQLModel, table=True):
    id: int = Field(primary_key=True)
    children: list["Group"] = Relationship(sa_relationship_kwargs=dict(backref="parent"))
@app.get("/")
def show(): return Session().exec(select(Group).where(Group.parent == 1, Group.owner == 2)).all()`;
  const errors = checkAll(await readPython(main)).findings.filter(({ severity }) => severity === "error");
  expect(errors.map(({ description }) => description)).toEqual([expect.stringContaining('"owner"')]);
});

test.each([
  ['if (res.headers["x-sealed"]) return unseal(res.data.nonce); return res.data', "body.rows", 0],
  ["log(res.data.nonce); return res.data", "body.rows", 1],
  ["return res.data", "body.rows || body.data.rows", 0],
  ["return res.data", "body.data.rows", 1],
])("a helper that does %s, and a read of %s, give %i findings", async (helper, use, count) => {
  const web = `import axios from "axios"; function open(res) { ${helper} }
    export async function load() { const body = open(await axios.get("/a")); show(${use}); }`;
  const server = app('app.get("/a", (req, res) => res.json({ rows: [] }))');
  expect(await findings({ "app.ts": server, "web.ts": web })).toHaveLength(count);
});

test("calls with a hole count towards a public host being the project's own", async () => {
  const names = Array.from({ length: 10 }, (_, n) => `n${n}`);
  const routes = names.map((name) => `app.get("/notes/${name}", (req, res) => res.end());`);
  const calls = names.map(
    (name) => `export const ${name} = () => api.get("/notes/${name}"),
      any${name} = (kind) => api.get(\`/\${kind}/${name}\`);`,
  );
  const web = `import axios from "axios"; const api = axios.create({ baseURL: "https://notes.dev" }); ${calls.join("")}`;
  const { pairs } = checkAll(await read({ "app.ts": app(routes.join("")), "web.ts": web }));
  expect(new Set(pairs.map(({ key }) => key)).size).toBe(10);
});

test("a loader inside a package with no `__init__.py` imports its siblings by name", async () => {
  const features = Array.from({ length: 30 }, (_, n) => [
    `shop/parts/f${n}.py`,
    `import fastapi\nrouter = fastapi.APIRouter()\n@router.get("/${n}")\ndef show(): pass`,
  ]);
  const loader = `import importlib, pkgutil
def discover():
    return [importlib.import_module(f"shop.parts.{m.name}").router for m in pkgutil.iter_modules(["shop/parts"])]`;
  const main = 'from shop.loader import discover\nfor router in discover(): app.include_router(router, prefix="/api")';
  const routes = routesOf(await readPython(main, { "shop/loader.py": loader, ...Object.fromEntries(features) }));
  expect(Object.keys(routes).filter((route) => route.startsWith("GET /api/"))).toHaveLength(30);
});

test.each([
  ["req.headers.origin !== site", 0],
  ["!req.headers.cookie", 1],
])("middleware that refuses when %s gives %i warnings", async (refuses, count) => {
  const server = app(`const site = process.env.SITE;
    app.use((req, res, next) => (${refuses} ? res.sendStatus(403) : next()));
    app.get("/a", (req, res) => res.json({ a: 1 }));`);
  const web = 'export const load = async () => show((await (await fetch("/a")).json()).a);';
  expect(await findings({ "app.ts": server, "web.ts": web })).toHaveLength(count);
});

test.each([
  [{ detail: { type: "array", items: { type: "object", properties: { loc: {} } } } }, 0],
  [{ reason: { type: "string" } }, 1],
])("a documented 422 with %j that nothing sends gives %i warnings", async (properties, count) => {
  const content = { "application/json": { schema: { type: "object", properties } } };
  const responses = { 200: { description: "" }, 422: { description: "", content } };
  const document = { openapi: "3.1.0", info: { title: "", version: "" }, paths: { "/a": { get: { responses } } } };
  const { summaries } = await readContract(openapi, { "openapi.json": JSON.stringify(document) });
  const { findings, pairs } = checkAll([...(await readPython('@app.get("/a")\ndef show(): pass')), ...summaries]);
  expect(pairs).toHaveLength(1);
  expect(findings.filter(({ severity }) => severity === "warning")).toHaveLength(count);
});

test("a switch that a configuration file may turn hides no route", async () => {
  const main = `from pydantic import BaseModel
import yaml
class Features(BaseModel):
    verify: bool = False
class Config(BaseModel):
    prefix: str = "/api"
    features: Features = Features()
config = Config(**yaml.safe_load("config.yaml"))
if config.features.verify: app.add_api_route(config.prefix + "/verify", lambda: 1)`;
  expect(routesOf(await readPython(main))).toEqual({ "GET /api/verify": [200] });
});

test.each([
  ["BaseModel", false],
  ["BaseModel, Generic[T]", false],
  ["accounts.BaseUser", true],
])("a model that extends %s may have more fields: %s", async (bases, isOpen) => {
  const main = `from pydantic import BaseModel
from typing import Generic
import accounts
class User(${bases}):
    name: str
@app.get("/", response_model=User)
def show(): return accounts.current()`;
  expect(JSON.stringify(await readPython(main)).includes('"spreads"')).toBe(isOpen);
});

test.each([
  ["scripts/seed.ts", 0],
  ["public/scripts/page.ts", 1],
])("a failure that %s does not handle gives %i warnings", async (file, count) => {
  const server = app('app.get("/a", (req, res) => (req.user ? res.json({ a: 1 }) : res.sendStatus(401)))');
  const web = 'export const load = async () => show((await (await fetch("/a")).json()).a);';
  expect(await findings({ "app.ts": server, [file]: web })).toHaveLength(count);
});
