import type { BehavioralSummary, Gap, TypeShape, ValueRef } from "@suss/behavioral-ir";
import type { BoundaryDoc, Clause, Outcome } from "@suss/intent-ir";
import { describe, expect, it } from "vitest";
import { checkIntentAgreement } from "../src/index.js";
import { access, calls, doc, missing, not, outcome, path, responds, route, said, serving, unit } from "./builders.js";

const check = (intent: BoundaryDoc, ...code: BehavioralSummary[]): string[] =>
  said(checkIntentAgreement([intent], code));
const gap = (type: Gap["type"]): Gap => ({ type, conditions: [], consequence: "unknown", description: "unread" });
const READS = { reads: "postgresql:orders" };
const WRITES = { writes: "postgresql:orders" };

describe("pairing", () => {
  const intent = doc([outcome(200)]);

  it("pairs a route whatever its holes are called, and a route for any method", () => {
    expect(checkIntentAgreement([intent], [route([responds(200)])])).toEqual({
      findings: [],
      checked: [
        {
          kind: "boundary",
          intent: "order",
          boundary: "GET /orders/{orderId}",
          implementations: ["src/serve.ts::serve"],
        },
      ],
      unchecked: [],
    });
    expect(check(intent, serving({ name: "rest", method: "*", path: "/orders/:id" }, [responds(200)]))).toEqual([]);
  });

  it("takes neither a contract, a client nor another route for the implementation", () => {
    const contract = route([responds(200)], { confidence: { source: "declared", level: "high" } });
    const other = serving({ name: "rest", method: "GET", path: "/orders/me" }, [responds(200)]);
    expect(check(intent, contract, other, route([], { kind: "client" }))).toEqual(["error unimplementedBoundary"]);
  });

  it("lowers a finding against a document that nobody has curated", () => {
    expect(check({ ...intent, source: "inferred" })).toEqual(["warning unimplementedBoundary"]);
    expect(check({ ...intent, source: "inferred, curated" })).toEqual(["error unimplementedBoundary"]);
  });

  it.each<BoundaryDoc["boundary"]>([
    { semantics: "storage", storageSystem: "postgresql", container: "orders" },
    { semantics: "function-call", package: "shop" },
    { semantics: "message-bus", messageBus: "aws_sqs" },
  ])("says that it cannot key %j", (boundary) => {
    expect(check({ ...intent, boundary })).toEqual(["warning unkeyableBoundary", "unchecked unkeyable"]);
  });
});

describe("endings", () => {
  it("reports a status that only one side has, at the document's line", () => {
    const origin = { file: "order.intent.yaml", lines: { transitions: 7, "transitions.1": 12 } };
    const intent = { ...doc([outcome(200), outcome(410, { results: [WRITES] })]), origin };
    const { findings } = checkIntentAgreement([intent], [route([responds(200), responds(404), responds(404)])]);
    expect(findings.map(({ kind, location, message }) => `${kind} ${location?.line} ${message}`)).toEqual([
      'uncoveredOutcome 12 Intent "order" declares status 410 at GET /orders/{orderId}; serve has no transition that produces it.',
      'undeclaredOutcome 7 serve produces status 404 at GET /orders/{orderId}; intent "order" does not declare it.',
    ]);
  });

  it("leaves a status unchecked when an outcome went unread", () => {
    expect(check(doc([outcome(410)]), route([], { gaps: [gap("unreadOutcome")] }))).toEqual(["unchecked unreadValue"]);
  });

  it("leaves a status unchecked behind an unfollowed call, unless that call's own summary rules it out", () => {
    const handler = route([path({ type: "void" }, { effects: [calls("load")] })], {
      gaps: [{ ...gap("unfollowedCall"), callee: "load" }],
    });
    const gone = path({ type: "throw", exceptionType: "Gone", message: null, statusWhenUncaught: 410 });
    expect(check(doc([outcome(410)]), handler)).toEqual(["unchecked unfollowedCall"]);
    expect(check(doc([outcome(410)]), handler, unit("load", [gone]))).toEqual(["unchecked unfollowedCall"]);
    expect(check(doc([outcome(410)]), handler, unit("load", []))).toEqual(["error uncoveredOutcome s410"]);
  });

  const throws = path({ type: "throw", exceptionType: "Late", message: null, exceptionAncestors: ["Refused"] });
  const returnsOne = path({ type: "return", value: { type: "literal", value: 1 } });
  it.each<[Partial<Outcome>, boolean]>([
    [{ returns: null }, true],
    [{ throws: {} }, true],
    [{ throws: { errorType: "Refused" } }, true],
    [{ throws: { errorType: "Early" } }, false],
    [{ exits: 1 }, true],
    [{ exits: 2 }, false],
  ])("matches the ending %j: %s", (ending, matches) => {
    const identity = { package: "shop", exportPath: ["run"] };
    const intent = doc([{ id: "it", when: "w", ...ending }], { boundary: { semantics: "function-call", ...identity } });
    const metadata = { process: { exitCodeFrom: "return" } };
    const code = serving({ name: "function-call", ...identity }, [throws, returnsOne], { metadata });
    expect(check(intent, code)).toEqual(matches ? [] : ["error uncoveredOutcome it"]);
  });
});

describe("bodies", () => {
  const intent = doc([outcome(200, { response: { status: 200, body: { properties: { id: { type: "string" } } } } })]);
  const record = (id: TypeShape): TypeShape => ({ type: "record", properties: { id } });

  it("says where the body differs", () => {
    const code = route([responds(200, { body: { type: "ref", name: "Order", def: "o" } })], {
      definitions: { o: record({ type: "integer" }) },
    });
    expect(checkIntentAgreement([intent], [code]).findings).toMatchObject([
      { kind: "outcomeShapeMismatch", message: expect.stringContaining("id is integer, not string") },
    ]);
  });

  it.each<TypeShape>([record({ type: "text" }), { type: "unknown" }])("is silent when one body is %j", (body) => {
    expect(check(intent, route([responds(200, { body: record({ type: "null" }) }), responds(200, { body })]))).toEqual(
      [],
    );
  });
});

describe("when clauses", () => {
  const finds = (found: Clause["finds"]): Partial<Outcome> => ({ when: [{ ...READS, finds: found }, "for people"] });
  const intent = doc([outcome(404, finds("nothing")), outcome(200, finds("something"))]);
  const effects = [access("read", "orders")];
  const guard = missing("db.orders.read", "rows", "0");

  it("holds for a guard on the access, or on a function that makes it", () => {
    const branches = (test: typeof guard, made: typeof effects | ReturnType<typeof calls>[]) =>
      route([
        responds(404, { conditions: [test], effects: made }),
        responds(200, { conditions: [not(test)], effects: made }),
      ]);
    expect(check(intent, branches(guard, effects))).toEqual([]);
    expect(check(intent, branches(missing("load"), [calls("load")]), unit("load", [responds(0, { effects })]))).toEqual(
      [],
    );
  });

  it("reports both outcomes of an inverted guard", () => {
    const code = route([
      responds(404, { conditions: [not(guard)], effects }),
      responds(200, { conditions: [guard], effects }),
    ]);
    expect(check(intent, code)).toEqual(["error uncoveredOutcome s404", "error uncoveredOutcome s200"]);
  });

  it("reports a deleted branch once", () => {
    expect(check(intent, route([responds(200, { effects })]))).toEqual(["error uncoveredOutcome s404"]);
    const otherwise = route([responds(404, { conditions: [missing("flag")], effects }), responds(200, { effects })]);
    expect(check(intent, otherwise)).toEqual(["error uncoveredOutcome s404"]);
  });

  it("does not also report the results of a branch that is gone, when another shares its status", () => {
    const listed = doc([outcome(404, { ...finds("nothing"), results: [READS] }), outcome(200, finds("something"))]);
    const closed = missing("db.orders.read", "open");
    const code = route([
      responds(404, { conditions: [missing("user")] }),
      responds(200, { conditions: [closed], effects }),
    ]);
    expect(check(listed, code)).toEqual(["error uncoveredOutcome s404"]);
  });

  it("leaves a clause unchecked behind a condition that was not read", () => {
    const conditions = [{ type: "opaque", sourceText: "gone(row)", reason: "externalFunction" } as const];
    const code = route([responds(404, { conditions, effects })]);
    expect(check(doc([outcome(404, finds("nothing"))]), code)).toEqual(["unchecked unreadValue"]);
  });
});

describe("results", () => {
  const intent = doc([outcome(200, { results: [{ ...WRITES, fields: ["cancelled_at"], by: "id" }] })]);
  const doing = (...effects: ReturnType<typeof access>[]): BehavioralSummary => route([responds(200, { effects })]);

  it.each([
    [access("write", "orders", ["cancelledAt", "state"], ["id"]), []],
    [access("write", "orders"), []],
    [access("write", "orders", ["state"]), ["error uncoveredOutcome s200"]],
    [access("write", "orders", ["cancelled_at"], ["sku"]), ["error uncoveredOutcome s200"]],
    [access("read", "orders"), ["error uncoveredOutcome s200", "info undeclaredOutcome"]],
    [access("write", "purchases"), ["error renamedBoundary"]],
    [access("read", "purchases"), ["error uncoveredOutcome s200", "info undeclaredOutcome"]],
  ])("judges access %#", (effect, expected) => {
    expect(check(intent, doing(effect))).toEqual(expected);
  });

  it("does not guess at a rename between two candidates", () => {
    expect(check(intent, doing(access("write", "a"), access("write", "b")))).toEqual([
      "error uncoveredOutcome s200",
      "info undeclaredOutcome",
      "info undeclaredOutcome",
    ]);
  });

  it("leaves an effect unchecked when a call was not followed", () => {
    expect(check(intent, route([responds(200)], { gaps: [gap("unfollowedCall")] }))).toEqual([
      "unchecked unfollowedCall",
    ]);
  });

  const input = (...keys: string[]): ValueRef => ({ type: "input", inputRef: "req", path: keys });
  it.each<[ValueRef, string[]]>([
    [input("auth", "org"), []],
    [input("body", "org"), ["error valueFromElsewhere s200"]],
    [{ type: "literal", value: 1 }, ["error valueFromElsewhere s200"]],
    [{ type: "dependency", name: "orgOf", accessChain: [] }, ["unchecked unreadValue"]],
  ])("judges a column that comes from %j", (source, expected) => {
    const sourced = doc([outcome(200, { results: [{ ...WRITES, by: "org_id", from: { org_id: "input.auth.org" } }] })]);
    const provenance = [{ at: { slot: "selector", effect: 0, name: "org_id" } as const, from: [source] }];
    const transition = responds(200, { effects: [access("write", "orders", ["*"], ["org_id"])], provenance });
    expect(check(sourced, route([transition], { inputReads: [{ input: "req", path: ["body"] }] }))).toEqual(expected);
  });
});

describe("always", () => {
  const audited = (except?: string[]) =>
    doc([outcome(200), outcome(404)], { always: [{ writes: "postgresql:log", except }] });
  const log = access("write", "log");

  it("reports each declared path that lacks the effect, unless it is excepted", () => {
    const code = route([responds(200, { effects: [log] }), responds(404), responds(404), responds(500)]);
    const lacking = "error pathWithoutEffect s404";
    expect(check(audited(), code)).toEqual([lacking, lacking, "info undeclaredOutcome"]);
    expect(check(audited(["s404"]), code)).toEqual(["info undeclaredOutcome"]);
  });

  it("reports an effect that happens only under a further condition", () => {
    const code = route([responds(200, { effects: [{ ...log, preconditions: [missing("quiet")] }] }), responds(404)]);
    expect(check(audited(["s404"]), code)).toEqual(["error pathWithoutEffect s200"]);
  });
});

describe("receives", () => {
  const receives = {
    headers: { "X-Tenant-Id": { required: true } },
    query: { dryRun: null },
    body: { properties: { note: {} } },
  };
  const intent = doc([outcome(200)], { boundary: { semantics: "rest", method: "GET", path: "/orders/:id", receives } });

  it.each([
    [["headers.x-tenant-id", "query.dryRun", "body.note.length", "body.other", "user"], []],
    [["headers", "query", "body"], []],
    [["headers.x-tenant-id", "parameters.dryRun", "parameters.note"], []],
    [
      ["headers.x-org", "query.dryRun", "body"],
      ["warning unreadInputField", "info undeclaredInputRead"],
    ],
    [["headers.x-tenant-id", "body"], ["info unreadInputField"]],
    [["anything"], []],
    [[], []],
  ])("compares a route that reads %j", (paths, expected) => {
    const inputReads = paths.map((read) => ({ input: "req", path: read.split(".") }));
    expect(check(intent, route([responds(200)], { inputReads }))).toEqual(expected);
  });

  it("compares a function's parameters, unless it takes the rest", () => {
    const identity = { package: "shop", exportPath: ["pay"] };
    const boundary = {
      semantics: "function-call",
      ...identity,
      receives: { "options.mode": { required: true } },
    } as const;
    const reading = (input: string, ...keys: string[]): string[] =>
      check(
        doc([outcome(200)], { boundary }),
        serving({ name: "function-call", ...identity }, [responds(200)], {
          inputs: [{ type: "parameter", name: input, position: 0, role: null, shape: null }],
          inputReads: [{ input, path: keys }],
        }),
      );
    expect(reading("options")).toEqual([]);
    expect(reading("options", "kind")).toEqual(["warning unreadInputField", "info undeclaredInputRead"]);
    expect(reading("...all")).toEqual([]);
  });
});
