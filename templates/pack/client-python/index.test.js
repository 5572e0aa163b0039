import assert from "node:assert/strict";
import { test } from "node:test";
import { callsOf, readFixture } from "@suss/testing";
import pack from "./index.js";

const source = `
from acme_lib import Client

api = Client(base_url="/api")

def load_order(id):
    {}.get("/not-a-request")
    response = api.get(f"/orders/{id}")
    return response.json() if response.ok else None
`;

test("finds each request with its whole path, and no look-alike", async () => {
  const summaries = await readFixture({ packs: [pack], files: { "app.py": source } });
  assert.deepEqual(callsOf(summaries), ["GET /api/orders/{id}"]);
});
