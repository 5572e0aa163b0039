// The two sides spell a field differently. That is a finding, unless something between them changes the fields.
import { checkAll } from "@suss/checker";
import axios from "@suss/pack-axios";
import fastapi from "@suss/pack-fastapi";
import flask from "@suss/pack-flask";
import hono from "@suss/pack-hono";
import pydantic from "@suss/pack-pydantic";
import rails from "@suss/pack-rails";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";

const BOTH = ["boundaryFieldRequired", "misreadProviderResponse"];

const withFastApi = (setUp: string, decorator = "") =>
  readFixture({
    packs: [fastapi, pydantic],
    files: {
      "main.py": `from fastapi import FastAPI
from fastapi.responses import JSONResponse
from pydantic import BaseModel
app = FastAPI()
${setUp}
${decorator}
class Note(BaseModel):
    due_at: str
@app.post("/notes")
def add(note: Note): return {"due_at": note.due_at}`,
    },
  });

const withRails = (filter: string, application = "") =>
  readFixture({
    packs: [rails],
    files: {
      "config/application.rb": application,
      "config/routes.rb": "Rails.application.routes.draw { resources :notes, only: :create }",
      "app/controllers/notes_controller.rb": `class NotesController < ActionController::API
  ${filter}
  def create = params[:due_at] ? render(json: { due_at: 1 }) : head(400)
end`,
    },
  });

async function kinds(server, client = "axios") {
  const web = `import axios from "axios"; import convert from "axios-case-converter"; const http = ${client};
    export const add = async () => (await http.post("/notes", { dueAt: "today" })).data.dueAt;`;
  const calls = await readFixture({ packs: [axios], files: { "web.js": web } });
  const { findings, pairs } = checkAll([...(await server), ...calls]);
  expect(pairs).toHaveLength(1);
  return findings.flatMap(({ severity, kind }) => (severity === "info" ? [] : kind)).sort();
}

test.each([
  ["axios", BOTH],
  ["convert(axios.create())", []],
  ["axios.create({ transformResponse: [camelize] })", ["boundaryFieldRequired"]],
  ["axios.create({ transformResponse: (text) => JSON.parse(text).note })", ["boundaryFieldRequired"]],
  ["axios.create({ transformResponse: [(text) => { try { return JSON.parse(text) } catch { return text } }] })", BOTH],
])("the client %s gives %j", async (client, expected) => {
  expect(await kinds(withFastApi(""), client)).toEqual(expected);
});

test.each([
  `class Wrapped(JSONResponse):
    def render(self, content): return super().render({"data": content})
app = FastAPI(default_response_class=Wrapped)`,
  `@app.middleware("http")
async def wrap(request, call_next):
    response = await call_next(request)
    return JSONResponse({"data": await parse(response.body_iterator)}, response.status_code)`,
])("FastAPI's fields are not compared behind: %s", async (setUp) => {
  expect(await kinds(withFastApi(setUp))).toEqual([]);
});

test("a model whose fields a decorator changes requires none", async () => {
  const partial = `def partial(model):
    for field in model.model_fields.values(): field.default = None
    model.model_rebuild(force=True)
    return model`;
  expect(await kinds(withFastApi(partial, "@partial"))).toEqual(["misreadProviderResponse"]);
});

test.each([
  ["", "", BOTH],
  ["before_action { params.deep_transform_keys!(&:underscore) }", "", []],
  ["", "config.middleware.use OliveBranch::Middleware", []],
])("Rails with %j and %j gives %j", async (filter, application, expected) => {
  expect(await kinds(withRails(filter, application))).toEqual(expected);
});

test.each([
  ["response.headers.add('a', 'b')", ["misreadProviderResponse"]],
  ["response.set_data(camelize(response.get_data()))", []],
])("Flask's after_request with %s gives %j", async (change, expected) => {
  const app = `from flask import Flask
app = Flask(__name__)
@app.after_request
def finish(response):
    ${change}
    return response
@app.post("/notes")
def add(): return {"due_at": 1}`;
  expect(await kinds(readFixture({ packs: [flask], files: { "app.py": app } }))).toEqual(expected);
});

test.each([
  ["c.res = c.json({ data: await c.res.json() })", []],
  ["c.header('x-seen', 'yes')", ["misreadProviderResponse"]],
])("Hono middleware that ends with `%s` gives %j", async (after, kinds) => {
  const files = {
    "app.ts": `import { Hono } from "hono";
      export default new Hono().use(async (c, next) => { await next(); ${after} }).get("/a", (c) => c.json({ id: 1 }));`,
    "api.ts": `import axios from "axios"; export const id = async () => (await axios.get("/a")).data.data.id;`,
  };
  expect(checkAll(await readFixture({ packs: [hono, axios], files })).findings.map(({ kind }) => kind)).toEqual(kinds);
});
