import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import flask from "../src/index.js";

const routes = async (code: string) => routesOf(await readFixture({ packs: [flask], files: { "app.py": code } }));

test("Quart's views, hooks and error handlers are awaited", async () => {
  const found = await routes(`
from quart import Blueprint, Quart, abort, jsonify, make_response, request
app = Quart(__name__)
notes = Blueprint("notes", __name__, url_prefix="/notes")
class Locked(Exception): pass

@notes.before_request
async def signed_in():
    if not request.headers.get("Authorization"):
        return {"error": "no"}, 401

@app.errorhandler(Locked)
async def locked(error):
    return jsonify(error="locked"), 423

@notes.post("/<int:id>")
async def change(id):
    note = await request.get_json()
    if not note: abort(400)
    if id == 1: raise Locked()
    return await make_response(jsonify(id=id), 201)

app.register_blueprint(notes)
`);
  expect(found).toEqual({ "POST /notes/{id}": [201, 400, 401, 423] });
});

test("flask-openapi3 validates the parameters of a method's decorator, and of no other", async () => {
  const found = await routes(`
from flask_openapi3 import APIBlueprint, OpenAPI
from pydantic import BaseModel
api = APIBlueprint("books", __name__, url_prefix="/books")
class Book(BaseModel):
    title: str

@api.post("/")
def add(body: Book):
    if body.title == "taken": return {"error": "taken"}, 409
    return {}, 201

@api.get("/")
def index():
    return []

@api.route("/plain/<path>")
def plain(path: str):
    return path

app = OpenAPI(__name__)
app.register_api(api)
`);
  expect(found).toEqual({ "POST /books": [201, 409, 422], "GET /books": [200], "GET /books/plain/{path}": [200] });
});

test.each(["main.py", "zero.py"])("pages that %s runs by path are handed their blueprint", async (loader) => {
  const page = `from flask import abort\n@manager.get("/list")\ndef show(): abort(410)`;
  const files = {
    [loader]: `import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from flask import Blueprint, Flask
from unread import cors
app = Flask(__name__)
app = cors(app)
for path in (Path(__file__).parent / "pages").glob("*.py"):
    spec = spec_from_file_location(path.stem, path)
    page = module_from_spec(spec)
    page.manager = Blueprint(path.stem, path.stem)
    spec.loader.exec_module(page)
    app.register_blueprint(page.manager, url_prefix=("/win/" if sys.platform.startswith("win") else "/") + path.stem)`,
    "pages/notes.py": page,
    "pages/users.py": page,
  };
  const found = routesOf(await readFixture({ packs: [flask], files }));
  expect(found).toEqual({ "GET /notes/list": [410], "GET /users/list": [410] });
});

test("a view under a decorator that calls it in several places has each outcome once", async () => {
  const code = `from flask import Flask, abort, g, request
app = Flask(__name__)
def permitted(view):
    def wrapper(*args, **kwargs):
        if request.args.get("key"):
            g.user = "key"
            return view(*args, **kwargs)
        if request.args.get("token"):
            if request.args.get("expired"): abort(401)
            return view(*args, **kwargs)
        abort(403)
    return wrapper
@app.get("/a")
@permitted
def show():
    if request.args.get("gone"): abort(410)
    return {}`;
  const summaries = await readFixture({ packs: [flask], files: { "app.py": code } });
  const route = summaries.find(({ kind }) => kind === "handler");
  expect(route?.transitions.map(({ id }) => id.split(":")[2])).toEqual(["401", "403", "410", "200"]);
});

test("names come through a star import of the library, beside others and the built-ins", async () => {
  const found = await routes(`
from flask import *
from os.path import *
from typing import *
app = Flask(__name__)
@app.post("/notes")
def add():
    if len([]) > 0: abort(410)
    if exists(request.form["name"]): abort(409)
    response = jsonify({})
    response.status = "202 Accepted"
    return response
`);
  expect(found).toEqual({ "POST /notes": [202, 400, 409] });
});

test("routes are found on current_app, and on a blueprint that is imported by a string", async () => {
  const files = {
    "shop/__init__.py": `from flask import Flask
from werkzeug.utils import import_string
def create_app():
    app = Flask(__name__)
    app.before_request(lambda: ("", 429) if busy() else None)
    app.register_blueprint(import_string("shop.notes:notes"), url_prefix="/notes")
    with app.app_context():
        from . import pages
    return app`,
    "shop/notes.py":
      'from flask import Blueprint\nnotes = Blueprint("notes", __name__)\n@notes.get("/all")\ndef all(): return []',
    "shop/pages.py": 'from flask import current_app as app\n@app.route("/about")\ndef about(): return ""',
  };
  expect(routesOf(await readFixture({ packs: [flask], files }))).toEqual({
    "GET /notes/all": [200, 429],
    "GET /about": [200, 429],
  });
});

test.each(["Live", "Live()", '"settings.Live"'])("a prefix comes from what from_object(%s) loads", async (given) => {
  const files = {
    "settings.py": 'class Base: API_PREFIX = "/api"\nclass Live(Base): pass',
    "app.py": `from flask import Blueprint, Flask
from settings import Live
app, notes = Flask(__name__), Blueprint("notes", __name__)
app.config.from_object(${given})
notes.get("/notes")(lambda: "")
app.register_blueprint(notes, url_prefix=app.config["API_PREFIX"])`,
  };
  expect(routesOf(await readFixture({ packs: [flask], files }))).toEqual({ "GET /api/notes": [200] });
});

test("a library's subclass of Flask is an application", async () => {
  const found = await routes(`
from company.web import CustomFlask
from flask import Blueprint
notes = Blueprint("notes", __name__)
@notes.get("/")
def index(): return {}
CustomFlask(__name__).register_blueprint(notes, url_prefix="/notes")
`);
  expect(found).toEqual({ "GET /notes": [200] });
});

test("a status of None is the default one", async () => {
  const found = await routes(`
from flask import Flask, make_response, request
app = Flask(__name__)
@app.get("/")
def index(): return make_response({}, 409 if request.args.get("a") else None)
`);
  expect(found).toEqual({ "GET /": [200, 409] });
});

test("an error handler on current_app covers the application's blueprints", async () => {
  const files = {
    "errors.py": `from flask import current_app
class Locked(Exception): pass
@current_app.errorhandler(Locked)
def locked(error): return "", 423`,
    "app.py": `from flask import Blueprint, Flask
def create():
    app, notes = Flask(__name__), Blueprint("notes", __name__)
    with app.app_context():
        from errors import Locked
    @notes.get("/notes")
    def show(): raise Locked()
    app.register_blueprint(notes)
    return app
application = create()`,
  };
  expect(routesOf(await readFixture({ packs: [flask], files }))).toEqual({ "GET /notes": [423] });
});

test("a response is no tuple", async () => {
  const found = await routes(`
from flask import Flask, jsonify
app = Flask(__name__)
@app.get("/")
def show():
    out = jsonify(ok=True)
    return ("", 500) if isinstance(out, tuple) else out
`);
  expect(found).toEqual({ "GET /": [200] });
});

test("a guard's response is an instance of Response", async () => {
  const found = await routes(`
from flask import Flask, Response, redirect, session
app = Flask(__name__)
def guard():
    return {"name": "a"} if session.get("user") else redirect("/login")
@app.get("/a")
def read():
    user = guard()
    if isinstance(user, Response): return user
    return {}
`);
  expect(found).toEqual({ "GET /a": [200, 302] });
});

test("a file that the request names may be missing from its directory", async () => {
  const found = await routes(`
from flask import Flask, send_from_directory
app = Flask(__name__)
@app.get("/files/<name>")
def named(name): return send_from_directory("files", name)
@app.get("/")
def index(): return send_from_directory("files", "index.html")
`);
  expect(found).toEqual({ "GET /files/{name}": [200, 404], "GET /": [200] });
});
