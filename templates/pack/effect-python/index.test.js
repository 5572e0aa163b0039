import assert from "node:assert/strict";
import { test } from "node:test";
import { interactionsOf, readFixture } from "@suss/testing";
import pack from "./index.js";

const source = `
import acme_lib
import another_library

def announce(id):
    another_library.publish("not-a-channel")
    acme_lib.publish("orders", {"id": id})
`;

test("finds each message that is sent, and no look-alike", async () => {
  const summaries = await readFixture({ packs: [pack], files: { "app.py": source } });
  assert.deepEqual(interactionsOf(summaries), ["message-send bus:acme-lib orders"]);
});
