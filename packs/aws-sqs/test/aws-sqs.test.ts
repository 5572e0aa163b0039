import { readFixture } from "@suss/testing";
import { expect, it } from "vitest";
import { interactionLines } from "../../../test/support/interactions.js";
import pack from "../src/index.js";

it.each([
  ["new sdk.SendMessageCommand({ QueueUrl: process.env.JOBS })", ["message-send bus:aws_sqs {JOBS}"]],
  ["new AWS.SQS().sendMessageBatch({ QueueUrl: 'jobs', Entries: input })", ["message-send bus:aws_sqs jobs"]],
  ["new sdk.ReceiveMessageCommand({ QueueUrl: 'jobs' })", ["message-receive bus:aws_sqs jobs"]],
  ["input.sendMessage({ QueueUrl: 'jobs' })", []],
])("reads %s", async (body, expected) => {
  const source = `import * as sdk from "@aws-sdk/client-sqs"; import AWS from "aws-sdk"; export function run(input) { ${body} }`;
  expect(interactionLines(await readFixture({ packs: [pack], files: { "a.ts": source } }))).toEqual(expected);
});
