import { describeConditions, describeOutput, describePredicate, type Predicate } from "@suss/behavioral-ir";
import { expect, test } from "vitest";

const row = { type: "dependency", name: "db.find", accessChain: [] as string[] } as const;
const missing: Predicate = { type: "truthinessCheck", subject: row, negated: true };
const isGone: Predicate = {
  type: "comparison",
  left: { type: "derived", from: row, derivation: { type: "propertyAccess", property: "state" } },
  op: "eq",
  right: { type: "literal", value: "gone" },
};
const not = (operand: Predicate): Predicate => ({ type: "negation", operand });
const either: Predicate = { type: "compound", op: "or", operands: [missing, isGone] };

test.each([
  [missing, "!db.find()"],
  [not(missing), "db.find()"],
  [not(isGone), '!(db.find().state === "gone")'],
  [not(not(isGone)), 'db.find().state === "gone"'],
  [not(either), '!(!db.find() || db.find().state === "gone")'],
])("describes condition %#", (predicate, text) => {
  expect(describePredicate(predicate)).toBe(text);
});

test("keeps an or together inside a list of conditions", () => {
  expect(describeConditions([not(not(either)), missing])).toBe(
    '(!db.find() || db.find().state === "gone") && !db.find()',
  );
});

test("describes an output with its shape", () => {
  const output = { statusCode: { type: "literal", value: 404 }, body: { type: "text" }, headers: {} } as const;
  expect(describeOutput({ type: "response", ...output }, ({ type }) => type)).toBe("404 text");
});
