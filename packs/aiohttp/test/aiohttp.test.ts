import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import aiohttp from "../src/index.js";

const read = (code: string) => readFixture({ packs: [aiohttp], files: { "api.py": `import aiohttp\n${code}` } });

test("calls are read whether they are awaited or entered", async () => {
  const summaries = await read(`
async def show(id):
    async with aiohttp.ClientSession("http://orders/api/") as session:
        async with session.get(f"orders/{id}") as response:
            return await response.json()
async def remove(session: aiohttp.ClientSession, id): await session.request("DELETE", url=f"/orders/{id}")
async def create():
    async with aiohttp.request("POST", "http://orders/api/orders", json={}) as response: return response.status
def header(request: aiohttp.RequestInfo): return request.headers.get("/orders")
`);
  expect(callsOf(summaries).toSorted()).toEqual(["DELETE /orders/{id}", "GET /api/orders/{id}", "POST /api/orders"]);
});

test.each([
  ["the response", "if response.status == 404: return None"],
  [
    "the error that raise_for_status throws",
    `try: response.raise_for_status()
        except aiohttp.ClientError as error:
            if error.status == 404: return None
            raise`,
  ],
])("a status is read from %s", async (_, handling) => {
  const [summary] = await read(`
async def show():
    async with aiohttp.ClientSession() as session, session.get("http://orders/orders") as response:
        ${handling}
        return await response.json()
`);
  expect(JSON.stringify(summary.transitions.map(({ conditions }) => conditions))).toContain("404");
});

test.each([
  ["aiohttp.ClientSession()", undefined],
  ["aiohttp.ClientSession(raise_for_status=True)", true],
  ["aiohttp.ClientSession(middlewares=(retry,))", true],
])("%s may act on a status before its caller does: %s", async (session, isPassedOn) => {
  const [summary] = await read(`async def show(): return await (await ${session}.get("/orders")).json()`);
  expect(summary.metadata.http.statusPassedOn).toBe(isPassedOn);
});
