// Calls that reach a route by its name, or below a prefix that only its application knows.
import { checkAll } from "@suss/checker";
import fastapi from "@suss/pack-fastapi";
import fetch from "@suss/pack-fetch";
import flask from "@suss/pack-flask";
import htmx from "@suss/pack-htmx";
import httpx from "@suss/pack-httpx";
import nextjs from "@suss/pack-nextjs";
import rails from "@suss/pack-rails";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";

async function check(server, client, packs = [fetch]) {
  const result = checkAll([...(await readFixture(server)), ...(await readFixture({ packs, files: client }))]);
  const errors = result.findings.filter(({ severity }) => severity === "error").map(({ description }) => description);
  return { pairs: result.pairs.map(({ key, provider }) => `${key} in ${provider.location.file}`), errors };
}

const FLASK = {
  packs: [flask],
  files: {
    "app.py": `from flask import Blueprint, Flask
app, notes = Flask(__name__), Blueprint("notes", __name__, url_prefix="/notes")
@notes.post("/<id>/pin")
def pin(id): return {}
@notes.get("/count")
def count(): return {}
app.register_blueprint(notes)`,
  },
};

test("a script in a template reaches the route that it names", async () => {
  const page = `<script>const pin = () => fetch("{{ url_for('notes.pin', id=note.id) }}?a=" + a, { method: "POST" });</script>`;
  expect(await check(FLASK, { "templates/a.html": page })).toEqual({
    pairs: ["POST /notes/{id}/pin in app.py"],
    errors: [],
  });
});

test("so does a tag that writes the whole string", async () => {
  const page = `<script>const count = () => fetch({{ url_for('notes.count') | tojson }});</script>`;
  expect((await check(FLASK, { "templates/a.html": page })).pairs).toEqual(["GET /notes/count in app.py"]);
});

test("so does a script that is a template itself", async () => {
  const script = `{% if user %} const count = () => fetch("{{ url_for('notes.count') }}"); {% endif %}`;
  expect(await check(FLASK, { "templates/js/a.js": script })).toEqual({
    pairs: ["GET /notes/count in app.py"],
    errors: [],
  });
});

test.each([
  ["notes.count", ["GET /notes/count in app.py"]],
  ["notes.pin", []],
])("a script takes a path from the pages that declare it, when the second names %s", async (second, pairs) => {
  const page = (name: string) => `<script>const count_url = "{{ url_for('${name}') }}";</script>`;
  const client = {
    "templates/a.html": page("notes.count"),
    "templates/b.html": page(second),
    "static/count.js": "function load() { return fetch(count_url); }",
  };
  expect(await check(FLASK, client)).toEqual({ pairs, errors: [] });
});

const dropNote = (tag) => `const drop = (id) => fetch("${tag}/" + id + ".json", { method: "DELETE" });`;

test.each([
  ["a.html.erb", `<script>${dropNote("<%= notes_path %>")}</script>`],
  [
    "a.html.slim",
    `div\n  javascript:\n    const a = #{{ b({ c: 1 }) }};\n\n    ${dropNote("#{notes_path}")}\n  p it's text`,
  ],
  ["a.html.haml", `:javascript\r\n  ${dropNote("#{notes_path(a: { b: 1 })}")}`],
])("a path may go on after a Rails helper in %s", async (name, page) => {
  const files = {
    "config/routes.rb": "Rails.application.routes.draw { resources :notes, only: [:index, :destroy] }",
    "app/controllers/notes_controller.rb":
      "class NotesController < ActionController::API\n  def index = head(:ok)\n  def destroy = head(:ok)\nend",
  };
  const { pairs } = await check({ packs: [rails], files }, { [`app/views/${name}`]: page });
  expect(pairs).toEqual(["DELETE /notes/{id} in app/controllers/notes_controller.rb"]);
});

const fastapiApp = (options: string, parameters = "") => ({
  packs: [fastapi],
  files: {
    "main.py": `from fastapi import FastAPI, Form, UploadFile\napp = FastAPI(${options})\n@app.post("/notes")\ndef add(${parameters}): pass`,
  },
});

test.each([
  ['root_path="/api"', ["POST /notes in main.py"]],
  ["", []],
])("a route that forwards to FastAPI(%s) does not pair with itself", async (options, pairs) => {
  const route = `export const POST = () => fetch(process.env.API + "/api/notes", { method: "POST" });`;
  const client = { "app/api/notes/route.ts": route };
  expect((await check(fastapiApp(options), client, [nextjs, fetch])).pairs).toEqual(pairs);
});

test("a page's call goes to its own route, and not to the one that a proxy might lead to", async () => {
  const client = {
    "pages/api/notes.ts": "export default (req, res) => res.json({});",
    "pages/index.tsx": 'export const add = () => fetch("/api/notes", { method: "POST" });',
  };
  const { pairs } = await check(fastapiApp('root_path="/api"'), client, [nextjs, fetch]);
  expect(pairs).toEqual(["* /api/notes in pages/api/notes.ts"]);
});

test("a body of fields and files lacks neither", async () => {
  const client = `import httpx\ndef add(file): httpx.post("http://localhost/notes", data={"title": "a"}, files={"scan": file})`;
  const server = fastapiApp("", "scan: UploadFile, title: str = Form()");
  expect(await check(server, { "client.py": client }, [httpx])).toEqual({
    pairs: ["POST /notes in main.py"],
    errors: [],
  });
});

test("an attribute reaches a route by a name with a hyphen", async () => {
  const server = {
    "main.py": 'from fastapi import FastAPI\napp = FastAPI()\n@app.post("/notes", name="add-note")\ndef add(): pass',
  };
  const page = { "templates/list.html": `<form hx-post="{{ url_for('add-note') }}"></form>` };
  const sides = [readFixture({ packs: [fastapi], files: server }), readFixture({ packs: [htmx], files: page })];
  expect(checkAll((await Promise.all(sides)).flat()).pairs).toHaveLength(1);
});
