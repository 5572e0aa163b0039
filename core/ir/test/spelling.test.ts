import { expect, it } from "vitest";
import { type BoundaryBinding, matchesSpelling, type Semantics } from "../src/index.js";

const bound = (semantics: Semantics): BoundaryBinding => ({ transport: "test", semantics, recognition: "test" });
const route = bound({ name: "rest", method: "GET", path: "/orders/:id" });
const index = bound({
  name: "storage",
  storageSystem: "aws.dynamodb",
  scope: "default",
  container: "Orders",
  accessPath: "by-customer",
});

it.each([
  ["get /Orders/{orderId}/", route, true],
  ["/orders", route, true],
  ["GET /orders", route, false],
  ["POST /orders/:id", route, false],
  ["dynamodb:orders", index, true],
  ["aws.dynamodb:Orders#by-customer", index, true],
  ["dynamodb:order", index, false],
  ["postgresql:orders", index, false],
  [" ", index, false],
])("matches the spelling %j", (typed, binding, expected) => {
  expect(matchesSpelling(typed, binding)).toBe(expected);
});
