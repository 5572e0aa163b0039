import assert from "node:assert/strict";
import { test } from "node:test";
import { readContractFixture, routesOf } from "@suss/testing";
import reader from "./index.js";

const read = (text) => readContractFixture({ reader, files: { "shop.acme-lib.yaml": text } });

test("gives each route its statuses", async () => {
  const summaries = await read('routes:\n  - { method: GET, path: "/orders/{id}", statuses: [200, 404] }');
  assert.deepEqual(routesOf(summaries), { "GET /orders/{id}": [200, 404] });
});

test("names the line of a route that it cannot read", async () => {
  await assert.rejects(read("routes:\n  - { method: GET }"), /shop\.acme-lib\.yaml:2: /);
});
