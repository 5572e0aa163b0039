import { readFixture } from "@suss/testing";
import { expect, it } from "vitest";
import { interactionLines } from "../../../test/support/interactions.js";
import pack from "../src/index.js";

it.each([
  [
    "new sdk.BatchGetCommand({ RequestItems: { [process.env.TABLE]: { Keys: [{ id: 1 }], ProjectionExpression: 'a' } } })",
    ["read aws.dynamodb:{TABLE} a =id"],
  ],
  [
    "new sdk.GetCommand({ TableName: 't', Key: { id: 1 }, ProjectionExpression: 'a.b, c[0]' })",
    ["read aws.dynamodb:t a c =id"],
  ],
  [
    "new sdk.QueryCommand({ TableName: 't', IndexName: 'i', KeyConditionExpression: '#k = :k AND (begins_with(at, :a))', ExpressionAttributeNames: { '#k': 'key' } })",
    ["read aws.dynamodb:t#i * =key =at"],
  ],
  [
    "new sdk.QueryCommand({ TableName: 't', IndexName: input, KeyConditionExpression: 'a = :a' })",
    ["read aws.dynamodb:t *"],
  ],
  [
    "new sdk.UpdateCommand({ TableName: 't', Key: { id: 1 }, UpdateExpression: 'SET n = n + :one REMOVE old' })",
    ["write aws.dynamodb:t n old =id"],
  ],
  [
    "new sdk.TransactWriteCommand({ TransactItems: [{ Put: { TableName: 't', Item: { a: 1 } } }] })",
    ["write aws.dynamodb:t a"],
  ],
  [
    "new sdk.GetCommand({ TableName: input ? 't' : 'u', Key: input ? { a: 1 } : { b: 1 } })",
    ["read aws.dynamodb:t * =a", "read aws.dynamodb:u * =b"],
  ],
  [
    "let keys = 'a = :a'; if (input) keys += ' AND b > :b'; new sdk.QueryCommand({ TableName: 't', KeyConditionExpression: keys })",
    ["read aws.dynamodb:t * =a =*"],
  ],
  ["new AWS.DynamoDB.DocumentClient().scan({ TableName: 't' })", ["read aws.dynamodb:t *"]],
])("reads %s", async (body, expected) => {
  const source = `import * as sdk from "@aws-sdk/lib-dynamodb"; import AWS from "aws-sdk"; export function run(input) { ${body} }`;
  expect(interactionLines(await readFixture({ packs: [pack], files: { "a.ts": source } }))).toEqual(expected);
});
