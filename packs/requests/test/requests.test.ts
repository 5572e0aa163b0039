import { readMetadata } from "@suss/behavioral-ir";
import { callsOf, readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import requests from "../src/index.js";

const read = (code: string) => readFixture({ packs: [requests], files: { "api.py": `import os, requests\n${code}` } });

test("calls are found through the module and a session, and not on look-alikes", async () => {
  const summaries = await read(`
BASE = os.environ["API_URL"].rstrip("/")
class Orders:
    def __init__(self): self.session = requests.Session()
    def cancel(self, id): self.session.request("DELETE", f"{BASE}/orders/{id}")
def read(id): return requests.get("{}/orders/{}".format(BASE, id), timeout=5).json()
def cached(cache): return cache.get("/orders")
`);
  expect(callsOf(summaries).toSorted()).toEqual(["DELETE /orders/{id}", "GET /orders/{id}"]);
});

test("a call records what it sends and which statuses it tells apart", async () => {
  const [summary] = await read(`
def create(sku):
    response = requests.post("/orders", json={"sku": sku}, params={"dry": 1})
    if response.status_code == requests.codes.conflict: return None
    response.raise_for_status()
    return response.json()["id"]
`);
  expect(readMetadata(summary ?? {}, "http").sends).toMatchObject({
    body: { properties: { sku: {} } },
    query: { properties: { dry: {} } },
  });
  expect(JSON.stringify(summary?.transitions)).toContain("409");
  expect(summary?.transitions.map(({ output }) => output.type)).toContain("throw");
});

test("a URL whose host has an empty default is not relative", async () => {
  const files = {
    "a.py": `import requests\ndef load(settings): requests.get((settings.get("url") or "").rstrip("/") + "/a")`,
  };
  const [call] = await readFixture({ packs: [requests], files });
  expect(call?.metadata?.http).toMatchObject({ origin: "?" });
});

test("a prepared request is read where a session sends it", async () => {
  const summaries = await read(`
def a(session: requests.Session): session.send(requests.Request("PUT", "http://shop/a").prepare())
def b(session: requests.Session): session.send(session.prepare_request(requests.Request("POST", url="http://shop/b")))
def unsent(): return requests.Request("GET", "http://shop/never").prepare()
`);
  expect(callsOf(summaries)).toEqual(["PUT /a", "POST /b"]);
});

test.each([
  ["else: print(response.text)", true],
  ["print(response.text)", undefined],
  ["elif response.status_code == 404: print(response.text)", undefined],
])("after a test for success, `%s` deals with every failure: %s", async (rest, expected) => {
  const [summary] = await read(`
def show():
    response = requests.get("/status")
    if response.status_code == 200: print(response.json()["message"])
    ${rest}
`);
  expect(readMetadata(summary ?? {}, "http").statusPassedOn).toBe(expected);
});
