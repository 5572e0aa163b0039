import assert from "node:assert/strict";
import { test } from "node:test";
import { callsOf, readFixture } from "@suss/testing";
import pack from "./index.js";

const source = `
class Orders
  API = AcmeLib::Client.new(base_url: "/api")

  def load(id)
    Cache.new.get("/not-a-request")
    response = API.get("/orders/#{id}")
    response.json if response.ok?
  end
end
`;

test("finds each request with its whole path, and no look-alike", async () => {
  const summaries = await readFixture({ packs: [pack], files: { "app.rb": source } });
  assert.deepEqual(callsOf(summaries), ["GET /api/orders/{id}"]);
});
