import { readFixture } from "@suss/testing";
import { expect, it } from "vitest";
import { interactionLines } from "../../../test/support/interactions.js";
import pack from "../src/index.js";

it.each([
  [
    "new sdk.PutEventsCommand({ Entries: [{ DetailType: 'Paid' }, { DetailType: 'Sent' }] })",
    ["message-send bus:eventbridge Paid", "message-send bus:eventbridge Sent"],
  ],
  ["new sdk.PutEventsCommand(input)", ["message-send message-bus:aws-eventbridge"]],
])("reads %s", async (body, expected) => {
  const source = `import * as sdk from "@aws-sdk/client-eventbridge"; import AWS from "aws-sdk"; export function run(input) { ${body} }`;
  expect(interactionLines(await readFixture({ packs: [pack], files: { "a.ts": source } }))).toEqual(expected);
});
