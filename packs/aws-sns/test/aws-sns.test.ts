import { readFixture } from "@suss/testing";
import { expect, it } from "vitest";
import { interactionLines } from "../../../test/support/interactions.js";
import pack from "../src/index.js";

it.each([
  ["new sdk.SNS().publish({ TopicArn: process.env.NEWS })", ["message-send bus:aws.sns {NEWS}"]],
  ["new sdk.PublishCommand({ PhoneNumber: input })", []],
])("reads %s", async (body, expected) => {
  const source = `import * as sdk from "@aws-sdk/client-sns"; import AWS from "aws-sdk"; export function run(input) { ${body} }`;
  expect(interactionLines(await readFixture({ packs: [pack], files: { "a.ts": source } }))).toEqual(expected);
});
