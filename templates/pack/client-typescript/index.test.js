import assert from "node:assert/strict";
import { test } from "node:test";
import { callsOf, readFixture } from "@suss/testing";
import pack from "./index.js";

const source = `
import { createClient } from "acme-lib";

const api = createClient({ baseUrl: "/api" });

export async function loadOrder(id) {
  new Map().get("/not-a-request");
  const response = await api.get("/orders/" + id);
  return response.ok ? response.json() : null;
}
`;

test("finds each request with its whole path, and no look-alike", async () => {
  const summaries = await readFixture({ packs: [pack], files: { "app.js": source } });
  assert.deepEqual(callsOf(summaries), ["GET /api/orders/{id}"]);
});
