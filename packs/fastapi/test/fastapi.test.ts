import { readMetadata } from "@suss/behavioral-ir";
import pydantic from "@suss/pack-pydantic";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import fastapi from "../src/index.js";

const HEAD = `from typing import Annotated
from fastapi import APIRouter, Body, Depends, FastAPI, Header, HTTPException, Query, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse
from pydantic import BaseModel
app = FastAPI()
`;

const read = (code: string, files = {}) =>
  readFixture({ packs: [fastapi, pydantic], files: { ...files, "main.py": HEAD + code } });
const routes = async (code: string, files = {}) => routesOf(await read(code, files));

test("prefixes and dependencies add up through routers, and stop at a mounted application", async () => {
  const found = await routes(`
def admin(request: Request):
    if request.headers.get("x-role") != "admin":
        raise HTTPException(403)
class AdminRouter(APIRouter):
    def __init__(self, **options):
        super().__init__(dependencies=[Depends(admin)], **options)
    def add_api_route(self, path, endpoint, **options):
        super().add_api_route(path + "/all", endpoint, **options)
outer, inner, other = AdminRouter(prefix="/admin"), APIRouter(prefix="/files"), FastAPI()
@outer.get("/users")
def users(): return []
@inner.delete("/{name:path}", status_code=204)
def remove(name: str): pass
@other.get("/ping")
def ping(): return "pong"
outer.include_router(inner, prefix="/v1")
app.include_router(outer)
app.mount("/ops", other)
cache = {}
cache.get("/no-route")
`);
  expect(found).toEqual({
    "GET /admin/users/all": [200, 403],
    "DELETE /admin/v1/files/{name*}": [204, 403],
    "GET /ops/ping": [200],
  });
});

test("only an input that can be wrong gives a 422", async () => {
  const found = await routes(`
def page(limit: int = 20): return limit
@app.get("/free/{name}")
def free(name: str, q: str | None = None, tags: list[str] = Query(None), either: int | str = 1): return 1
@app.get("/typed/{id}")
def typed(id: int): return 1
@app.get("/required")
def required(key: Annotated[str, Header()]): return 1
@app.get("/short")
def short(q: str = Query("", max_length=2)): return 1
@app.get("/paged", dependencies=[Depends(page)])
def paged(): return 1
`);
  expect(found).toEqual({
    "GET /free/{name}": [200],
    "GET /typed/{id}": [200, 422],
    "GET /required": [200, 422],
    "GET /short": [200, 422],
    "GET /paged": [200, 422],
  });
});

test("an error goes to the handler for its status or its nearest class", async () => {
  const found = await routes(`
class Refused(Exception): pass
class Locked(Refused): pass
class Gone(HTTPException):
    status_code = 410
    detail = "gone"
    headers = None
    def __init__(self): pass
app.add_exception_handler(Locked, lambda request, error: JSONResponse({}, 423))
app.add_exception_handler(Refused, lambda request, error: JSONResponse({}, 409))
app.add_exception_handler(403, lambda request, error: JSONResponse({}, 418))
app.add_exception_handler(Exception, lambda request, error: JSONResponse({}, 503))
@app.get("/locked")
def locked(): raise Locked
@app.get("/forbidden")
def forbidden(): raise HTTPException(403)
@app.get("/gone")
def gone(): raise Gone()
@app.get("/broken")
def broken(): raise ValueError()
`);
  expect(found).toEqual({ "GET /locked": [423], "GET /forbidden": [418], "GET /gone": [410], "GET /broken": [503] });
});

test("a returned response keeps its own status", async () => {
  const found = await routes(`
@app.post("/own", status_code=201)
def own(response: Response):
    response.status_code = 202
    return JSONResponse({})
@app.post("/changed")
def changed():
    response = JSONResponse({})
    response.status_code = 202
    return response
@app.get("/away", response_class=RedirectResponse)
def away(): return "/own"
`);
  expect(found).toEqual({ "POST /own": [200], "POST /changed": [202], "GET /away": [307] });
});

test("middleware applies to the paths that it tests for", async () => {
  const found = await routes(`
from starlette.middleware.base import BaseHTTPMiddleware
class Guard(BaseHTTPMiddleware):
    async def dispatch(self, request, call_next):
        if request.url.path.startswith("/private") and not request.headers.get("authorization"):
            return JSONResponse({}, status_code=401)
        return await call_next(request)
class Limit:
    def __init__(self, app): self.app = app
    async def __call__(self, scope, receive, send):
        if scope["method"] == "POST" and scope["headers"]:
            return await JSONResponse({}, 429)(scope, receive, send)
        await self.app(scope, receive, send)
@app.get("/private/{id}")
def private(id: str): return 1
@app.post("/public")
def public(): return 1
app.add_middleware(Guard)
app.add_middleware(Limit)
`);
  expect(found).toEqual({ "GET /private/{id}": [200, 401], "POST /public": [200, 429] });
});

test("a class-based view gets its attributes injected", async () => {
  const found = await routes(`
from fastapi_utils.cbv import cbv
class Service:
    def find(self, key):
        if not lookup(key): raise HTTPException(404)
class Base:
    service: Service = Depends()
router = APIRouter()
@cbv(router)
class Items(Base):
    @router.get("/items/{key}")
    def one(self, key: str): return self.service.find(key)
app.include_router(router)
`);
  expect(found).toEqual({ "GET /items/{key}": [200, 404] });
});

test.each([
  ["fastapi==0.115.3", 403],
  ["fastapi[standard]==0.136.3", 401],
  ["fastapi>=0.100", 401],
])("a bearer scheme under %s refuses with %i", async (requirement, status) => {
  const code = `
from fastapi.security import HTTPBearer
@app.get("/strict")
def strict(token=Depends(HTTPBearer())): return 1
@app.get("/lenient")
def lenient(token=Depends(HTTPBearer(auto_error=False))): return 1
`;
  expect(await routes(code, { "requirements.txt": requirement })).toEqual({
    "GET /strict": [200, status],
    "GET /lenient": [200],
  });
});

test("a route records what it requires and what it sends", async () => {
  const summaries = await read(`
class Order(BaseModel):
    sku: str
    count: int = 1
class Receipt(BaseModel):
    id: int
@app.post("/orders", response_model=Receipt)
def create(order: Order, shop: str, dry_run: bool = Query(False, alias="dry")):
    return {"id": 1, "secret": "left out"}
`);
  const [handler] = summaries.filter(({ kind }) => kind === "handler");
  const optional = (type: string) => ({ type: "union", variants: [{ type }, { type: "undefined" }] });
  expect(readMetadata(handler ?? {}, "http").accepts).toEqual({
    body: { type: "record", properties: { sku: { type: "text" }, count: optional("integer") } },
    query: { type: "record", properties: { shop: { type: "text" }, dry: optional("boolean") } },
    coerces: true,
  });
  expect(handler?.transitions.map(({ output }) => output)).toContainEqual(
    expect.objectContaining({ body: { type: "record", properties: { id: { type: "integer" } } } }),
  );
  expect(handler?.inputs).toMatchObject([
    { name: "order", role: "requestBody" },
    { name: "shop", role: "queryParams", field: "shop" },
    { name: "dry_run", role: "queryParams", field: "dry" },
  ]);
});

test("an unhandled error is a 500 near the route, and is left out from deep inside a helper", async () => {
  const helpers = `from fastapi import HTTPException
def check(key):
    if key == "bad": raise ValueError(key)
    if key == "gone": raise HTTPException(410)
`;
  const files = { "checks.py": helpers, "store.py": "from checks import check\ndef load(key): check(key)\n" };
  const code = `
from store import check, load
@app.get("/near/{key}")
def near(key: str): check(key)
@app.get("/deep/{key}")
def deep(key: str): load(key)
`;
  expect(await routes(code, files)).toEqual({ "GET /near/{key}": [200, 410, 500], "GET /deep/{key}": [200, 410] });
});

test("an application under a configured path or a default one is found under the default", async () => {
  const found = await routes(`
from config import base_path
api = FastAPI()
@api.get("/ping")
def ping(): return "pong"
if base_path(): app.mount(base_path(), api)
else: app.mount("/api", api)
`);
  expect(found).toEqual({ "GET /api/ping": [200] });
});

test("a parameter whose type a library builds is not taken for a required query parameter", async () => {
  const summaries = await read(`
from uuid import UUID
from orm import model_for
NoteIn = model_for("notes")
@app.post("/notes")
def create(note: NoteIn, owner: UUID): return {}
`);
  const { accepts } = readMetadata(summaries.find(({ kind }) => kind === "handler") ?? {}, "http");
  expect(accepts).toEqual({ query: { type: "record", properties: { owner: { type: "text" } } }, coerces: true });
});

test("a guard on a field with an alias does not require the field's Python name", async () => {
  const summaries = await read(`
from fastapi import HTTPException
from pydantic import BaseModel, Field
class Login(BaseModel):
    user_name: str = Field(alias="userName")
@app.post("/login")
def login(data: Login):
    if not data.user_name: raise HTTPException(400)
    return {}
`);
  const { accepts } = readMetadata(summaries.find(({ kind }) => kind === "handler") ?? {}, "http");
  expect(Object.keys(accepts.body.properties)).toEqual(["userName"]);
});

test("a setting that decides its own truth may be false", async () => {
  const found = await routes(`
class Setting:
    def __bool__(self): return bool(self.value())
    def value(self): return load()
BASE = Setting()
api = FastAPI()
@api.get("/ping")
def ping(): return "pong"
if BASE: app.mount(BASE.value(), api)
else: app.mount("/api", api)
`);
  expect(found).toEqual({ "GET /api/ping": [200] });
});

test("Starlette's requires turns away a request without the scope", async () => {
  const found = await routes(`
from starlette.authentication import requires
@app.get("/a")
@requires("admin")
def a(request: Request): return {}
@app.get("/b")
@requires([], status_code=404)
def b(request: Request): return {}
`);
  expect(found).toEqual({ "GET /a": [200, 403], "GET /b": [200] });
});

test("an application that is built again and left unmounted adds no routes", async () => {
  const found = await routes(`
def build():
    api = FastAPI()
    @api.get("/ping")
    def ping(): return "pong"
    return api
def serve():
    FastAPI().mount("/api", build())
def describe():
    return build()
`);
  expect(found).toEqual({ "GET /api/ping": [200] });
});

test("a parameter with a default is not required by a test of its value", async () => {
  const [route] = await read(`
@app.get("/a")
def a(source: str = "own", page: str | None = None):
    if source != "own" or not page:
        raise HTTPException(400)
    return {}
`);
  const query = route && readMetadata(route, "http").accepts?.query;
  expect(query).toMatchObject({ properties: { source: { type: "union" } } });
});

test("a test that validation has ruled out gives no status", async () => {
  const found = await routes(`
import enum
class Kind(str, enum.Enum):
    a = "a"
    b = "b"
class Item(BaseModel):
    name: str
    note: str = None
@app.post("/body")
def body(item: Item):
    if not item or item.name is None: raise HTTPException(400)
    if item.note is None: raise HTTPException(409)
    if not item.name: raise HTTPException(410)
@app.get("/all")
def every(kind: Kind):
    if {Kind.a: 1, Kind.b: 2}.get(kind) is None: raise HTTPException(400)
@app.get("/some")
def some(kind: Kind):
    if {Kind.a: 1}.get(kind) is None: raise HTTPException(400)
@app.get("/optional")
def optional(kind: Kind = Query(None)):
    if kind is None: raise HTTPException(400)
`);
  expect(found).toEqual({
    "POST /body": [200, 409, 410, 422],
    "GET /all": [200, 422],
    "GET /some": [200, 400, 422],
    "GET /optional": [200, 400, 422],
  });
});

test("a declared type silences a defensive error, and never an answer", async () => {
  const found = await routes(`
from db import load
NOT_SET = object()
class User(BaseModel):
    id: int
    team: int | None
def current() -> User: return load()
@app.get("/defensive")
def defensive(user: User = Depends(current)):
    if not user: raise Exception()
    if user.id is NOT_SET: raise ValueError()
@app.get("/optional")
def optional(user: User = Depends(current)):
    if user.team is None: raise ValueError()
@app.get("/answer")
def answer(user: User = Depends(current)):
    if not user: raise HTTPException(404)
`);
  expect(found).toEqual({ "GET /defensive": [200], "GET /optional": [200, 500], "GET /answer": [200, 404] });
});

test("a model keeps its defaults, also in a copy, unless something else may fill them", async () => {
  const found = await routes(`
from pydantic import model_validator
class Page(BaseModel):
    filter: str | None = None
class Filled(Page):
    @model_validator(mode="after")
    def fill(self): self.filter = "x"
def check(page):
    if page.model_copy().filter: raise HTTPException(400)
@app.get("/default")
def default(): check(Page())
@app.get("/spread")
def spread(request: Request): check(Page(**request.query_params))
@app.get("/filled")
def filled(): check(Filled())
`);
  expect(found).toEqual({ "GET /default": [200], "GET /spread": [200, 400], "GET /filled": [200, 400] });
});

test("context managers, dependencies that yield and route classes take the errors inside them", async () => {
  const found = await routes(`
import asyncio
from contextlib import contextmanager
from fastapi import BackgroundTasks
from fastapi.routing import APIRoute
class Taken(Exception): pass
def work(name):
    if name: raise Taken()
def session():
    try: yield
    except Taken: raise HTTPException(409)
class Unit:
    def __init__(self, quiet): self.quiet = quiet
    def __enter__(self): return self
    def __exit__(self, kind, error, trace): return self.quiet
class Translating(APIRoute):
    def get_route_handler(self):
        inner = super().get_route_handler()
        async def handler(request):
            try: return await inner(request)
            except Taken: return JSONResponse({}, 423)
        return handler
@app.get("/dependency")
def dependency(name: str = "", s=Depends(session)): work(name)
@app.get("/calm")
def calm(s=Depends(session)): pass
@app.get("/inside")
def inside(name: str = ""):
    with contextmanager(session)(): work(name)
@app.get("/after")
def after(name: str = ""):
    with contextmanager(session)(): pass
    work(name)
@app.get("/quiet")
def quiet(name: str = ""):
    with Unit(True): work(name)
@app.get("/loud")
def loud(name: str = ""):
    with Unit(False): work(name)
@app.get("/later")
def later(tasks: BackgroundTasks):
    tasks.add_task(work, "a")
    asyncio.create_task(work("a"))
router = APIRouter(route_class=Translating)
@router.get("/class")
def by_class(name: str = ""): work(name)
app.include_router(router)
def guard(name: str = ""): work(name)
inner, plain = APIRouter(route_class=Translating), APIRouter()
@inner.get("/guarded")
def guarded(): pass
@plain.get("/plain")
def unguarded(): pass
for each in (inner, plain): app.include_router(each, dependencies=[Depends(guard)])
app.router.route_class = Translating
@app.get("/assigned")
def assigned(name: str = ""): work(name)
`);
  expect(found).toEqual({
    "GET /dependency": [200, 409],
    "GET /calm": [200],
    "GET /inside": [200, 409],
    "GET /after": [200, 500],
    "GET /quiet": [200],
    "GET /loud": [200, 500],
    "GET /later": [200],
    "GET /class": [200, 423],
    "GET /guarded": [200, 423],
    "GET /plain": [200, 500],
    "GET /assigned": [200, 423],
  });
});

test("a helper that is asked about a built-in error is followed", async () => {
  const found = await routes(`
import driver
from fastapi.routing import APIRoute
def is_retryable(error):
    if isinstance(error, driver.OperationalError) and isinstance(error.orig, driver.LockError):
        return "locked" in error.orig.args
    if isinstance(error, (driver.InterfaceError, driver.exceptions.QueryCanceledError, TimeoutError)):
        return True
    return False
@app.exception_handler(Exception)
def internal(request, error): return JSONResponse({}, 503 if is_retryable(error) else 500)
@app.get("/value")
def value(): raise ValueError()
@app.get("/timeout")
def timeout(): raise TimeoutError()
@app.get("/returned")
def returned(): return HTTPException(404)
listed = FastAPI(routes=[APIRoute("/listed", lambda: 1, methods=["POST"], status_code=201)])
`);
  expect(found).toEqual({ "GET /value": [500], "GET /timeout": [503], "GET /returned": [200], "POST /listed": [201] });
});

test("statuses come from validators, the application's state, scopes and a middleware's handlers", async () => {
  const found = await routes(`
from fastapi import Security
from fastapi.security import SecurityScopes
from pydantic import field_validator
class Missing(Exception): pass
class Repo:
    def find(self, name):
        if name: raise Missing()
class Item(BaseModel):
    size: int
    @field_validator("size")
    def check(cls, size):
        if size < 0: raise HTTPException(400)
        if size > 9: raise ValueError()
def scoped(wanted: SecurityScopes, token: str = Header("")):
    for scope in wanted.scopes:
        if scope not in token: raise HTTPException(403)
@app.middleware("http")
async def translate(request, call_next):
    try:
        return await call_next(request)
    except Missing:
        return JSONResponse({}, 404)
app.state.repo = Repo()
router = APIRouter()
@router.get("/state")
def state(request: Request, name: str = ""): request.app.state.repo.find(name)
@router.post("/item")
def item(item: Item): pass
@router.get("/scoped", dependencies=[Security(scoped, scopes=["a"])])
def with_scopes(): pass
@router.get("/open", dependencies=[Depends(scoped)])
def without(): pass
app.include_router(router)
`);
  expect(found).toEqual({
    "GET /state": [200, 404],
    "POST /item": [200, 400, 422],
    "GET /scoped": [200, 403],
    "GET /open": [200],
  });
});

test("what a streamed generator raises comes after the status", async () => {
  const found = await routes(`
from fastapi.responses import StreamingResponse
def lines():
    yield "a"
    raise HTTPException(400)
def file(): raise HTTPException(404)
@app.get("/lines")
def streamed(): return StreamingResponse(lines())
@app.get("/file")
def opened(): return StreamingResponse(content=file())
`);
  expect(found).toEqual({ "GET /lines": [200], "GET /file": [404] });
});

test("a base that may be empty or a slash gives one route", async () => {
  const summaries = await read(`
import os
def base():
    path = os.getenv("BASE", "")
    return "" if len(path) == 0 else "/" + path.strip("/")
@app.get(base() + "/metrics")
def metrics(): return 1
`);
  expect(summaries.filter(({ kind }) => kind === "handler")).toHaveLength(1);
});

test("a package may take all the names of the file that imports its submodules", async () => {
  const found = await routes(`from routes import api\napp.include_router(api, prefix="/api")`, {
    "routes/__init__.py": "from ._all import *",
    "routes/_all.py": `from fastapi import APIRouter
from . import notes
api = APIRouter()
api.include_router(notes.router, prefix="/notes")`,
    "routes/notes.py": `from fastapi import APIRouter
router = APIRouter()
@router.get("/all")
def index(): return []`,
  });
  expect(Object.keys(found)).toEqual(["GET /api/notes/all"]);
});
