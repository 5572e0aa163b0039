// Habits of applications whose server and client are in two languages, or in two packages.

import { createAdapter as createPythonAdapter } from "@suss/adapter-python";
import { createAdapter } from "@suss/adapter-typescript";
import type { BehavioralSummary } from "@suss/behavioral-ir";
import { checkAll } from "@suss/checker";
import openapi from "@suss/contract-openapi";
import { readProject } from "@suss/evaluator";
import { assembleSummaries } from "@suss/extractor";
import fastapi from "@suss/pack-fastapi";
import fetch from "@suss/pack-fetch";
import rails from "@suss/pack-rails";
import requests from "@suss/pack-requests";
import { callsOf, readContractFixture, readFixture, routesOf } from "@suss/testing";
import { describe, expect, test } from "vitest";

const readClient = (files: Record<string, string>) => readFixture({ packs: [fetch], files });
const problems = (summaries: BehavioralSummary[]): string[] =>
  checkAll(summaries).findings.flatMap(({ severity, description }) => (severity === "info" ? [] : description));

describe("a Rails application", () => {
  const readServer = (routes: string) =>
    readFixture({
      packs: [rails],
      files: {
        "config/routes.rb": `Rails.application.routes.draw do\n${routes}\nend`,
        "app/controllers/notes_controller.rb": `class NotesController < ActionController::Base
  def show
    respond_to do |format|
      format.html { head :not_acceptable }
      format.json { head :ok }
    end
  end
  def update = head(:ok)
  def latest = head(Note.last&.then { :ok } || :not_found)
  def create = request.body.read.present? ? head(:created) : head(:bad_request)
end`,
      },
    });

  test("takes a namespace for the controller of a route that names none", async () => {
    expect(routesOf(await readServer("namespace(:notes) { post :update }"))).toEqual({ "POST /notes/update": [200] });
  });

  test("runs a block behind `&.` only for what is there", async () => {
    expect(routesOf(await readServer(`get "latest", to: "notes#latest"`))).toEqual({ "GET /latest": [200, 404] });
  });

  test("requires no field for reading the stream of the body", async () => {
    const web = `export const add = async (text) => (await fetch("/notes", { method: "POST", body: JSON.stringify({ text }) })).ok;`;
    const server = await readServer("resources :notes, only: :create");
    expect(routesOf(server)).toEqual({ "POST /notes": [201, 400] });
    expect(problems([...server, ...(await readClient({ "web.js": web }))])).toEqual([]);
  });

  test("takes the calls that name its routes", async () => {
    const web = `export const save = (id) => fetch(Routes.note_path(id), { method: "PATCH" });
      export const other = (id) => fetch(Routes.user_path(id));`;
    const server = await readServer("resources :notes, only: %i[show update]");
    const { pairs } = checkAll([...server, ...(await readClient({ "web.js": web }))]);
    expect(pairs.map(({ key }) => key)).toEqual(["PATCH /notes/{id}"]);
  });

  test("does not answer a request for JSON as it does one for a page", async () => {
    const server = await readServer("resources :notes, only: :show");
    const load = (url: string) =>
      readClient({ "web.js": `export const load = async () => (await fetch("${url}")).json();` });
    const paths = { "/notes/{id}": { get: { responses: { 200: { description: "" } } } } };
    const files = { "api.json": JSON.stringify({ openapi: "3.0.0", info: { title: "", version: "1" }, paths }) };
    const document = await readContractFixture({ reader: openapi, files, source: "api.json" });
    expect(problems([...server, ...document, ...(await load("/notes/1.json"))])).toEqual([]);
    expect(problems([...server, ...(await load("/notes/1"))])).toEqual([expect.stringContaining("406")]);
  });

  test("leaves the paths of a gem to it, and not to a catch-all", async () => {
    const server = await readServer(`devise_for :users\nmatch "*path", to: "notes#show", via: :all`);
    const web = `export const signIn = () => fetch("/users/auth/github"); export const other = () => fetch("/other");`;
    const { unmatched } = checkAll([...server, ...(await readClient({ "web.js": web }))]);
    expect(unmatched.consumers.map(({ key }) => key)).toEqual(["GET /users/auth/github"]);
  });
});

test("the scripts of a page template are read, with a hole for each tag", async () => {
  const page = `<p>fetch("/text")</p><script>
    {% if admin %} const id = {{ note.id }}; {% endif %}
    function drop() { fetch("/notes/{{ note.id }}/pin", { method: "DELETE" }); fetch(\`/users/<%= user.id %>\`); }
  </script>`;
  const calls = callsOf(await readClient({ "templates/note.html": page, "docs/note.html": page }));
  expect(calls).toEqual([
    expect.stringMatching(/^DELETE \/notes\/\{\w+\}\/pin$/),
    expect.stringMatching(/^GET \/users\/\{\w+\}$/),
  ]);
});

test("each tag in a URL is named after its own text", async () => {
  const page = `<script>function stop() { fetch("/jobs/<%= job.id %>?token=<%= form_token %>") }</script>`;
  expect(callsOf(await readClient({ "templates/job.html": page }))).toEqual(["GET /jobs/{id}"]);
});

/** Reads one file as a project, with the others as its sibling packages. */
async function readPart(texts: Record<string, string>, create: typeof createAdapter, pack: typeof fetch, own: string) {
  const files = {
    all: Object.keys(texts),
    has: (file: string) => file in texts,
    readText: (file: string) => texts[file],
  };
  return readProject({ files, adapter: await create(files), packs: [pack], sources: [own] });
}

test("a wrapper in another package is followed, and that package's own calls are left to its read", async () => {
  const texts: Record<string, string> = {
    "lib/send.ts": `export const send = (path) => fetch("/api" + path); export const ping = () => void fetch("/ping");`,
    "lib/index.ts": `export * from "./send";`,
    "app/notes.ts": `import { send } from "../lib"; export const load = () => send("/notes");`,
  };
  const { structures } = await readPart(texts, createAdapter, fetch, "app/notes.ts");
  expect(callsOf(assembleSummaries(structures))).toEqual(["GET /api/notes"]);
});

test("a client in another package may be a long file", async () => {
  const texts: Record<string, string> = {
    "lib/api-client.ts": `export const send = (path) => fetch("/api" + path);\n${"// a note\n".repeat(2000)}`,
    "app/notes.ts": `import { send } from "../lib/api-client"; export const load = () => send("/notes");`,
  };
  const { structures } = await readPart(texts, createAdapter, fetch, "app/notes.ts");
  expect(callsOf(assembleSummaries(structures))).toEqual(["GET /api/notes"]);
});

test("a router in another package has its routes where the application includes it", async () => {
  const texts: Record<string, string> = {
    "extra/__init__.py": `from fastapi import APIRouter\nrouter = APIRouter()\n@router.get("/notes")\ndef notes(): pass`,
    "main.py": `from fastapi import FastAPI\nfrom extra import router\nFastAPI().include_router(router, prefix="/api")`,
  };
  const { structures } = await readPart(texts, createPythonAdapter, fastapi, "main.py");
  expect(routesOf(assembleSummaries(structures))).toEqual({ "GET /api/notes": [200] });
});

test("a Python module whose name or folder ends in _test is a test only when it holds one", async () => {
  const module = (path: string, rest = ""): string =>
    `from app import app\n@app.get("${path}")\ndef run():\n    return {}\n${rest}`;
  const files = {
    "app.py": "from fastapi import FastAPI\napp = FastAPI()",
    "speed_test.py": module("/speed"),
    "lab_tests/routes.py": module("/lab"),
    "api_tests/case.py": module("/case", "def test_run():\n    assert run() == {}"),
    "app_test.py": module("/fake", "def test_run():\n    assert run() == {}"),
  };
  expect(routesOf(await readFixture({ packs: [fastapi], files }))).toEqual({ "GET /speed": [200], "GET /lab": [200] });
});

test("the routes of a plain Starlette application are read", async () => {
  const app = `from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route
async def events(request):
    return JSONResponse({}, status_code=202)
app = Starlette(routes=[Route("/events/{id}", events, methods=["POST"])])`;
  expect(routesOf(await readFixture({ packs: [fastapi], files: { "app.py": app } }))).toEqual({
    "POST /events/{id}": [202],
  });
});

describe("a FastAPI application", () => {
  const ROUTER = `from fastapi import APIRouter, HTTPException
router = APIRouter()
@router.delete("/tokens")
def revoke(token: str, reason: str = ""): return {}
@router.post("/notes")
def add():
    if busy(): raise HTTPException(409)
    return {}`;
  const application = (more = "") =>
    `from fastapi import FastAPI\nfrom routes import router\napp = FastAPI()\n${more}\napp.include_router(router)`;
  const check = async (web: string, files = {}) =>
    problems([
      ...(await readFixture({ packs: [fastapi], files: { "routes.py": ROUTER, "main.py": application(), ...files } })),
      ...(await readClient({ "web.js": web })),
    ]);
  const revoking = (query: string) =>
    `export async function revoke(t, more) { show(await (await fetch("/tokens?" + ${query}, { method: "DELETE" })).json()); }`;

  test("has no 422 for a call that sends each text parameter that it requires", async () => {
    expect(await check(revoking('"token=" + t'))).toEqual([]);
    expect(await check(revoking("more"))).toEqual([expect.stringContaining("status 422")]);
  });

  test.each([
    ["GET", "", []],
    ["DELETE", "", []],
    ["PUT", ", body: JSON.stringify(note)", [expect.stringContaining("status 422")]],
  ])("has a 422 for a %s of a numbered note only if it sends a body", async (method, body, expected) => {
    const routes = `from fastapi import APIRouter\nrouter = APIRouter()
@router.get("/notes/{id}")
@router.delete("/notes/{id}")
def use(id: int): return {}
@router.put("/notes/{id}")
def put(id: int, note: dict): return {}`;
    const web = `export async function send(id, note) {
      show(await (await fetch("/notes/" + id, { method: "${method}"${body} })).json());
    }`;
    expect(await check(web, { "routes.py": routes })).toEqual(expected);
  });

  test.each([
    ["pydantic==1.10.4", []],
    ["pydantic==2.7.0\npydantic-settings==1.0.0", [expect.stringContaining('body field "tag"')]],
  ])("with %s, may require a field that can be None", async (pins, expected) => {
    const routes = `from fastapi import APIRouter\nfrom pydantic import BaseModel\nrouter = APIRouter()
class Note(BaseModel):
    text: str
    tag: str | None
@router.post("/notes")
def add(note: Note): return {}`;
    const web = `export const add = async (text) => (await fetch("/notes", { method: "POST", body: JSON.stringify({ text }) })).ok;`;
    expect(await check(web, { "routes.py": routes, "requirements.txt": pins })).toEqual(expected);
  });

  test("is not the target of its own calls to other services, of which one fits a route by chance", async () => {
    const sender = (name: string, paths: string[]) =>
      `import requests\n${paths.map((path, at) => `def ${name}${at}(config): return requests.post(config.host + "${path}").json()`).join("\n")}`;
    const others = Array.from({ length: 10 }, (_, at) => `/pages${at}`);
    const files = { "routes.py": ROUTER, "main.py": application(), "wiki.py": sender("wiki", others) };
    const paired = async (more) =>
      checkAll(
        await readFixture({ packs: [fastapi, requests], files: { "crm.py": sender("crm", ["/notes"]), ...more } }),
      ).pairs;
    expect(await paired(files)).toHaveLength(0);
    expect(await paired({ ...files, "wiki.py": "" })).toHaveLength(1);
  });

  test("takes no body from a parameter of a plain class, which a rewritten signature supplies", async () => {
    const routes = `from typing import Generic, TypeVar
from fastapi import APIRouter, Depends
from makefun import with_signature
router = APIRouter()
class Subject(Generic[TypeVar("S")]):
    name: str
    def __init__(self, name): self.name = name
@with_signature(built())
def signed_in(subject: Subject): return subject
@router.post("/notes")
def add(subject = Depends(signed_in)): return {}`;
    const web = `export const add = async () => (await fetch("/notes", { method: "POST" })).ok;`;
    expect(await check(web, { "routes.py": routes })).toEqual([]);
  });

  test("is one provider when a script mounts its routers again", async () => {
    const web = 'export async function add() { show(await (await fetch("/notes", { method: "POST" })).json()); }';
    expect(await check(web, { "export_schema.py": application() })).toEqual([expect.stringContaining("status 409")]);
  });
});
