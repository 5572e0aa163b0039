import marshmallow from "@suss/pack-marshmallow";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import flask from "../src/index.js";

const HEAD = `from flask import Blueprint, Flask, Response, abort, jsonify, make_response, redirect, request
app = Flask(__name__)
`;

const routes = async (code: string) =>
  routesOf(await readFixture({ packs: [flask], files: { "app.py": HEAD + code } }));

test("every way to return a status", async () => {
  const found = await routes(`
@app.route("/items", methods=["GET", "POST"])
def items():
    if request.method == "POST":
        return jsonify(id=1), 201, {"Location": "/items/1"}
    return [1, 2]
@app.put("/items/<int:id>")
def change(id):
    if id == 0: return "no", "404 Not Found"
    if id == 1: return make_response({}, 409)
    if id == 2: return redirect("/items")
    if id == 3: return Response(status=204)
    if id == 4: return "ok", {"ETag": "1"}
    response = jsonify({})
    response.status_code = 202
    return response
`);
  expect(found).toEqual({
    "GET /items": [200],
    "POST /items": [201],
    "PUT /items/{id}": [200, 202, 204, 302, 404, 409],
  });
});

test("blueprints nest, a given prefix replaces their own, and their hooks stay inside", async () => {
  const found = await routes(`
outer = Blueprint("outer", __name__, url_prefix="/own")
inner = Blueprint("inner", __name__, url_prefix="/inner/")
@inner.route("/<path:rest>")
def deep(rest): return ""
@outer.before_request
def check():
    if not request.headers.get("Authorization"): return {}, 401
@app.get("/open")
def open_page(): return ""
outer.register_blueprint(inner)
app.register_blueprint(outer, url_prefix="/given")
`);
  expect(found).toEqual({ "GET /given/inner/{rest+}": [200, 401], "GET /open": [200] });
});

test("an error goes to the handler for its status or its nearest class", async () => {
  const found = await routes(`
from werkzeug.exceptions import Conflict, HTTPException
class Refused(Exception): pass
class Locked(Refused): pass
class Unpaid(HTTPException):
    code = 402
app.register_error_handler(Locked, lambda error: ("", 423))
app.register_error_handler(Refused, lambda error: ("", 400))
@app.errorhandler(404)
def missing(error): return "", 410
@app.errorhandler(HTTPException)
def as_json(error): return {"error": error.name}, error.code
@app.get("/<int:n>")
def fail(n):
    if n == 1: raise Locked()
    if n == 2: abort(404)
    if n == 3: raise Conflict()
    raise Unpaid()
`);
  expect(found).toEqual({ "GET /{n}": [402, 409, 410, 423] });
});

test("class views and extensions", async () => {
  const found = await routes(`
from flask.views import MethodView
from flask_jwt_extended import jwt_required
from flask_login import login_required
from flask_restful import Api, Resource
class Profile(MethodView):
    decorators = [login_required]
    def get(self): return {}
    def helper(self): abort(500)
class Note(Resource):
    @jwt_required()
    def delete(self, id): return "", 204
app.add_url_rule("/profile", view_func=Profile.as_view("profile"))
api = Api(prefix="/api")
api.add_resource(Note, "/notes/<id>")
api.init_app(app)
`);
  expect(found).toEqual({ "GET /profile": [200, 401], "DELETE /api/notes/{id}": [204, 401] });
});

test("a namespace is served under its name, or under the path that it is added with", async () => {
  const found = await routes(`
from flask_restx import Api, Namespace, Resource
api = Api(app, prefix="/v1")
teams, users = api.namespace("teams"), Namespace("users")
@teams.route("/<id>")
@users.route("/<id>")
class One(Resource):
    @teams.doc(description="")
    def get(self, id): teams.abort(403)
api.add_namespace(users, "/people")
`);
  expect(found).toEqual({ "GET /v1/teams/{id}": [403], "GET /v1/people/{id}": [403] });
});

test("a decorator from an unknown library leaves a gap", async () => {
  const code = 'from limits import limit\n@app.get("/")\n@limit("1/s")\ndef index(): return ""\n';
  const [handler] = await readFixture({ packs: [flask], files: { "app.py": HEAD + code } });
  expect(handler?.gaps).toMatchObject([{ description: expect.stringContaining("limits.limit") }]);
});

test("an unknown decorator of a class leaves its view readable", async () => {
  const found = await routes(`
from flask.views import MethodView
from flask_login import login_required
from throttle import limit
class Notes(MethodView):
    decorators = [login_required, limit("1/s")]
    def post(self): return {}, 201
app.add_url_rule("/notes", view_func=Notes.as_view("notes"))
`);
  expect(found).toEqual({ "POST /notes": [201, 401] });
});

test("a query parameter with a default is not required", async () => {
  const code = `
@app.get("/a")
def a():
    if request.args.get("kind", "all") not in ("all", "own") or not request.args.get("q", ""):
        abort(400)
    return {}
`;
  const [route] = await readFixture({ packs: [flask], files: { "app.py": HEAD + code } });
  expect(route?.metadata?.http).toHaveProperty("accepts.query.properties", { q: { type: "unknown" } });
});

test("a data class that is filled from stored values need not keep its defaults", async () => {
  const found = await routes(`
from dataclasses import dataclass
@dataclass
class Settings:
    password: str = ""
@app.get("/a")
def a():
    return ({}, 401) if Settings(**load()).password else {}
`);
  expect(found).toEqual({ "GET /a": [200, 401] });
});

test("a view that falls off its end fails", async () => {
  const found = await routes(`
@app.get("/a")
def a():
    if request.args.get("q"):
        return {}, 201
`);
  expect(found).toEqual({ "GET /a": [201, 500] });
});

test("a before_request that goes by endpoint or path spares the other routes", async () => {
  const found = await routes(`
shop = Blueprint("shop", __name__)
@shop.before_request
def check():
    if request.endpoint == "shop.login" or request.path.startswith("/public"): return
    if not request.headers.get("key"): abort(401)
@shop.get("/login")
def login(): return ""
@shop.get("/other", endpoint="elsewhere")
def login(): return ""
@shop.get("/public/<name>")
def public(name): return ""
app.register_blueprint(shop)
`);
  expect(found).toEqual({ "GET /login": [200], "GET /other": [200, 401], "GET /public/{name}": [200] });
});

test.each([
  ['return request.args["q"]', [200, 400]],
  ['return request.form["q"]', [200, 400]],
  ['return request.files["q"].filename', [200, 400]],
  ['return request.args.get("q", "") + request.form.getlist("r")[0]', [200]],
  ['return request.args["q"] if "q" in request.args else ""', [200]],
  ['return request.files["q"].filename if request.files.get("q") else ""', [200]],
  ['if "q" not in request.form: abort(422)\n    return request.form["q"]', [200, 422]],
  ['if not all(k in request.form for k in ("q", "r")): abort(422)\n    return request.form["q"]', [200, 422]],
  ['try: return request.args["q"]\n    except KeyError: abort(422)', [200, 422]],
  ['return request.json["q"]', [200]],
])("a key that the request may lack: %s", async (body, statuses) => {
  expect(await routes(`@app.post("/")\ndef index():\n    ${body}\n`)).toEqual({ "POST /": statuses });
});

test("a subclass of Response keeps the status that its constructor passes on", async () => {
  const source = `from flask import Flask, Response
app = Flask(__name__)
class Json(Response):
    def __init__(self, body=None, code=None):
        super().__init__(response=body, status=code)
class Missing(Json):
    def __init__(self):
        super().__init__(code=404)
@app.get("/a")
def show():
    return Missing()`;
  expect(routesOf(await readFixture({ packs: [flask], files: { "app.py": source } }))).toEqual({ "GET /a": [404] });
});

test("a response class gets its status through two constructors", async () => {
  const found = await routes(`
import json
class Reply(Response):
    def __init__(self, body=None, code=None, kind=None):
        if isinstance(body, dict):
            body = json.dumps(body)
            kind = "application/json" if kind is None else kind
        super().__init__(response=body, status=code, content_type=kind)
class Gone(Reply):
    def __init__(self):
        super().__init__(body={"error": "gone"}, code=410)
@app.get("/a")
def a():
    return Gone()
`);
  expect(found).toEqual({ "GET /a": [410] });
});

test("a subclass that calls Flask's constructor by name is an application", async () => {
  const summaries = await readFixture({
    packs: [flask],
    files: {
      "app.py": `from flask import Blueprint, Flask
class Own(Flask):
    def __init__(self, *args):
        Flask.__init__(self, *args)
pages = Blueprint("pages", __name__)
@pages.get("/a")
def a(): return ""
Own(__name__).register_blueprint(pages, url_prefix="/v1")`,
    },
  });
  expect(routesOf(summaries)).toEqual({ "GET /v1/a": [200] });
});

test("a factory is run from a function of the same name that gives it the blueprints", async () => {
  const files = {
    "factory.py": `from flask import Flask
def create_app(blueprints):
    app = Flask(__name__)
    for each in blueprints: app.register_blueprint(each, url_prefix="/v1")
    return app`,
    "pages.py":
      'from flask import Blueprint\npages = Blueprint("pages", __name__)\n@pages.get("/a")\ndef a(): return ""',
    "main.py": "import factory\nfrom pages import pages\ndef create_app():\n    return factory.create_app([pages])",
  };
  expect(routesOf(await readFixture({ packs: [flask], files }))).toEqual({ "GET /v1/a": [200] });
});

test("handlers for statuses get only Werkzeug's errors", async () => {
  const found = await routes(`
from werkzeug.exceptions import default_exceptions
def by_code(error): return "", error.code
for code in default_exceptions:
    app.register_error_handler(code, by_code if code < 500 else lambda error: ("", 500))
@app.get("/a")
def a():
    if request.args.get("a"): abort(403)
    raise ValueError()
`);
  expect(found).toEqual({ "GET /a": [403, 500] });
});

test.each([
  [
    "flask-smorest",
    `from flask.views import MethodView
import flask_smorest
items = flask_smorest.Blueprint("items", __name__, url_prefix="/v1")
@items.route("/a")
class Items(MethodView):
    @items.arguments(dict)
    @items.response(201, dict)
    def post(self, given):
        if not given: flask_smorest.abort(409)
        return given
flask_smorest.Api(app).register_blueprint(items)`,
    [201, 409, 422],
  ],
  [
    "APIFlask",
    `from apiflask import APIFlask, HTTPError
api = APIFlask(__name__)
@api.post("/v1/a")
@api.input(dict)
@api.output(dict, status_code=201)
def add(json_data):
    if json_data["old"]: raise HTTPError(410)
    return (json_data, 202) if json_data["slow"] else json_data`,
    [201, 202, 410, 422],
  ],
  [
    "Flask-Limiter and webargs",
    `import flask_limiter
from webargs.flaskparser import use_args
@app.errorhandler(422)
def invalid(error): return "", 400
@app.post("/v1/a")
@flask_limiter.Limiter().limit("1/day")
@use_args({})
def add(args): return ""`,
    [200, 400, 429],
  ],
])("the decorators of %s", async (_, code, statuses) => {
  expect(await routes(code)).toEqual({ "POST /v1/a": statuses });
});

test("the status of a response that a helper made can be tested and passed on", async () => {
  const found = await routes(`
from flask import make_response
def find(): return make_response("", 201 if load() else 404)
@app.get("/")
def index():
    made = find()
    return ("", 204) if made.status_code == 201 else ("failed", made.status_code)
`);
  expect(found).toEqual({ "GET /": [204, 404] });
});

test("the handler of 500 is given Werkzeug's error in place of another library's", async () => {
  const main = `from flask import Flask, request
from marshmallow import Schema, fields
app = Flask(__name__)
class Note(Schema):
    title = fields.Str(required=True)
app.register_error_handler(500, lambda error: ("failed", error.code))
@app.post("/")
def add(): return Note().load(request.json)
`;
  const summaries = await readFixture({ packs: [flask, marshmallow], files: { "app.py": main } });
  expect(routesOf(summaries)).toEqual({ "POST /": [200, 500] });
});

test("the application's make_response keeps the status that it is given", async () => {
  const found = await routes(`
@app.post("/a")
def add(): return app.make_response(({"id": 1}, 201))
@app.post("/b")
def queue(): return Flask.make_response(app, ({"id": 1}, 202))
`);
  expect(found).toEqual({ "POST /a": [201], "POST /b": [202] });
});

test("a token that the view's own decorator verifies is refused, whatever handles other errors", async () => {
  const found = await routes(`
from flask_jwt_extended import JWTManager, verify_jwt_in_request
JWTManager(app)
@app.errorhandler(Exception)
def failed(error): return {}, 500
def needs_token(**options):
    def decorate(view):
        def check():
            verify_jwt_in_request(**options)
            return view()
        return check
    return decorate
@app.get("/private")
@needs_token()
def private(): return {}
@app.get("/public")
@needs_token(optional=True)
def public(): return {}
`);
  expect(found).toEqual({ "GET /private": [200, 401], "GET /public": [200] });
});

test.each([
  ["library.render(error)", 404],
  ["render_template('missing.html')", 200],
  ["library.render(error), 410", 410],
])("an error handler that returns %s answers %i", async (returned, status) => {
  const found = await routes(`
import library
from flask import render_template
@app.errorhandler(404)
def missing(error): return ${returned}
@app.get("/a")
def read(): abort(404)
`);
  expect(found).toEqual({ "GET /a": [status] });
});

test("an application is served under the prefix that a dispatcher gives it", async () => {
  const found = await routes(`
from werkzeug.middleware.dispatcher import DispatcherMiddleware
admin = Flask("admin")
@admin.get("/users")
def users(): return []
@app.get("/")
def home(): return ""
app.wsgi_app = DispatcherMiddleware(app.wsgi_app, {"/admin": admin})
`);
  expect(found).toEqual({ "GET /": [200], "GET /admin/users": [200] });
});

test("a service that is kept on the application is followed", async () => {
  const found = await routes(`
from flask import current_app
class Users:
    def find(self, id):
        if id == 0: abort(404)
users = Blueprint("users", __name__)
@users.get("/users/<int:id>")
def read(id): return {"user": current_app.users.find(id)}
app.users = Users()
app.register_blueprint(users)
`);
  expect(found).toEqual({ "GET /users/{id}": [200, 404] });
});

test.each([
  ["", 401],
  ['manager.login_view = "login"', 302],
  ['@manager.unauthorized_handler\ndef refuse(): return {"error": "who?"}, 403', 403],
])("a login manager with %j turns a visitor away with %i, also when it is asked to", async (setting, status) => {
  const found = await routes(`
from flask import current_app
from flask_login import LoginManager, current_user, login_required
manager = LoginManager(app)
${setting}
@app.get("/guarded")
@login_required
def guarded(): return {}
@app.get("/asked")
def asked():
    if not current_user.is_authenticated: return current_app.login_manager.unauthorized()
    return {}
`);
  expect(found).toEqual({ "GET /guarded": [200, status], "GET /asked": [200, status] });
});

test("a login manager of the project's own is not taken to answer 401", async () => {
  const found = await routes(`
from flask import current_app
@app.get("/asked")
def asked(): return current_app.login_manager.unauthorized()
`);
  expect(found["GET /asked"]).not.toContain(401);
});

test("a view behind an extension's decorator gives the route its name", async () => {
  const code = 'from flask_login import login_required\n@app.get("/")\n@login_required\ndef index(): return ""\n';
  const [handler] = await readFixture({ packs: [flask], files: { "app.py": HEAD + code } });
  expect(handler?.identity.name).toBe("index");
});

test("a blueprint's subclass may call its base's route by name", async () => {
  const found = await routes(`
from flask import Blueprint
class Documented(Blueprint):
    def route(self, rule, **options):
        return lambda view: Blueprint.route(self, rule, **options)(view)
notes = Documented("notes", __name__)
@notes.route("/all", methods=["POST"])
def add(): return {}, 201
app.register_blueprint(notes, url_prefix="/notes")
`);
  expect(found).toEqual({ "POST /notes/all": [201] });
});

test("an error's class knows its status", async () => {
  const found = await routes(`
from werkzeug.exceptions import Conflict
@app.get("/")
def index(): return {}, Conflict.code
`);
  expect(found).toEqual({ "GET /": [409] });
});

test.each([
  ['data.get("sku")', { sku: { type: "unknown" } }],
  ['data.get("sku", "none")', undefined],
])("what a guard on %s requires", async (tested, required) => {
  const code = `@app.post("/a")\ndef add():\n    data = request.get_json()\n    if not ${tested}: abort(400)\n    return {}\n`;
  const [route] = await readFixture({ packs: [flask], files: { "app.py": HEAD + code } });
  expect(route?.metadata?.http?.accepts?.body?.properties).toEqual(required);
});

test("a body with keywords that were not read may have more fields", async () => {
  const code = `${HEAD}@app.get("/")\ndef show(): return jsonify(a=1, **stats())`;
  const [route] = await readFixture({ packs: [flask], files: { "app.py": code } });
  expect(route.transitions[0].output.body.spreads).toHaveLength(1);
});
