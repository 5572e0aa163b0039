import { readFixture } from "@suss/testing";
import { expect, it } from "vitest";
import { interactionLines } from "../../../test/support/interactions.js";
import pack from "../src/index.js";

it.each([
  ["new sdk.PutObjectCommand({ Bucket: process.env.STAGE + '-files' })", ["write s3:{STAGE}-files"]],
  ["new sdk.GetObjectCommand({ Bucket: 'files' })", ["read s3:files"]],
  ["new input.GetObjectCommand({ Bucket: 'files' })", []],
])("reads %s", async (body, expected) => {
  const source = `import * as sdk from "@aws-sdk/client-s3"; import AWS from "aws-sdk"; export function run(input) { ${body} }`;
  expect(interactionLines(await readFixture({ packs: [pack], files: { "a.ts": source } }))).toEqual(expected);
});
