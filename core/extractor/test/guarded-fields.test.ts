import { type Predicate, readMetadata } from "@suss/behavioral-ir";
import { expect, test } from "vitest";
import { assembleSummary, type RawBranch } from "../src/index.js";

const subject = (path: string) => ({ type: "input" as const, inputRef: "req", path: path.split(".") });
const lacks = (path: string): Predicate => ({ type: "truthinessCheck", subject: subject(path), negated: true });
const joined = (op: "and" | "or", ...operands: Predicate[]): Predicate => ({ type: "compound", op, operands });
const other: Predicate = { type: "opaque", sourceText: "admin", reason: "dynamicValue" };

function branch(status: number, taken: Predicate[], passed: Predicate[] = []): RawBranch {
  return {
    conditions: [
      ...passed.map((predicate) => ({ text: "", positive: false, predicate })),
      ...taken.map((predicate) => ({ text: "", positive: true, predicate })),
    ],
    output: { type: "response", statusCode: { type: "literal", value: status }, body: null, headers: {} },
    effects: [],
    location: { start: 1, end: 1 },
  };
}

function accepted(...branches: RawBranch[]): unknown {
  const semantics = { name: "rest" as const, method: "POST", path: "/a" };
  const summary = assembleSummary({
    kind: "handler",
    location: { file: "a.ts", range: { start: 1, end: 9 }, exportName: null },
    identity: {
      name: "post",
      exportPath: null,
      boundaryBinding: { transport: "http", recognition: "test", semantics },
    },
    inputs: [],
    branches,
    gaps: [],
  });
  return readMetadata(summary, "http").accepts;
}

const guardedBy = (guard: Predicate, status = 400): unknown =>
  accepted(branch(status, [guard]), branch(201, [], [guard]));
const record = (properties: object): object => ({ type: "record", properties });
const any = { type: "unknown" };

test("each field that a 4xx guard insists on is required", () => {
  expect(guardedBy(joined("or", lacks("body.sku"), lacks("body.user.email"), lacks("query.page")))).toEqual({
    body: record({ sku: any, user: record({ email: any }) }),
    query: record({ page: any }),
  });
});

test("a wrapper's guard counts, also behind another refusal", () => {
  const guard = lacks("body.sku");
  expect(accepted(branch(401, [other]), branch(422, [guard], [other]), branch(201, []))).toEqual({
    body: record({ sku: any }),
  });
});

test.each([
  [
    "the refusal comes after a loop that may answer",
    () => accepted(branch(404, [lacks("body.id")]), branch(200, [lacks("body.id"), other])),
  ],
  ["one of two fields will do", () => guardedBy(joined("and", lacks("body.id"), lacks("body.slug")))],
  ["it depends on something else", () => guardedBy(joined("and", other, lacks("body.sku")))],
  ["the guard redirects", () => guardedBy(lacks("body.sku"), 302)],
  ["it is a header", () => guardedBy(lacks("headers.token"))],
  [
    "an earlier path succeeds without it",
    () => accepted(branch(200, [other]), branch(400, [lacks("body.sku")], [other])),
  ],
])("a field is not required when %s", (_, accepts) => expect(accepts()).toBeUndefined());
