import type { BehavioralSummary, Effect, Transition } from "@suss/behavioral-ir";
import { diffSummaries } from "@suss/checker";
import type { Change, ChangeList } from "@suss/intent-ir";
import { describe, expect, it } from "vitest";
import { type ChangeListResult, checkChangeList, checkIntentAgreement, keptIntents } from "../src/index.js";
import { access, bound, calls, missing, not, responds, said, unit } from "./builders.js";

function post(path: string, transitions: Transition[]): BehavioralSummary {
  const name = path.replace(/\W/g, "");
  const identity = { id: name, name, exportPath: null, boundaryBinding: bound({ name: "rest", method: "POST", path }) };
  const numbered = transitions.map((each) => ({ ...each, id: JSON.stringify([each.output, each.conditions]) }));
  return unit(name, numbered, { kind: "handler", identity });
}

const [noSku, duplicate] = [missing("sku"), missing("isNew")];
const create = (...effects: Effect[]): BehavioralSummary =>
  post("/orders", [responds(400, { conditions: [noSku] }), responds(201, { conditions: [not(noSku)], effects })]);
const createWithConflict = post("/orders", [
  responds(400, { conditions: [noSku] }),
  responds(409, { conditions: [not(noSku), duplicate] }),
  responds(201, { conditions: [not(noSku), not(duplicate)], effects: [calls("isNew")] }),
]);
const cancel = [
  post("/orders/:id/cancel", [
    responds(404, { conditions: [missing("find")] }),
    responds(200, { effects: [calls("mark")] }),
  ]),
  unit("mark", [responds(0, { effects: [access("write", "orders", ["cancelled_at"])] })]),
];
const WRITE = { writes: "postgresql:orders", fields: ["cancelled_at"] };
const story: Change[] = [
  { adds: "POST /orders/:id/cancel", outcomes: [200, 404] },
  { adds: WRITE, at: "POST /orders/:id/cancel" },
  { changes: "Order.status", note: 'gains the value "cancelled"' },
];

function check(
  list: Partial<ChangeList>,
  before: BehavioralSummary[],
  after: BehavioralSummary[],
  prompts?: string[],
): ChangeListResult {
  return checkChangeList(
    { changes: [], explained: [], ...list },
    { before, after, diff: diffSummaries(before, after) },
    prompts,
  );
}

describe("what nobody asked for", () => {
  const after = [createWithConflict, ...cancel];

  it("lists a new branch, but not the conditions that it moved", () => {
    const { entries, notAsked } = check({ changes: story }, [create()], after);
    expect(entries.map(({ verdict, said }) => `${verdict} ${said}`)).toEqual([
      "done + POST /orders/{id}/cancel responds 200, 404",
      "done + POST /orders/{id}/cancel writes postgresql:orders [cancelled_at]",
      'unchecked ~ Order.status gains the value "cancelled"',
    ]);
    expect(notAsked).toMatchObject([{ boundary: "POST /orders", lines: [expect.stringMatching(/^\+ responds 409/)] }]);
  });

  it("lets an explanation claim only the outcomes that it lists", () => {
    const explaining = (status: number): ChangeListResult =>
      check(
        { changes: story, explained: [{ changes: "POST /orders", outcomes: [status], why: "charged twice" }] },
        [create()],
        after,
      );
    expect(explaining(409)).toMatchObject({
      notAsked: [],
      explained: [{ boundaries: [{ boundary: "POST /orders" }] }],
    });
    expect(explaining(400).notAsked).toHaveLength(1);
  });

  it("does not let an effect's entry ask for an outcome, or for another effect elsewhere", () => {
    expect(
      check({ changes: [{ adds: WRITE, at: "POST /orders" }] }, [create()], [createWithConflict]).notAsked,
    ).toHaveLength(1);
    const widened = (field: string): number =>
      check(
        { changes: [{ adds: WRITE }] },
        [create(access("write", "orders", ["sku"]))],
        [create(access("write", "orders", ["sku", field]))],
      ).notAsked.length;
    expect([widened("cancelled_at"), widened("price")]).toEqual([0, 1]);
  });

  it("keeps a wrapper's outcome apart", () => {
    const guarded = create();
    guarded.transitions.push(
      responds(401, { id: "auth", metadata: { wrappers: { from: { file: "auth.ts", name: "auth" } } } }),
    );
    expect(check({}, [create()], [guarded])).toMatchObject({
      notAsked: [],
      fromWrappers: [{ line: "+ responds 401", at: ["POST /orders"] }],
    });
  });
});

describe("verdicts", () => {
  const [plain, grown] = [[create()], [createWithConflict, ...cancel]];

  it.each<[Change, string, string]>([
    [{ adds: "POST /orders/:id/cancel" }, "done", "notDone"],
    [{ adds: "POST /orders/:id/cancel", outcomes: [410] }, "notDone", "notDone"],
    [{ adds: "POST /refunds" }, "notDone", "notDone"],
    [{ adds: "postgresql:refunds" }, "notDone", "notDone"],
    [{ changes: "/orders" }, "notDone", "notDone"],
    [{ changes: "POST /orders", outcomes: [409] }, "done", "notDone"],
    [{ changes: "POST /orders", outcomes: [400] }, "notDone", "notDone"],
    [{ removes: "POST /orders/:id/cancel" }, "notDone", "done"],
    [{ removes: "POST /orders", outcomes: [409] }, "notDone", "done"],
    [{ removes: "POST /orders" }, "notDone", "notDone"],
    [{ adds: WRITE }, "done", "notDone"],
    [{ adds: WRITE, at: "POST /orders" }, "notDone", "notDone"],
    [{ adds: { ...WRITE, fields: ["cancelled_at", "reason"] } }, "notDone", "notDone"],
    [{ changes: WRITE, at: "cancel" }, "done", "notDone"],
    [{ removes: WRITE }, "notDone", "done"],
  ])("judges %j as %s, and as %s when the change is undone", (change, forwards, backwards) => {
    const verdict = (before: BehavioralSummary[], after: BehavioralSummary[]) =>
      check({ changes: [change] }, before, after).entries[0]?.verdict;
    expect([verdict(plain, grown), verdict(grown, plain)]).toEqual([forwards, backwards]);
  });

  it.each([
    ['add a "cancel"  endpoint ... 404', true],
    ["add a … ENDPOINT", true],
    ["404 ... add a", false],
    ["...", false],
    [undefined, false],
  ])("finds the quote %j in the request: %s", (asked, requested) => {
    const prompts = ["Hello", "Add a “cancel”\nendpoint, with a 404."];
    expect(check({ asked, changes: story }, [], [], prompts).entries[0]?.requested).toBe(requested);
  });
});

it("keeps a list as documents that the code satisfies", () => {
  const changes = [...story, { adds: WRITE }, { removes: "POST /orders" }];
  const { documents, skipped } = keptIntents({ asked: "Add cancelling.", changes, explained: [] }, cancel, "the shop");
  expect(documents).toMatchObject([{ name: "post-orders-id-cancel", purpose: "Add cancelling.", source: "author" }]);
  expect(documents[0]?.transitions.map(({ id }) => id)).toEqual([
    "200-ok",
    "404-not-found",
    "writes-postgresql-orders",
  ]);
  expect(skipped).toHaveLength(3);
  expect(said(checkIntentAgreement(documents, cancel))).toEqual([]);
  expect(keptIntents({ changes: story, explained: [] }, cancel, "the shop").documents).toEqual([]);
});
