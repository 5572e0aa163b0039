import assert from "node:assert/strict";
import { test } from "node:test";
import { readFixture, routesOf } from "@suss/testing";
import pack from "./index.js";

const source = `
app = AcmeLib::App.new

app.get "/orders/:id" do |request|
  request.halt 404 if request.params[:id] == "0"
  { id: request.params[:id] }
end

Cache.new.get("/not-a-route") { 1 }
`;

test("finds each route with its statuses, and no look-alike", async () => {
  const summaries = await readFixture({ packs: [pack], files: { "app.rb": source } });
  assert.deepEqual(routesOf(summaries), { "GET /orders/{id}": [200, 404] });
});
