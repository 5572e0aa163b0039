import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import httpx from "../src/index.js";

const read = (code: string) => readFixture({ packs: [httpx], files: { "api.py": `import httpx\n${code}` } });

test("a client's base URL is joined with each path", async () => {
  const summaries = await read(`
async def read(id):
    async with httpx.AsyncClient(base_url="http://orders/api/") as client:
        return (await client.get(f"/orders/{id}")).json()
def remove(client: httpx.Client, id): client.request("DELETE", url=f"/orders/{id}")
def create(): httpx.post("http://orders/api/orders", json={})
def header(headers: httpx.Headers): return headers.get("/orders")
`);
  expect(callsOf(summaries).toSorted()).toEqual(["DELETE /orders/{id}", "GET /api/orders/{id}", "POST /api/orders"]);
});

test("a status is read from the error that raise_for_status throws", async () => {
  const [summary] = await read(`
def read():
    try:
        response = httpx.get("/orders")
        response.raise_for_status()
    except httpx.HTTPStatusError as error:
        if error.response.status_code == httpx.codes.NOT_FOUND: return None
        raise
    return response.json()
`);
  expect(JSON.stringify(summary?.transitions)).toContain("404");
});

test("a request that is built first is read where it is sent", async () => {
  const summaries = await read(`
def create(client: httpx.Client): client.send(client.build_request("POST", "/orders", json={"sku": 1}))
def remove(client: httpx.Client): client.send(httpx.Request(method="DELETE", url="http://orders/all"))
def unsent(client: httpx.Client): return client.build_request("GET", "/never")
`);
  expect(callsOf(summaries)).toEqual(["POST /orders", "DELETE /all"]);
  expect(JSON.stringify(summaries[0].metadata)).toContain("sku");
});

test("a client may be stored by another method, or only declared", async () => {
  const summaries = await read(`
from dataclasses import dataclass
class Orders:
    _client = None
    async def __aenter__(self): self._client = httpx.AsyncClient(base_url="http://orders/api")
    async def list(self): return await self._client.get("/orders")
@dataclass
class Users:
    client: httpx.Client
    headers: httpx.Headers
    def list(self): return self.client.get("/users"), self.headers.get("/other")
`);
  expect(callsOf(summaries)).toEqual(["GET /api/orders", "GET /users"]);
});

test.each([
  ["httpx.Client()", undefined],
  ['httpx.Client(event_hooks={"request": [log]})', undefined],
  ['httpx.Client(event_hooks={"response": [check]})', true],
  ["httpx.Client(**load())", true],
  ["given", true],
])("%s may act on a status before its caller does: %s", async (client, isPassedOn) => {
  const [summary] = await read(`def read(given: httpx.Client): return ${client}.get("/orders").json()`);
  expect(summary.metadata.http.statusPassedOn).toBe(isPassedOn);
});

test("a shared object's client, which its start method makes, serves each branch of a caller in another file", async () => {
  const summaries = await readFixture({
    packs: [httpx],
    files: {
      "backend.py": `import httpx
class Backend:
    def __init__(self):
        self._client: httpx.AsyncClient | None = None
    async def start(self):
        self._client = httpx.AsyncClient(base_url="http://orders/api")
    async def request(self, method, path):
        return (await self._client.request(method, path)).json()
backend = Backend()`,
      "tools.py": `from backend import backend
async def dispatch(name):
    if name == "add": return await backend.request("POST", "/orders")
    if name == "list": return await backend.request("GET", "/orders")`,
    },
  });
  expect(callsOf(summaries).toSorted()).toEqual(["GET /api/orders", "POST /api/orders"]);
});
