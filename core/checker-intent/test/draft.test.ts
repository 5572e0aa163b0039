import type { Predicate, TypeShape } from "@suss/behavioral-ir";
import { expect, it } from "vitest";
import { checkIntentAgreement, draftBoundaryIntents, draftPrds } from "../src/index.js";
import { access, doc, missing, not, outcome, prd, responds, route, said, serving } from "./builders.js";

const noId: Predicate = {
  type: "truthinessCheck",
  subject: { type: "input", inputRef: "req", path: ["params", "id"] },
  negated: true,
};
const noRow = missing("db.orders.read");
const closed: Predicate = { type: "compound", op: "or", operands: [missing("isOpen"), noId] };
const effects = [access("read", "orders", ["id", "note"], ["id"])];
const body: TypeShape = {
  type: "union",
  variants: [
    { type: "record", properties: { id: { type: "literal", value: 1 }, note: { type: "text" } } },
    { type: "record", properties: { id: { type: "number" } } },
  ],
};
const handler = route([
  responds(400, { conditions: [noId] }),
  responds(404, { conditions: [not(noId), noRow], effects }),
  responds(404, { conditions: [not(noId), not(noRow), closed] }),
  responds(200, { conditions: [not(noId), not(noRow)], effects, body }),
]);

it("drafts an outcome per path, which the code then satisfies", () => {
  const { documents } = draftBoundaryIntents([handler]);
  const results = [{ reads: "postgresql:orders", fields: ["id", "note"], by: ["id"] }];
  const properties = { id: { type: "number" }, note: { type: "string" } };
  expect(documents).toMatchObject([{ name: "get-orders-id", purpose: "", source: "inferred" }]);
  expect(documents[0]?.transitions).toEqual([
    { id: "400-bad-request", when: [{ input: "params.id", is: "missing" }], response: { status: 400 } },
    {
      id: "404-not-found",
      when: [{ reads: "postgresql:orders", finds: "nothing" }],
      response: { status: 404 },
      results,
    },
    { id: "404-not-found-2", when: "isOpen() is not set or req.params.id is not set", response: { status: 404 } },
    {
      id: "200-ok",
      when: [
        { input: "params.id", is: "set" },
        { reads: "postgresql:orders", finds: "something" },
      ],
      response: { status: 200, body: { type: "object", properties, required: ["id"] } },
      results,
    },
  ]);
  expect(said(checkIntentAgreement(documents, [handler]))).toEqual([]);
});

it("states only what two services on one route both do", () => {
  const { documents } = draftBoundaryIntents([route([responds(200), responds(404)]), route([responds(200)])]);
  expect(documents.flatMap(({ transitions }) => transitions.map(({ id }) => id))).toEqual(["200-ok"]);
});

it("says why a boundary gets no draft", () => {
  const code = [
    handler,
    serving({ name: "function-call" }, []),
    serving({ name: "graphql-resolver", typeName: "Query", fieldName: "me" }, []),
  ];
  expect(draftBoundaryIntents(code, [doc([outcome(200)])])).toEqual({
    documents: [],
    skipped: [
      { subject: "GET /orders/{id}", reason: '"order" already describes it' },
      { subject: "function-call:test", reason: expect.stringContaining("needs package and exportPath") },
      { subject: "gql:Query.me", reason: expect.stringContaining("this one is graphql-resolver") },
    ],
  });
});

it("drafts a PRD for each document that no scenario links to", () => {
  const { documents } = draftPrds([
    doc([outcome(200)]),
    doc([outcome(201), outcome(409)], { name: "pay" }),
    prd({ link: "order.s200" }),
  ]);
  expect(documents.map(({ prd }) => prd.scenarios.map(({ link }) => link))).toEqual([["pay.s201", "pay.s409"]]);
});

it("leaves out a case that makes no difference, and tells two tables behind one callee apart", () => {
  const cached = missing("cache");
  const noItem: Predicate = {
    type: "truthinessCheck",
    subject: { type: "unresolved", sourceText: "db.get(Item, id)" },
    negated: true,
  };
  const cases = [cached, not(cached)].map(
    (test): Predicate => ({ type: "compound", op: "and", operands: [test, noItem] }),
  );
  const effects = ["User", "Item"].map((table) => ({ ...access("read", table), callee: "db.get" }));
  const { documents } = draftBoundaryIntents([
    route([responds(404, { conditions: [{ type: "compound", op: "or", operands: cases }], effects })]),
  ]);
  expect(documents[0]?.transitions[0]?.when).toEqual([{ reads: "postgresql:Item", finds: "nothing" }]);
});
