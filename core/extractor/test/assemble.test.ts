import { parseSummaries } from "@suss/behavioral-ir";
import { expect, it } from "vitest";
import { assembleSummaries, assembleSummary } from "../src/index.js";

const lines = { start: 1, end: 2 };
const noRow = {
  type: "truthinessCheck",
  subject: { type: "dependency", name: "find", accessChain: [] },
  negated: true,
};
const branch = (status, positive, rest = {}) => ({
  conditions: [{ text: "!row", positive, predicate: noRow }],
  output: { type: "response", statusCode: { type: "literal", value: status }, body: null, headers: {} },
  effects: [],
  location: lines,
  ...rest,
});
const unit = (name, branches, rest = {}) => ({
  kind: "handler",
  location: { file: "a.ts", range: lines, exportName: null },
  identity: { name, exportPath: null, boundaryBinding: null },
  inputs: [],
  branches,
  gaps: [],
  ...rest,
});

it("builds ids from conditions, and marks the fall-through path", () => {
  const summary = assembleSummary(unit("get", [branch(404, true), branch(200, false), branch(404, true)]));
  expect(summary.transitions.map(({ id, isDefault }) => [id, isDefault])).toEqual([
    ["get:response:404:174a8ea", false],
    [expect.stringMatching(/^get:response:200:/), true],
    ["get:response:404:174a8ea#2", false],
  ]);
  expect(summary.transitions[1].conditions).toEqual([{ type: "negation", operand: noRow }]);
  expect(parseSummaries([summary])).toHaveLength(1);
});

it("names a wrapper's outcome after the wrapper", () => {
  const from = { file: "auth.ts", name: "auth" };
  const [transition] = assembleSummary(unit("get", [branch(401, true, { from })])).transitions;
  expect(transition).toMatchObject({ id: "auth:response:401:174a8ea", metadata: { wrappers: { from } } });
});

it("has low confidence in a unit with an unread outcome", () => {
  const gaps = [{ type: "unreadOutcome", conditions: [], consequence: "unknown", description: "unread" }];
  expect(assembleSummary(unit("get", [], { gaps })).confidence.level).toBe("low");
});

it("links an invocation to the id of the function that it reaches", () => {
  const effects = [{ type: "invocation", callee: "audit", args: [], async: false, summary: "k" }];
  const [caller] = assembleSummaries(
    [unit("get", [branch(200, false, { effects })]), unit("audit", [], { key: "k" })],
    "api",
  );
  expect(caller.transitions[0].effects[0].summary).toBe("api::a.ts::audit");
});
