import { bodyShapesMatch, boundaryKey, type TypeShape } from "@suss/behavioral-ir";
import { expect, it } from "vitest";
import { type BodyShape, describeOutcome, parseTestName, toBinding, toTypeShape } from "../src/index.js";

it.each([
  ["src/a.test.ts > cancel > twice", { file: "src/a.test.ts", name: "cancel > twice" }],
  ["api::./src/a.test.ts > [1] stays", { workspace: "api", file: "src/a.test.ts", name: "[1] stays" }],
  ["spec/a_spec.rb > Shop::Order > opens", { file: "spec/a_spec.rb", name: "Shop::Order > opens" }],
  ["shop.io::spec/a_spec.rb > Order > opens", { workspace: "shop.io", file: "spec/a_spec.rb", name: "Order > opens" }],
  ["tests/test_a.py::TestCancel::test_twice", { file: "tests/test_a.py", name: "TestCancel > test_twice" }],
  ["api::test_a.py::test_sum[a.b > 1::2]", { workspace: "api", file: "test_a.py", name: "test_sum" }],
])("reads the test name %s", (coveredBy, expected) => {
  expect(parseTestName(coveredBy)).toEqual(expected);
});

const sent: TypeShape = { type: "record", properties: { id: { type: "literal", value: 7 } } };

it.each<[BodyShape, string]>([
  [{ properties: { id: { type: "integer" } } }, "match"],
  [{ properties: { id: { const: 8 } } }, "nomatch"],
  [{ properties: { name: { type: "string" } } }, "nomatch"],
  [{ properties: { id: { type: "number" }, name: { type: "string" } }, required: ["id"] }, "match"],
  [{ required: ["name"] }, "nomatch"],
  [{ type: "array" }, "nomatch"],
  [{}, "unknown"],
])("judges { id: 7 } against %j", (declared, verdict) => {
  expect(bodyShapesMatch(sent, toTypeShape(declared))).toBe(verdict);
});

it("describes an outcome in a line", () => {
  const when = [{ reads: "postgresql:plans", finds: "something" as const }, "the plan is\nopen"];
  const results = [{ writes: "postgresql:seats", fields: ["plan"], by: "id" }];
  expect(describeOutcome({ id: "joined", when, response: { status: 201 }, results })).toBe(
    "responds 201, writes postgresql:seats [plan] by id when reads postgresql:plans finds something and the plan is open",
  );
});

it.each([
  ["get", "/orders/:id", "GET /orders/{id}"],
  ["GET", "/orders/<int:id>/lines/<line>", "GET /orders/{id}/lines/{line}"],
  ["ANY", "/orders/[id]", "* /orders/{id}"],
  ["GET", "/orders/a[0]", "GET /orders/a[0]"],
  ["PURGE", "/cache", "PURGE /cache"],
])("takes %s %s for %s", (method, path, key) => {
  expect(boundaryKey(toBinding({ semantics: "rest", method, path }))).toBe(key);
});
