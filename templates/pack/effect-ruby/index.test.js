import assert from "node:assert/strict";
import { test } from "node:test";
import { interactionsOf, readFixture } from "@suss/testing";
import pack from "./index.js";

const source = `
class Orders
  def announce(id)
    AnotherLibrary.publish("not-a-channel")
    AcmeLib.publish("orders", { id: id })
  end
end
`;

test("finds each message that is sent, and no look-alike", async () => {
  const summaries = await readFixture({ packs: [pack], files: { "app.rb": source } });
  assert.deepEqual(interactionsOf(summaries), ["message-send bus:acme-lib orders"]);
});
