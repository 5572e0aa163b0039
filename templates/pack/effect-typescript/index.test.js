import assert from "node:assert/strict";
import { test } from "node:test";
import { interactionsOf, readFixture } from "@suss/testing";
import pack from "./index.js";

const source = `
import { publish } from "acme-lib";
import log from "another-library";

export function announce(id) {
  log.publish("not-a-channel");
  publish("orders", { id });
}
`;

test("finds each message that is sent, and no look-alike", async () => {
  const summaries = await readFixture({ packs: [pack], files: { "app.js": source } });
  assert.deepEqual(interactionsOf(summaries), ["message-send bus:acme-lib orders"]);
});
