import type { BehavioralSummary, Effect } from "@suss/behavioral-ir";
import { describe, expect, it } from "vitest";
import { checkIntentAgreement } from "../src/index.js";
import { access, bound, calls, doc, outcome, path, prd, responds, route, said, serving, unit } from "./builders.js";

describe("links", () => {
  const order = doc([outcome(200), outcome(404)]);
  const code = [route([responds(200), responds(404)])];

  it("counts the scenarios of a PRD that describes every outcome", () => {
    const result = checkIntentAgreement([order, prd({ link: ["order.s200", "order.s404"] })], code);
    expect(result.findings).toEqual([]);
    expect(result.checked[1]).toEqual({
      kind: "prd",
      intent: "Orders",
      scenarios: 1,
      resolved: 1,
      covered: 0,
      unlinked: 0,
    });
  });

  it("reports missing and dangling links, and outcomes that nothing describes", () => {
    const result = checkIntentAgreement(
      [order, prd({}, { link: "order.s410" }, { link: ["orders.s404", "order.s200"] })],
      code,
    );
    expect(said(result)).toEqual([
      "warning unlinkedScenario",
      "warning danglingScenarioLink",
      "warning danglingScenarioLink",
      "info undescribedOutcome s404",
    ]);
    expect(result.findings[1]).toMatchObject({
      boundary: "prd:Orders",
      scenario: { link: "order.s410" },
      message: 'Scenario #2 of "Orders" links to order.s410; the outcomes of "order" are s200, s404.',
    });
  });

  it("reports a link that two documents answer to", () => {
    const result = checkIntentAgreement([order, order, prd({ link: ["order.s200"] }, { link: "order.s404" })], code);
    expect(said(result)).toEqual(["warning ambiguousScenarioLink", "warning ambiguousScenarioLink"]);
  });
});

describe("covering tests", () => {
  const doing = (...effects: Effect[]) => [path({ type: "void" }, { effects })];
  const test = (effects: Effect[], metadata = {}, rest: Partial<BehavioralSummary> = {}): BehavioralSummary =>
    unit("cancel > twice", doing(...effects), {
      kind: "test",
      location: { file: "src/orders.test.ts", range: { start: 1, end: 5 }, exportName: null },
      metadata: { test: metadata },
      ...rest,
    });
  const code = [
    route([responds(200, { effects: [calls("service")] })]),
    serving({ name: "rest", method: "GET", path: "/orders/me" }, [], {
      identity: {
        id: "me",
        name: "me",
        exportPath: null,
        boundaryBinding: bound({ name: "rest", method: "GET", path: "/orders/me" }),
      },
    }),
    unit("service", doing(calls("cancel"))),
    unit("cancel", doing(access("write", "orders"), calls("service"))),
    unit("refund", []),
  ];
  const get = (url: string): Effect => ({
    type: "interaction",
    binding: bound({ name: "rest", method: "GET", path: url }),
    interaction: { class: "service-call", method: "GET" },
  });
  const check = (covering: BehavioralSummary, about = "cancel", coveredBy = "orders.test.ts > cancel > twice") =>
    said(checkIntentAgreement([prd({ coveredBy, about })], [...code, covering]));

  it.each(["cancel", "src/cancel.ts", "cancel.ts::cancel", "postgresql:orders", "GET /orders/:id"])(
    "is covered through a request when it is about %s",
    (about) => {
      expect(check(test([get("/orders/{id}")]), about)).toEqual([]);
    },
  );

  it("takes the PRD's linked boundaries as the subject by default", () => {
    const intents = [
      doc([outcome(200)]),
      prd({ link: "order.s200" }, { coveredBy: "orders.test.ts > cancel > twice" }),
    ];
    expect(checkIntentAgreement(intents, [...code, test([get("/orders/7")])]).checked[1]).toMatchObject({ covered: 1 });
    expect(said(checkIntentAgreement(intents, [...code, test([get("/orders/me")])]))).toEqual([
      "warning testMissesSubject",
    ]);
  });

  it("reports a test that was renamed, moved or skipped", () => {
    const covering = test([calls("service")]);
    expect(check(covering, "cancel", "orders.test.ts > cancel > once")).toEqual(["warning missingCoveringTest"]);
    expect(check(covering, "cancel", "ders.test.ts > cancel > twice")).toEqual(["warning missingCoveringTest"]);
    expect(check(test([calls("service")], { skipped: true }))).toEqual(["warning coveringTestSkipped"]);
  });

  it("reports a subject that is unreached, unknown or behind a mock", () => {
    const missed = ["warning testMissesSubject"];
    expect(check(test([calls("service")]), "refund")).toEqual(missed);
    expect(check(test([calls("service")]), "nonesuch")).toEqual(missed);
    expect(check(test([calls("service")], { mocks: [{ file: "src/service.ts" }] }))).toEqual(missed);
    expect(check(test([calls("service")], { mocks: [{ name: "cancel" }] }))).toEqual(missed);
    expect(check(test([calls("service")], { mocks: [{ file: "src/service.ts", name: "other" }] }))).toEqual([]);
  });

  it("counts any call sent to a class that is the subject", () => {
    const sent = {
      ...calls("inherited"),
      callee: "order.save",
      receiverClass: { file: "app/order.rb", name: "Order" },
    };
    expect(check(test([sent]), "Order")).toEqual([]);
    expect(check(test([sent], { mocks: [{ name: "Order.save" }] }), "Order")).toEqual(["warning testMissesSubject"]);
  });

  it("leaves a subject unchecked when a call might reach it", () => {
    const table: Effect = {
      type: "invocation",
      callee: "jobs[name]",
      args: [],
      async: false,
      possibleSummaries: ["service"],
    };
    expect(check(test([table]))).toEqual(["unchecked possibleCall"]);
    const gaps = [{ type: "unfollowedCall", conditions: [], consequence: "unknown", description: "d" } as const];
    expect(check(test([], {}, { gaps: gaps.map((gap) => ({ ...gap, conditions: [] })) }))).toEqual([
      "unchecked unfollowedCall",
    ]);
  });
});
