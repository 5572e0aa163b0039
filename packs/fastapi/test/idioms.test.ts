import { readMetadata } from "@suss/behavioral-ir";
import pydantic from "@suss/pack-pydantic";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import fastapi from "../src/index.js";

const HEAD = `import functools, os
from contextlib import asynccontextmanager
from fastapi import APIRouter, Depends, FastAPI, Header, HTTPException, Response
`;

const read = (code: string, files = {}) =>
  readFixture({ packs: [fastapi, pydantic], files: { ...files, "main.py": HEAD + code } });
const routes = async (code: string, files = {}) => routesOf(await read(code, files));

test("a route is hidden only by an earlier one that is certain to take the same requests", async () => {
  const summaries = await read(`
app, extra = FastAPI(), APIRouter()
@app.get("/a")
def first(): pass
@app.api_route("/a", methods=["GET", "PUT"])
def second(): pass
@app.get("/b/{id:int}")
def number(id): pass
@app.get("/b/{id}")
def word(id): pass
@extra.get("/c")
def optional(): pass
if os.getenv("EXTRA"): app.include_router(extra)
@app.get("/c")
def usual(): pass
`);
  const served = summaries
    .filter(({ kind }) => kind === "handler")
    .map(({ identity }) => `${Object(identity.boundaryBinding?.semantics).method} ${identity.name}`);
  expect(served.sort()).toEqual(["GET first", "GET number", "GET optional", "GET usual", "GET word", "PUT second"]);
});

test("a partial dependency takes from the request only what it has not fixed", async () => {
  const found = await routes(`
app = FastAPI()
def need(code: int, role: str = Header("")):
    if not role: raise HTTPException(code)
def page(code: int, size: int):
    if size > 9: raise HTTPException(code)
@app.get("/position", dependencies=[Depends(functools.partial(need, 402))])
def a(): pass
@app.get("/keyword", dependencies=[Depends(functools.partial(need, code=403))])
def b(): pass
@app.get("/left", dependencies=[Depends(functools.partial(page, code=413))])
def c(): pass
`);
  expect(found).toEqual({ "GET /position": [200, 402], "GET /keyword": [200, 403], "GET /left": [200, 413, 422] });
});

test.each([
  ["try: return await go(request)", 404],
  ["try:\n        return await go(request)", 404],
  ["return await go(request)\n    try: pass", 500],
])("middleware meets an error only if it calls the route inside a try: %s", async (body, status) => {
  const found = await routes(`
app = FastAPI()
class Missing(Exception): pass
@app.middleware("http")
async def translate(request, go):
    ${body}
    except Missing: return Response(status_code=404)
@app.get("/")
def index(): raise Missing()
`);
  expect(found).toEqual({ "GET /": [status] });
});

test("singledispatch runs the variant of the nearest class", async () => {
  const errors = `import functools
class Missing(Exception): pass
class Gone(Missing): pass
class Other(Exception): pass
@functools.singledispatch
def code(error): return 503
@code.register(Gone)
def _(error): return 410
@code.register
def _(error: Missing): return 404
`;
  const code = `
from errors import Gone, Missing, Other, code
app = FastAPI()
@app.get("/missing")
def a(): raise HTTPException(code(Missing()))
@app.get("/gone")
def b(): raise HTTPException(code(Gone()))
@app.get("/other")
def c(): raise HTTPException(code(Other()))
`;
  expect(await routes(code, { "errors.py": errors })).toEqual({
    "GET /missing": [404],
    "GET /gone": [410],
    "GET /other": [503],
  });
});

test("a lifespan adds routes to the application that names it", async () => {
  const found = await routes(`
@asynccontextmanager
async def lifespan(application):
    application.include_router(later, prefix="/v1")
    @application.get("/ready")
    def ready(): pass
    yield
@asynccontextmanager
async def unused(application):
    @application.get("/never")
    def never(): pass
    yield
app = FastAPI(lifespan=lifespan)
later = APIRouter()
@later.post("/jobs", status_code=202)
def jobs(): pass
`);
  expect(found).toEqual({ "GET /ready": [200], "POST /v1/jobs": [202] });
});

test("an application that is built twice lists its routes once, unless their steps differ", async () => {
  const count = async (second: string): Promise<number> => {
    const summaries = await read(`
router = APIRouter()
@router.get("/")
def index(): pass
def deny(): raise HTTPException(403)
def build(closed=False):
    app = FastAPI()
    if closed: app.include_router(router, dependencies=[Depends(deny)])
    else: app.include_router(router)
    return app
one, two = build(), ${second}
`);
    return summaries.filter(({ kind }) => kind === "handler").length;
  };
  expect([await count("build()"), await count("build(True)")]).toEqual([1, 2]);
});

test("the handler of 500 gets only what no handler of a class takes", async () => {
  const found = await routes(`
app = FastAPI()
class Missing(Exception): pass
app.add_exception_handler(Missing, lambda request, error: Response(status_code=404))
app.add_exception_handler(500, lambda request, error: Response(status_code=503))
@app.get("/a")
def a(): raise Missing()
@app.get("/b")
def b(): raise ValueError()`);
  expect(found).toEqual({ "GET /a": [404], "GET /b": [503] });
});

test("two records of one model do not share their columns", async () => {
  const found = await routes(`
import orm
app = FastAPI()
class User(orm.Model):
    id = orm.Column()
def load(key) -> User: return orm.load(key)
@app.get("/a")
def a():
    if load(1).id != load(2).id: raise HTTPException(403)`);
  expect(found).toEqual({ "GET /a": [200, 403] });
});

test.each([
  [
    "a variable that another module fills",
    "import cache, redis\ndef start(): cache.client = redis.Redis()",
    "cache.need()",
    [200, 503],
  ],
  ["a check of start-up far below", "import cache", "cache.Store().get()", [200]],
  ["a method that a subclass must give", "import cache", "cache.Store().save()", [200]],
  ["the type of None", "", "if not isinstance(None, (str, type(None))): raise HTTPException(400)", [200]],
  ["an error of FastCRUD", "from fastcrud import NotFoundException", 'raise NotFoundException("none")', [404]],
])("%s", async (_, head, body, expected) => {
  const cache = `from fastapi import HTTPException
client = None
def need():
    if client is None: raise HTTPException(503)
class Store:
    pool = None
    def connect(self):
        if self.pool is None: raise Exception("not started")
    def get(self): self.connect()
    def save(self):
        message = "a subclass saves"
        raise NotImplementedError(message)`;
  const code = `${head}\napp = FastAPI()\n@app.get("/a")\ndef a():\n    ${body}`;
  expect(await routes(code, { "cache.py": cache })).toEqual({ "GET /a": expected });
});

test("a default keeps the value that it had in its round of a loop", async () => {
  const found = await routes(`
app = FastAPI()
class Missing(Exception): pass
for cls, code in [(Missing, 404), (ValueError, 400)]:
    def answer(request, error, code=code): return Response(status_code=code)
    app.add_exception_handler(cls, answer)
@app.get("/c")
def c(): raise Missing()`);
  expect(found).toEqual({ "GET /c": [404] });
});

test("an earlier request may have set a flag that the class gives", async () => {
  const found = await routes(`
app = FastAPI()
class Jobs:
    running = False
    def start(self):
        if self.running: raise HTTPException(409)
        self.running = True
jobs = Jobs()
@app.get("/a")
def a(): jobs.start()`);
  expect(found).toEqual({ "GET /a": [200, 409] });
});

test("SlowAPI limits the routes that it decorates", async () => {
  const found = await routes(`
import slowapi
app = FastAPI()
app.add_exception_handler(slowapi.errors.RateLimitExceeded, slowapi._rate_limit_exceeded_handler)
@app.get("/a")
@slowapi.Limiter().limit("5/minute")
def a(): pass
@app.get("/b")
def b(): pass`);
  expect(found).toEqual({ "GET /a": [200, 429], "GET /b": [200] });
});

test("a handler keeps its place under a decorator that picks one of two wrappers", async () => {
  const summaries = await read(`
from checks import is_async
def guarded(func):
    @functools.wraps(func)
    async def for_async(*args, **kwargs): return await func(*args, **kwargs)
    @functools.wraps(func)
    def for_sync(*args, **kwargs): return func(*args, **kwargs)
    return for_async if is_async(func) else for_sync
app = FastAPI()
@app.get("/a")
@guarded
async def show(id: int):
    if id > 9: raise HTTPException(404)
`);
  expect(routesOf(summaries)).toEqual({ "GET /a": [200, 404, 422] });
  expect(summaries.find(({ kind }) => kind === "handler")?.identity.name).toBe("show");
});

test.each([
  'request.url.path.startswith("/open")',
  'str(request.url.path).lower().startswith(("/open", "/docs"))',
  '"open" in request.url.path',
  'request.url.path in ["/open/a", "/open/b"]',
  'request.url.path.split("/")[1] == "open"',
  'request.url.path[:5] == "/open"',
])("routes that share a dependency differ where it tests %s", async (isOpen) => {
  const served = await routes(`
from fastapi import Request
def guard(request: Request):
    if not (${isOpen}) and is_stranger(): raise HTTPException(401)
app = FastAPI()
@app.get("/open/a")
def a(user = Depends(guard)): pass
@app.get("/shut/a")
def b(user = Depends(guard)): pass
@app.get("/open/b")
def c(user = Depends(guard)): pass
`);
  expect(served).toEqual({ "GET /open/a": [200], "GET /shut/a": [200, 401], "GET /open/b": [200] });
});

test("a route does not accept the parameters of another that shares its dependency", async () => {
  const summaries = await read(`
def owner(id: str): return id
app = FastAPI()
@app.get("/a/{id}")
def a(owner = Depends(owner)): pass
@app.get("/b")
def b(page: int = 1, owner = Depends(owner)): pass
@app.get("/c")
def c(owner = Depends(owner)): pass
@app.get("/d/{id}")
def d(owner = Depends(owner)): pass
`);
  expect(routesOf(summaries)).toEqual({
    "GET /a/{id}": [200],
    "GET /b": [200, 422],
    "GET /c": [200, 422],
    "GET /d/{id}": [200],
  });
  const handlers = summaries.filter(({ kind }) => kind === "handler");
  const queries = handlers.map(({ metadata }) => Object.keys(metadata.http.accepts?.query.properties ?? {}));
  expect(queries).toEqual([[], ["id", "page"], ["id"], []]);
});

test("a handler that logs an error and hands it to FastAPI's own keeps its status", async () => {
  const found = await routes(`
from fastapi.exception_handlers import http_exception_handler
app = FastAPI()
@app.exception_handler(HTTPException)
async def logged(request, error):
    print(error)
    return await http_exception_handler(request, error)
@app.get("/a")
def show():
    if missing(): raise HTTPException(404)`);
  expect(found).toEqual({ "GET /a": [200, 404] });
});

test("a path with no slash at its start follows its prefix directly", async () => {
  const found = await routes(`
app, notes = FastAPI(), APIRouter(prefix="/notes")
@notes.post(":upload")
def upload(): pass
app.include_router(notes)`);
  expect(found).toEqual({ "POST /notes:upload": [200] });
});

test("middleware that only cleans up after the request does not run again for an error", async () => {
  const summaries = await read(`
app = FastAPI()
@app.middleware("http")
async def timed(request, call_next):
    try:
        return await call_next(request)
    finally:
        print("done")
@app.get("/a")
def show(): pass`);
  const route = summaries.find(({ kind }) => kind === "handler");
  expect(route?.metadata?.wrappers).toEqual({ applied: [expect.objectContaining({ name: "timed" })] });
});

test("a subscript of a table gives one of its entries, and get may give its default", async () => {
  const found = await routes(`
app = FastAPI()
FAILURES = {"locked": (423, "wait"), "gone": (410, "sorry")}
@app.get("/a")
def a():
    status, text = FAILURES[look_up()]
    raise HTTPException(status, text)
@app.get("/b")
def b(): raise HTTPException(*FAILURES.get(look_up(), (400, "no")))
`);
  expect(found).toEqual({ "GET /a": [410, 423], "GET /b": [400, 410, 423] });
});

test.each([
  `for folder, _, names in os.walk("api"):
    for name in names: load(os.path.splitext(os.path.relpath(os.path.join(folder, name)))[0].replace(os.sep, "."))`,
  'for file in glob.glob("api/*.py"): load(file[:-3].replace("/", "."))',
  'for file in (HERE / "api").rglob("*.py"): load(".".join(file.relative_to(HERE).with_suffix("").parts))',
])("routers are discovered in a folder by: %s", async (loop) => {
  const code = `import glob, importlib, inspect, pathlib
app, HERE = FastAPI(), pathlib.Path(__file__).parent
def load(name):
    for _, router in inspect.getmembers(importlib.import_module(name), lambda each: isinstance(each, APIRouter)):
        app.include_router(router, prefix="/api")
${loop}`;
  const notes = 'from fastapi import APIRouter\nrouter = APIRouter()\n@router.get("/notes")\ndef all(): pass';
  expect(await routes(code, { "api/notes.py": notes })).toEqual({ "GET /api/notes": [200] });
});

test("the application's class may come through a module of the project, and a Mount may list its routes", async () => {
  const files = {
    "web.py": "from fastapi import FastAPI",
    "app.py": `from web import FastAPI
from parts import Mount, Route
app = FastAPI(routes=[Mount("/admin", routes=[Route("/ping", lambda request: None)])])`,
    "parts.py": "from starlette.routing import Mount, Route",
  };
  expect(Object.keys(routesOf(await readFixture({ packs: [fastapi], files })))).toEqual(["GET /admin/ping"]);
});

test("an error of another library reaches no handler for the project's own or for HTTP errors", async () => {
  const main = `from fastapi import FastAPI
from fastapi.responses import JSONResponse
from pydantic import PydanticUserError
from starlette.exceptions import HTTPException
app = FastAPI()
class ApiError(Exception): pass
@app.exception_handler(ApiError)
def own(request, error): return JSONResponse({}, 409)
@app.exception_handler(HTTPException)
def http(request, error): return JSONResponse({}, 410)
@app.get("/")
def index():
    if broken(): raise PydanticUserError("no schema")
`;
  const summaries = await readFixture({ packs: [fastapi, pydantic], files: { "main.py": main } });
  expect(routesOf(summaries)).toEqual({ "GET /": [200, 500] });
});

test("a route may be added to a router's list", async () => {
  const code = `
from fastapi.routing import APIRoute
app = FastAPI()
def handle(): pass
app.router.routes.append(APIRoute("/a", handle, methods=["POST"]))
app.routes.extend([APIRoute("/b", handle)])`;
  expect(await routes(code)).toEqual({ "POST /a": [200], "GET /b": [200] });
});

test("errors that gather returns are not raised, unless the code raises them", async () => {
  const code = `
import asyncio
app = FastAPI()
async def one():
    if taken(): raise HTTPException(409)
@app.get("/kept")
async def kept(): await asyncio.gather(one(), return_exceptions=True)
@app.get("/raised")
async def raised():
    for result in await asyncio.gather(one(), return_exceptions=True):
        if isinstance(result, HTTPException): raise result`;
  expect(await routes(code)).toEqual({ "GET /kept": [200], "GET /raised": [200, 409] });
});

test("a name comes from the right one of several star imports", async () => {
  const main = `from fastapi import *
from fastapi.responses import *
app = FastAPI()
def guard(): raise HTTPException(401)
@app.get("/a", dependencies=[Depends(guard)])
def a(): pass
@app.get("/b")
def b(): return RedirectResponse("/")`;
  expect(routesOf(await readFixture({ packs: [fastapi], files: { "main.py": main } }))).toEqual({
    "GET /a": [401],
    "GET /b": [307],
  });
});

test("an error that calls its base's constructor by name has its status", async () => {
  const found = await routes(`
class Problem(HTTPException):
    def __init__(self, code, status):
        """${"Long. ".repeat(300)}"""
        self.code = code
        ${Array.from({ length: 30 }, (_, n) => `self.part${n} = code`).join("; ")}
        super().__init__(status_code=status)
class Missing(Problem):
    def __init__(self): Problem.__init__(self, "missing", 404)
def find():
    if not load(): raise Missing()
app = FastAPI()
@app.get("/")
def index(): find()
`);
  expect(found).toEqual({ "GET /": [200, 404] });
});

test.each(["app.state.notes = Notes()", "notes = await Notes.open()\n    app.state.notes = notes"])(
  "a service that the lifespan makes is followed: %s",
  async (start) => {
    const found = await routes(`
from fastapi import Request
class Notes:
    def find(self, key):
        if not key: raise HTTPException(404)
@asynccontextmanager
async def lifespan(app):
    ${start}
    yield
app = FastAPI(lifespan=lifespan)
@app.get("/")
def show(request: Request): request.app.state.notes.find(request.headers.get("key"))
`);
    expect(found).toEqual({ "GET /": [200, 404] });
  },
);

test("an error that is given a traceback is the same error", async () => {
  const found = await routes(`
app = FastAPI()
@app.get("/")
def index():
    try: load()
    except Exception as error: raise HTTPException(502).with_traceback(error.__traceback__)
`);
  expect(found).toEqual({ "GET /": [200, 502] });
});

test("the middleware that is added last runs first", async () => {
  const summaries = await read(`
app = FastAPI()
@app.middleware("http")
async def inner(request, call_next):
    return Response(status_code=429) if request.headers.get("a") else await call_next(request)
@app.middleware("http")
async def outer(request, call_next):
    return Response(status_code=401) if request.headers.get("b") else await call_next(request)
@app.get("/")
def index(): pass
`);
  const { transitions } = summaries.find(({ kind }) => kind === "handler");
  expect(transitions.map(({ output }) => output.statusCode.value)).toEqual([401, 429, 200]);
});

test("routes that a lifespan adds through a helper with a typed parameter are listed once", async () => {
  const summaries = await read(`
router = APIRouter()
@router.get("/")
def index(): pass
def init_routers(app: FastAPI): app.include_router(router)
@asynccontextmanager
async def lifespan(app: FastAPI):
    init_routers(app)
    yield
app = FastAPI(lifespan=lifespan)
`);
  expect(summaries.filter(({ kind }) => kind === "handler")).toHaveLength(1);
});

test("an error that extends a library's class may be of another class of that library", async () => {
  const found = await routes(`
from authlib.oauth2 import InvalidTokenError, OAuth2Error
from stripe import StripeError
app = FastAPI()
class Expired(InvalidTokenError): pass
class Late(ValueError): pass
for kind, code in [(StripeError, 402), (OAuth2Error, 401), (KeyError, 404)]:
    app.add_exception_handler(kind, lambda request, error, code=code: Response(status_code=code))
@app.get("/token")
def token(): raise Expired()
@app.get("/late")
def late(): raise Late()
`);
  expect(found).toEqual({ "GET /token": [401, 500], "GET /late": [500] });
});

test("a method under a library's decorator may have any attribute", async () => {
  const found = await routes(`
from werkzeug.utils import cached_slot
app = FastAPI()
class Account:
    @cached_slot
    def owner(self): ...
@app.get("/")
def show():
    if not Account().owner.active: raise HTTPException(403)
`);
  expect(found).toEqual({ "GET /": [200, 403] });
});

test("a variable that is only declared, and that a function fills in, may be anything of its type", async () => {
  const found = await routes(`
from redis import Redis
app = FastAPI()
STATE: dict
def connect():
    global STATE
    STATE = {"redis": Redis()}
@app.get("/")
def show():
    if not isinstance(STATE["redis"], Redis): raise HTTPException(503)
`);
  expect(found).toEqual({ "GET /": [200, 503] });
});

test("the SQL form of a hybrid property does not replace it", async () => {
  const found = await routes(`
from sqlalchemy.ext.hybrid import hybrid_property
app = FastAPI()
class Role:
    @hybrid_property
    def is_builtin(self): return self.id <= 3
    @is_builtin.expression
    def is_builtin(cls): return cls.id <= 3
@app.delete("/")
def remove(role: Role = Depends(load)):
    if role.is_builtin: raise HTTPException(403)
`);
  expect(found).toEqual({ "DELETE /": [200, 403] });
});

test("routes that a lifespan's helper adds have the application's error handlers", async () => {
  const found = await routes(`
notes = APIRouter()
@notes.get("/notes")
def show(): raise KeyError()
def add_routers(app): app.include_router(notes)
async def startup(app): add_routers(app)
@asynccontextmanager
async def lifespan(app):
    await startup(app)
    yield
app = FastAPI(lifespan=lifespan)
app.add_exception_handler(KeyError, lambda request, error: Response(status_code=404))
`);
  expect(found).toEqual({ "GET /notes": [404] });
});

test("a helper's loop may find two things, each in a round of its own", async () => {
  const found = await routes(`
app = FastAPI()
def parts(names):
    head = body = None
    for name in names:
        if name.endswith(".head"): head = load(name)
        elif name.endswith(".body"): body = load(name)
    if not head or not body: raise HTTPException(400)
@app.get("/")
def show(): parts(listing())
`);
  expect(found).toEqual({ "GET /": [200, 400] });
});

test("a method that has only a docstring and a return type gives what a subclass would", async () => {
  const found = await routes(`
app = FastAPI()
class Store:
    def find(self) -> str | None:
        """The path, if there is one."""
@app.get("/")
def show(store: Store = Depends(load)):
    if store.find() is None: raise HTTPException(404)
`);
  expect(found).toEqual({ "GET /": [200, 404] });
});

test("an abstract method may raise the error that its caller catches", async () => {
  const found = await routes(`
from abc import ABC, abstractmethod
app = FastAPI()
class Missing(Exception): pass
class Records(ABC):
    @abstractmethod
    def get(self, id): pass
@app.get("/")
def show(records: Records = Depends(load)):
    try: return records.get(1)
    except Missing: raise HTTPException(404)
`);
  expect(found).toEqual({ "GET /": [200, 404] });
});

test("an application that is mounted in itself serves its routes in both places", async () => {
  const found = await routes(`
app = FastAPI()
@app.get("/runs")
def runs(): pass
app.mount("/api", app)
`);
  expect(found).toEqual({ "GET /runs": [200], "GET /api/runs": [200] });
});

test.each(["a2a.types", ".absent"])(
  "a guard on a parameter of a type from %s demands nothing of the query",
  async (home) => {
    const summaries = await read(`
from ${home} import SendMessageRequest
app = FastAPI()
@app.post("/send")
def send(payload: SendMessageRequest):
    if not payload.params: raise HTTPException(400)
`);
    const route = summaries.find(({ kind }) => kind === "handler");
    expect(JSON.stringify(route?.metadata?.http.accepts ?? {})).not.toContain("payload");
    expect(routesOf(summaries)["POST /send"]).toContain(400);
  },
);

test.each([
  ["notes: Notes = Depends(stub)", "app.dependency_overrides[stub] = lambda: Notes()", [200, 404]],
  ["notes: Notes = Depends(stub)", "app.dependency_overrides.update({stub: Notes})", [200, 404]],
  ["notes: FromDishka[Notes]", "", [200, 404]],
  ["notes: Notes = Depends(), _ = Depends(RateLimiter(times=1))", "", [200, 404, 429]],
])("a service is supplied as %s %s", async (parameters, setUp, statuses) => {
  const code = `
from dishka.integrations.fastapi import FromDishka
from fastapi_limiter.depends import RateLimiter
import db
class Notes:
    def first(self):
        if db.is_empty(): raise HTTPException(404)
def stub(): raise NotImplementedError
app = FastAPI()
@app.get("/a")
def read(${parameters}): notes.first()
${setUp}
`;
  expect(await routes(code)).toEqual({ "GET /a": statuses });
});

test("a field is not required because the list that stands in for it may be empty", async () => {
  const summaries = await read(`from fastapi import Request
import db
app = FastAPI()

@app.post("/a")
async def apply(request: Request):
    body = await request.json()
    if body.get("codes") is None:
        codes = []
        for row in [dict(each) for each in db.rows()]:
            if row.get("code"):
                codes.append(row)
        if not codes:
            raise HTTPException(400)
    return 1
`);
  const route = summaries.find(({ kind }) => kind === "handler");
  expect(route.transitions[0].conditions).toHaveLength(2);
  expect(JSON.stringify(route.metadata.http.accepts ?? {})).not.toContain("codes");
});

test.each([
  ["JSONResponse", [200, 401]],
  ["Response", [200, 401]],
  ["(HTMLResponse, starlette.responses.JSONResponse)", [200, 401]],
  ["HTMLResponse", [200]],
])("a guard's response is tested for being a %s", async (cls, statuses) => {
  const found = await routes(`
import starlette.responses
from fastapi.responses import HTMLResponse, JSONResponse
app = FastAPI()
def guard(token):
    return {"name": "a"} if token else JSONResponse({}, 401)
@app.get("/a")
def read():
    user = guard(os.getenv("TOKEN"))
    if isinstance(user, ${cls}): return user
    return {}
`);
  expect(found).toEqual({ "GET /a": statuses });
});

test("an HTTPException that a helper returns is an Exception", async () => {
  const found = await routes(`
app = FastAPI()
def find(): return os.getenv("NOTE") or HTTPException(404)
@app.get("/a")
def read():
    note = find()
    if not os.getenv("NOTE") and isinstance(note, Exception): raise note
    return {}
`);
  expect(found).toEqual({ "GET /a": [200, 404] });
});

test("a router is equal to no other", async () => {
  const found = await routes(`
app, health, notes = FastAPI(), APIRouter(), APIRouter()
@health.get("/health")
def up(): pass
@notes.get("/notes")
def index(): pass
for router in [health, notes]:
    if router == health: app.include_router(router)
    else: app.include_router(router, prefix="/v1")
`);
  expect(found).toEqual({ "GET /health": [200], "GET /v1/notes": [200] });
});

test.each([
  ["", { type: "record", properties: { name: { type: "text" } } }],
  [", table=True", { type: "unknown" }],
])("a body of class Hero(SQLModel%s) is validated as SQLModel does", async (keywords, body) => {
  const summaries = await read(`
from sqlmodel import SQLModel
app = FastAPI()
class Hero(SQLModel${keywords}):
    name: str
@app.post("/heroes")
def add(hero: Hero): pass
`);
  const accepts = summaries.flatMap((each) => readMetadata(each, "http").accepts ?? []);
  expect(accepts[0]?.body ?? { type: "unknown" }).toEqual(body);
});

test.each([
  ["count: int = 1", ["integer", "undefined"]],
  ["count: int | None = None", ["integer", "null"]],
])("a guard on the field %s", async (field, types) => {
  const summaries = await read(`from pydantic import BaseModel
class Rule(BaseModel):
    ${field}
app = FastAPI()
@app.post("/a")
def add(rule: Rule):
    if not rule.count: raise HTTPException(400)
`);
  const { count } = summaries.find(({ kind }) => kind === "handler").metadata.http.accepts.body.properties;
  expect(count.variants.map(({ type }) => type)).toEqual(types);
});

test("a decorator picks its wrapper by Starlette's test for an async function", async () => {
  const found = await routes(`from starlette._utils import is_async_callable
def guarded(handler):
    status = 401 if is_async_callable(handler) else 403
    @functools.wraps(handler)
    def wrapper(*args, **kwargs):
        if refused(): raise HTTPException(status)
        return handler(*args, **kwargs)
    return wrapper
app = FastAPI()
@app.get("/a")
@guarded
async def first(): pass
@app.get("/b")
@guarded
def second(): pass
`);
  expect(found).toEqual({ "GET /a": [200, 401], "GET /b": [200, 403] });
});

test("a route has the name that `url_for` knows it by", async () => {
  const summaries = await read(`
app = FastAPI()
@app.get("/a")
def first(): pass
@app.get("/b", name="other")
def second(): pass
`);
  const routes = summaries.filter(({ kind }) => kind === "handler");
  expect(routes.map((each) => readMetadata(each, "http").routeName)).toEqual(["first", "other"]);
});
