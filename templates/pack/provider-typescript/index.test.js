import assert from "node:assert/strict";
import { test } from "node:test";
import { readFixture, routesOf } from "@suss/testing";
import pack from "./index.js";

const source = `
import { createApp, createRouter } from "acme-lib";

const orders = createRouter();
orders.get("/:id", (request, response) => {
  if (request.params.id === "0") return response.status(404).json({ error: "No such order" });
  response.json({ id: request.params.id });
});
createApp().use("/orders", orders);

new Map().get("/not-a-route", () => {});
`;

test("finds each route with its statuses, and no look-alike", async () => {
  const summaries = await readFixture({ packs: [pack], files: { "app.js": source } });
  assert.deepEqual(routesOf(summaries), { "GET /orders/{id}": [200, 404] });
});
