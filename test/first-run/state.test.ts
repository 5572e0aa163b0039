// A request does not find the program as set-up left it.
import fastapi from "@suss/pack-fastapi";
import flask from "@suss/pack-flask";
import pydantic from "@suss/pack-pydantic";
import rails from "@suss/pack-rails";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import { app, read } from "../support/read-app.js";

const EITHER = [200, 503];

test.each([
  ['const state = { name: "x" }', "state.isOn = true", EITHER],
  ["class state {}", "state.isOn = true", EITHER],
  ["const state = new (class {})()", "state.isOn = true", EITHER],
  ["const state = { isOn: false }", "Object.assign(state, load())", EITHER],
  ["const state = { open() { this.isOn = true; } }", "", EITHER],
  ["const state = { isOn: null, open() { this.isOn = true; } }", "", EITHER],
  ["const state = new (class extends Base { constructor() { super(); this.isOn = false; } })()", "", EITHER],
  ['const state = { name: "x" }', "other.isOn = true", [503]],
])("%s, with %s elsewhere", async (declaration, change, statuses) => {
  const files = {
    "base.ts": "export class Base { open() { this.isOn = true; } }",
    "state.ts": `import { Base } from "./base"; export ${declaration};`,
    "start.ts": `import { state } from "./state"; export function start() { ${change}; }`,
    "app.ts": `import { state } from "./state"; ${app('app.get("/", (req, res) => res.sendStatus(state.isOn ? 200 : 503));')}`,
  };
  expect(routesOf(await read(files))).toEqual({ "GET /": statuses });
});

const FLAG = "    def __init__(self): self.is_on = False\n";
const START = "    def start(self): self.is_on = True";

test.each([
  [`class State:\n${FLAG}    def put(self, key, value): setattr(self, key, value)`, "state", EITHER],
  ["class State:\n    is_on = False\n    def load(self, data): self.__dict__.update(data)", "state", EITHER],
  ["class State(BaseModel):\n    is_on: bool = False\ndef put(key): setattr(state, key, True)", "state", EITHER],
  ["@dataclass\nclass State:\n    is_on: bool = False\ndef start(): state.is_on = True", "state", EITHER],
  ["@dataclass\nclass State:\n    is_on: bool = False", "state", [503]],
  [
    `class State:\n    _instance = None\n    def __new__(cls): return cls._instance\n${FLAG}${START}`,
    "State()",
    EITHER,
  ],
  [`class Singleton(type): pass\nclass State(metaclass=Singleton):\n${FLAG}${START}`, "State()", EITHER],
  [`class State:\n${FLAG}${START}`, "State()", [503]],
])("%s, asked as %s", async (declaration, holder, statuses) => {
  const code = `from dataclasses import dataclass
from fastapi import FastAPI, HTTPException
from pydantic import BaseModel
${declaration}
state = State()
app = FastAPI()
@app.get("/")
def ready():
    if not ${holder}.is_on: raise HTTPException(503)`;
  const summaries = await readFixture({ packs: [fastapi, pydantic], files: { "main.py": code } });
  expect(routesOf(summaries)).toEqual({ "GET /": statuses });
});

test.each(["State.is_on", "State::LOCKS[params[:id]]"])("%s may be set in Ruby", async (flag) => {
  const files = {
    "config/routes.rb": 'Rails.application.routes.draw { root "pages#show" }',
    "config/initializers/state.rb": 'State.is_on = ENV["ON"]',
    "app/models/state.rb": "module State\n  LOCKS = {}\n  mattr_accessor :is_on, default: false\nend",
    "app/controllers/pages_controller.rb": `class PagesController < ActionController::API
      def show = head(${flag} ? 200 : 503)
    end`,
  };
  expect(routesOf(await readFixture({ packs: [rails], files }))).toEqual({ "GET /": EITHER });
});

test("a field that only a method sets may be set when a request comes", async () => {
  const code = app(`
    class Notes { find(id) { if (!id) throw { status: 404 }; } }
    class Store { async start() { this.link = await connect(); this.notes = new Notes(); } }
    const store = new Store();
    app.get("/ready", (req, res) => res.sendStatus(store.link ? 200 : 503));
    app.get("/notes", (req, res) => { store.notes.find(req.query.id); res.sendStatus(store.other ? 201 : 200); });`);
  expect(routesOf(await read({ "app.ts": code }))).toEqual({ "GET /ready": [200, 503], "GET /notes": [200, 404] });
});

test.each([
  ['getattr(store, "link", None)', [200, 503]],
  ['hasattr(store, "link")', [200, 503]],
  ['hasattr(store, "other")', [503]],
])("%s, where a method sets the link", async (test, statuses) => {
  const code = `from flask import Flask
class Store:
    def start(self): self.link = connect()
store = Store()
app = Flask(__name__)
@app.get("/")
def ready(): return "", 200 if ${test} else 503`;
  expect(routesOf(await readFixture({ packs: [flask], files: { "app.py": code } }))).toEqual({ "GET /": statuses });
});

test.each([
  "const counts = { bad: 0 }; for (const row of db.all()) counts[row.kind]++; const isOn = counts.bad > 0;",
  "class Note {} const note = new Note(); db.save(note); const isOn = note.id;",
  "const { a: { isOn } } = _.merge({ a: {} }, req.query);",
  "const { a: { isOn } } = _.merge({}, { a: { isOn: true } }, { a: { b: 1 } }, req.query.on ? {} : { a: { isOn: false } });",
])("a request's own value may change: %s", async (code) => {
  const route = app(`app.get("/", (req, res) => { ${code} res.sendStatus(isOn ? 200 : 503); });`);
  const files = { "app.ts": `import db from "db"; import _ from "lodash"; ${route}` };
  expect(routesOf(await read(files))).toEqual({ "GET /": EITHER });
});

test.each([
  [
    '() => { warn("not ready"); throw new Error("not ready") }',
    "export const use = (given) => { check = given };",
    [200, 403],
  ],
  ["() => true", "export const use = (given) => { check = given };", [200, 403]],
  ["() => true", "", [200]],
])("a variable that starts as %s, beside %j", async (placeholder, setter, statuses) => {
  const summaries = await read({
    "app.ts": app(`let check = ${placeholder}; ${setter}
      app.get("/", (req, res) => res.sendStatus(check(req) ? 200 : 403));`),
  });
  expect(routesOf(summaries)).toEqual({ "GET /": statuses });
});
