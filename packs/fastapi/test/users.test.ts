import pydantic from "@suss/pack-pydantic";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import fastapi from "../src/index.js";

async function routes(transport: string, code: string) {
  const users = `import uuid
from fastapi_users import FastAPIUsers
from fastapi_users.authentication import AuthenticationBackend, BearerTransport, CookieTransport
class User: pass
backend = AuthenticationBackend(name="jwt", transport=${transport}, get_strategy=strategy)
users = FastAPIUsers[User, uuid.UUID](manager, [backend])
`;
  const main = `from fastapi import Depends, FastAPI\nfrom users import backend, users\napp = FastAPI()\n${code}`;
  return routesOf(await readFixture({ packs: [fastapi, pydantic], files: { "users.py": users, "main.py": main } }));
}

test("the routers of FastAPI Users are listed under their prefixes", async () => {
  const code = `
app.include_router(users.get_register_router(Read, Create), prefix="/auth")
app.include_router(users.get_users_router(Read, Update), prefix="/users")`;
  expect(await routes("CookieTransport()", code)).toEqual({
    "POST /auth/register": [201, 400, 422],
    "GET /users/me": [200, 401],
    "PATCH /users/me": [200, 400, 401, 422],
    "GET /users/{id}": [200, 401, 403, 404],
    "PATCH /users/{id}": [200, 400, 401, 403, 404, 422],
    "DELETE /users/{id}": [204, 401, 403, 404],
  });
});

test.each([
  ['BearerTransport(tokenUrl="login")', 200],
  ["CookieTransport()", 204],
])("a login with %s answers %i", async (transport, status) => {
  expect(await routes(transport, "app.include_router(users.get_auth_router(backend))")).toEqual({
    "POST /login": [status, 400, 422],
    "POST /logout": [204, 401],
  });
});

test("current_user refuses as its options say", async () => {
  const code = `
@app.get("/any")
def a(user=Depends(users.current_user(optional=True))): pass
@app.get("/active")
def b(user=Depends(users.current_user(active=True))): pass
@app.get("/admin", dependencies=[Depends(users.current_user(superuser=True))])
def c(): pass`;
  expect(await routes("CookieTransport()", code)).toEqual({
    "GET /any": [200],
    "GET /active": [200, 401],
    "GET /admin": [200, 401, 403],
  });
});
