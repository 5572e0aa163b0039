import type { Predicate, Transition } from "@suss/behavioral-ir";
import { describe, expect, test } from "vitest";
import { checkAll, checkPair } from "../../src/index.js";
import {
  type Answer,
  answer,
  call,
  checked,
  type Extra,
  gap,
  has,
  literal,
  not,
  nothing,
  number,
  ok,
  problems,
  record,
  route,
  spread,
  status,
  text,
  union,
  unknown,
  unrelated,
  way,
} from "./build.js";

const ORDER: Answer[] = [
  [200, record({ id: text })],
  [404, record({ error: text })],
];
const UNHANDLED = "unhandledProviderCase: Provider produces status 404 but no consumer branch handles it";
const judge = (ways: Transition[], answers = ORDER, client: Extra = {}, server: Extra = {}): string[] =>
  problems([route("GET /a", answers, server), call("GET /a", ways, client)]);
const catching = { ...unrelated, sourceText: "catch" };

describe("a failure status", () => {
  test.each<[string, Transition[]]>([
    ["is named", [way([status("eq", 404)], "void"), way([not(status("eq", 404))], "return")]],
    ["is in a range", [way([status("gte", 400)], "return"), way([not(status("gte", 400))], "return")]],
    ["falls through to a throw", [way([ok], "return"), way([not(ok)], "throw")]],
    ["falls through to a call", [way([ok], "return"), way([not(ok)], "void", { calls: ["toast"] })]],
    ["has a field that is tested", [way([has("error")], "return"), way([not(has("error"))], "return")]],
    ["lacks a field that the client insists on", [way([not(has("id"))], "throw"), way([has("id")], "return")]],
  ])("is handled when it %s", (_, ways) => expect(judge(ways)).toEqual([]));

  test.each<[string, Transition[]]>([
    ["nothing is tested", [way([], "return")]],
    ["another status is named", [way([status("eq", 500)], "throw"), way([not(status("eq", 500))], "return")]],
    ["only a catch surrounds the call", [way([], "return"), way([catching], "void", { calls: ["toast"] })]],
    ["a throw depends on something else", [way([unrelated], "throw"), way([not(unrelated)], "return")]],
    ["the function just ends", [way([ok], "void", { calls: ["show"] }), way([not(ok)], "void")]],
    [
      "a missing field just skips the work",
      [way([has("id")], "void", { calls: ["show"] }), way([not(has("id"))], "void")],
    ],
  ])("is unhandled when %s", (_, ways) => expect(judge(ways)).toEqual([UNHANDLED]));

  test("is handled by an effect that only it triggers", () => {
    const effects = [
      { type: "invocation" as const, callee: "toast", args: [], async: false, preconditions: [not(ok)] },
    ];
    expect(judge([{ ...way([], "void"), effects }])).toEqual([]);
  });

  test("is handled by a client that throws on failures", () => {
    expect(judge([way([ok], "return")], ORDER, { http: { failureDelivery: "exception" } })).toEqual([]);
  });

  test("is handled by a client that passes the status on", () => {
    expect(judge([way([], "return")], ORDER, { http: { statusPassedOn: true } })).toEqual([]);
  });

  test("is told apart by a flag that both bodies have", () => {
    const answers: Answer[] = [
      [200, record({ ok: literal(true) })],
      [404, record({ ok: literal(false) })],
    ];
    expect(judge([way([has("ok")], "return"), way([not(has("ok"))], "return")], answers)).toEqual([]);
  });

  test("is not demanded of a redirect or an unproven catch", () => {
    const uncertain = { ...answer(409), metadata: { wrappers: { catchUncertain: true } } };
    expect(judge([way([], "return")], [200, 302, uncertain])).toEqual([]);
  });

  test.each([
    ["ignored", "unhandledProviderCase"],
    ["returned", "lowConfidence"],
  ] as const)("gives one info finding when the response is %s", (responseUse, kind) => {
    const summaries = [route("GET /a", [200, 401, 404]), call("GET /a", undefined, { http: { responseUse } })];
    expect(checkAll(summaries).findings).toMatchObject([{ kind, severity: "info" }]);
  });

  test.each([
    ["error", []],
    ["code", ["info"]],
  ])("with two messages is reported unless the message is read: %s", (field, severities) => {
    const failure = (error: string): Answer => [400, record({ error: literal(error), code: number })];
    const ways = [way([not(ok)], "throw", { reads: record({ [field]: unknown }) }), way([ok], "return")];
    const findings = checkPair(route("GET /a", [200, failure("empty"), failure("long")]), call("GET /a", ways));
    expect(findings.map(({ severity }) => severity)).toEqual(severities);
  });

  test("cites the provider's transition, whatever the two keys are", () => {
    expect(checkPair(route("GET /a", ORDER), call("GET /b"))).toMatchObject([
      { provider: { summary: "handler.ts::handler", transitionId: "handler:response:404" } },
    ]);
  });
});

describe("a named status that is never sent", () => {
  const naming = (code: number): Transition[] => [way([status("eq", code)], "return"), ...checked()];

  test("is a dead branch", () => {
    expect(judge(naming(410))).toEqual([
      "deadConsumerBranch: Consumer handles status 410 but the provider never produces it",
    ]);
  });

  test("is not judged when any route can send it, or this one is partly read", () => {
    expect(judge(naming(500))).toEqual([]);
    expect(judge(naming(410), ORDER, {}, { gaps: gap("unfollowedCall") })).toEqual([]);
    expect(judge(naming(410), [...ORDER, way([], "throw")])).toEqual([]);
  });

  test("is fine as one of several successes that share a branch", () => {
    const either = { type: "compound" as const, op: "or" as const, operands: [status("eq", 200), status("eq", 204)] };
    expect(judge([way([either], "return"), way([not(either)], "throw")])).toEqual([]);
  });
});

describe("a field that the body lacks", () => {
  const reading = (body: Parameters<typeof record>[0], sent = record({ id: text })): string[] =>
    judge(checked(record(body)), [[200, sent]]);
  const misread = (field: string, code = 200): string[] => [
    `misreadProviderResponse: Consumer reads "${field}" but the provider's ${code} body has no such field`,
  ];

  test("is reported once, at its outermost name", () => {
    expect(reading({ id: unknown, user: record({ name: unknown }) })).toEqual(misread("user"));
  });

  test("is found inside lists, and on a list that is read as an object", () => {
    const list = { type: "array" as const, items: record({ id: text }) };
    const reads = { rows: { type: "array" as const, items: record({ sku: unknown }) } };
    expect(reading(reads, record({ rows: list }))).toEqual(misread("rows[].sku"));
    expect(reading({ length: unknown, items: unknown }, list)).toEqual(misread("items"));
  });

  test.each([
    ["a spread", spread({ id: text })],
    ["an unread body", unknown],
    ["a union", union(record({ id: text }), record({ name: text }))],
    ["a dictionary", { type: "dictionary" as const, values: text }],
  ])("may be in %s", (_, sent) => expect(reading({ name: unknown }, sent)).toEqual([]));

  test("may be in the body of the route that the request is sent on to", () => {
    expect(judge(checked(record({ name: unknown })), [[200, record({ id: text })], 307])).toEqual([]);
  });

  test("may be the message of a body that fails a comparison", () => {
    const failed: Predicate = {
      type: "comparison",
      left: { type: "dependency", name: "fetch", accessChain: ["body", "state"] },
      op: "neq",
      right: { type: "literal", value: "done" },
    };
    const ways = [way([failed], "return", { reads: record({ message: unknown }) }), way([not(failed)], "return")];
    expect(judge(ways, [[200, record({ state: text })]])).toEqual([]);
  });

  test("is fine with a fallback or a test", () => {
    expect(reading({ name: union(unknown, nothing) })).toEqual([]);
    const reads = record({ name: unknown });
    expect(judge([way([has("name")], "return", { reads }), way([], "return")], [[200, record({})]])).toEqual([]);
  });

  test("is no second finding for an unhandled status", () => {
    expect(judge([way([], "return", { reads: record({ id: unknown }) })])).toEqual([UNHANDLED]);
  });

  test("on a failure path must be missing from every failure", () => {
    const ways = [way([not(ok)], "throw", { reads: record({ message: unknown }) }), way([ok], "return")];
    expect(judge(ways)).toEqual(misread("message", 404));
    expect(judge(ways, [...ORDER, [401, record({ message: text })]])).toEqual([]);
  });

  test("on a failure path is a detail, beside one that is there", () => {
    const ways = [way([not(ok)], "throw", { reads: record({ detail: unknown, code: unknown }) }), way([ok], "return")];
    const sent = (failure): Answer[] => [
      [200, record({})],
      [404, record(failure)],
    ];
    expect(judge(ways, sent({ detail: text }))).toEqual([]);
    expect(judge(ways, sent({ reason: text }))).toHaveLength(2);
  });

  test("on a failure path is not excused by the field that holds it", () => {
    const reads = record({ problem: record({ message: unknown }) });
    const sent: Answer[] = [
      [200, record({})],
      [404, record({ problem: record({ code: text }) })],
    ];
    expect(judge([way([not(ok)], "throw", { reads }), way([ok], "return")], sent)).toEqual(
      misread("problem.message", 404),
    );
  });

  test("is not excused by a field of the same name in another object", () => {
    const reads = { name: unknown, owner: record({ name: unknown }) };
    expect(reading(reads, record({ owner: record({ name: text }) }))).toEqual(misread("name"));
  });

  test("is fine beside another spelling of it that the body has", () => {
    const reads = { user_id: unknown, user: record({ id: unknown }) };
    expect(reading(reads, record({ user: record({ id: number }) }))).toEqual([]);
    expect(reading(reads, record({ user: record({}) }))).toHaveLength(2);
  });

  test("is fine where it is also read inside the envelope that has it", () => {
    const reads = { data: record({ total: unknown }), total: unknown };
    expect(reading(reads, record({ data: record({ total: number }) }))).toEqual([]);
    expect(reading(reads, record({ data: record({}) }))).toHaveLength(1);
  });
});

test("a test of `success` that was not spelled out may handle any failure", () => {
  const asking = (sourceText: string): string[] => {
    const condition = { type: "opaque", sourceText, reason: "complexExpression" } as const;
    return problems([
      route("GET /a", [200, 403]),
      call("GET /a", [way([condition], "return"), way([not(condition)], "return")]),
    ]);
  };
  expect([asking("data.success").length, asking("data.items").length]).toEqual([0, 1]);
});

test.each([
  [4, 4],
  [5, 0],
])("a helper of %i routes that names a status which none sends gives %i warnings", (count, warnings) => {
  const ways = [way([status("eq", 410)], "throw"), way([not(status("eq", 410))], "return")];
  const summaries = Array.from({ length: count }, (_, at) => [
    route(`GET /notes${at}`, [200]),
    call(`GET /notes${at}`, ways, { name: `load${at}`, http: { statusHelpers: { 410: "errors.ts:1" } } }),
  ]);
  expect(problems(summaries.flat())).toHaveLength(warnings);
});

test("a variable of the path is not asked of the query", () => {
  const server = route("GET /teams/{slug}", [200], {
    http: { accepts: { query: record({ slug: text, page: text }) } },
  });
  const client = call("GET /teams/{name}", undefined, { http: { sends: { query: record({}) } } });
  expect(problems([server, client])).toEqual([expect.stringContaining('query parameter "page"')]);
});

test("a catch around the parsing handles a failure with no body, but not one with a JSON body", () => {
  const client = call("GET /notes", undefined, { http: { catchesBadJson: true } });
  const server = route("GET /notes", [200, 404, [409, record({ reason: text })]]);
  expect(problems([server, client])).toEqual([expect.stringContaining("status 409")]);
});

test("no call need handle the 499 that is logged after it has gone", () => {
  const unhandled = (status: number) => problems([route("GET /a", [200, status]), call("GET /a")]);
  expect([unhandled(499).length, unhandled(409).length]).toEqual([0, 1]);
});
