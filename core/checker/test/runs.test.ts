import type { BehavioralSummary, Effect, Transition, TypeShape } from "@suss/behavioral-ir";
import { describe, expect, test } from "vitest";
import { checkAll, compareRuns, diffSummaries, type RunComparison } from "../src/index.js";
import {
  answer,
  call,
  checked,
  type Extra,
  literal,
  nothing,
  number,
  record,
  route,
  spread,
  status,
  text,
  union,
  unknown,
  unrelated,
  way,
} from "./rest/build.js";

type Summaries = BehavioralSummary[];
const compare = (before: Summaries, after: Summaries, changedFiles?: string[]): RunComparison => {
  const run = (summaries: Summaries) => ({ summaries, findings: checkAll(summaries).findings });
  return compareRuns(run(before), run(after), { changedFiles });
};
const QUIET = { findings: [], resolved: [], changedBoundaries: [], changes: [] };

describe("two runs", () => {
  const client = call("GET /a/{key}");
  const before = [route("GET /a/:id", [200, 404]), client];

  test("are equal when lines move, a file is renamed or a shape is spelled another way", () => {
    expect(compare(before, [route("GET /a/:id", [404, 200], { line: 30, file: "moved.ts" }), client])).toEqual(QUIET);
    const named = { ...route("GET /b", [[200, { type: "ref", name: "B", def: "b" }]]) };
    const definitions = { b: record({ y: union(nothing, text), x: text }) };
    const inline = route("GET /b", [[200, record({ x: text, y: union(text, nothing) })]]);
    expect(compare([inline], [{ ...named, definitions }])).toEqual(QUIET);
  });

  test("keep a finding whose guard was only rewritten", () => {
    const rewritten = { ...answer(404), id: "other", conditions: [unrelated] };
    expect(compare(before, [route("GET /a/:id", [200, rewritten]), client])).toMatchObject({
      findings: [],
      resolved: [],
    });
  });

  test("differ by the findings that came and went", () => {
    expect(compare(before, [route("GET /a/:id", [200, 409]), client], ["handler.ts"])).toMatchObject({
      findings: [
        {
          description: expect.stringContaining("409"),
          boundaryKey: "GET /a/{id}",
          touchedByChange: ["provider", "boundary"],
          rule: { provider: { transitionId: "handler:response:409" } },
        },
      ],
      resolved: [{ description: expect.stringContaining("404") }],
      changedBoundaries: [{ key: "GET /a/{id}", label: "GET /a/{id}", units: ["handler.ts::handler"] }],
    });
  });

  test("leave out a finding that the change did not touch", () => {
    const { findings } = checkAll(before);
    expect(
      compareRuns({ summaries: before, findings: [] }, { summaries: before, findings }, { changedFiles: ["x.ts"] }),
    ).toMatchObject({ findings: [], addedElsewhere: { length: 1 } });
  });
});

describe("the diff", () => {
  test("shows a changed body as its fields, and new guards as one change", () => {
    const guarded = { ...answer(404), id: "new", conditions: [unrelated] };
    const { boundaries } = diffSummaries(
      [route("GET /a", [[200, record({ a: text, c: text, d: text })], 404])],
      [route("GET /a", [[200, record({ a: text, b: text, d: number })], guarded])],
    );
    expect(boundaries[0]?.outcomes).toMatchObject([
      { change: "changed", fields: "{ a, +b: string, ~d: string -> number, -c }" },
      { change: "changed", outcome: "responds 404 when retry", was: "responds 404", guardsOnly: true },
    ]);
  });

  test("shows an effect that a route reaches through a helper", () => {
    const doing = (...effects: Effect[]): Transition[] => [{ ...answer(200), effects }];
    const semantics = {
      name: "storage",
      storageSystem: "pg",
      scope: "default",
      container: "t",
      accessPath: null,
    } as const;
    const write: Effect = {
      type: "interaction",
      binding: { transport: "pg", recognition: "test", semantics },
      interaction: { class: "storage-access", kind: "write", fields: ["n"] },
    };
    const handler = route(
      "POST /a",
      doing({ type: "invocation", callee: "save", args: [], async: false, summary: "s" }),
    );
    const helper = (transitions: Transition[]): BehavioralSummary => ({
      ...handler,
      kind: "library",
      identity: { id: "s", name: "save", exportPath: null, boundaryBinding: null },
      transitions,
    });
    expect(diffSummaries([handler, helper(doing())], [handler, helper(doing(write))])).toMatchObject({
      changed: 1,
      boundaries: [
        { boundary: "POST /a", effects: [{ change: "added", effect: "writes pg:t [n]", through: ["save"] }] },
      ],
    });
  });

  test("names a wrapper's outcome once", () => {
    const from = { file: "auth.ts", name: "auth" };
    const keys = ["GET /a", "GET /b"];
    const refusal = { ...answer(401), metadata: { wrappers: { from } } };
    const { causes } = diffSummaries(
      keys.map((key) => route(key, [200])),
      keys.map((key) => route(key, [refusal, 200])),
    );
    expect(causes).toEqual([{ from, change: "added", outcome: "responds 401", at: keys, notAt: [], covered: 2 }]);
  });
});

describe("the impact of", () => {
  const impacts = (was: Summaries, now: Summaries, ...clients: Summaries): string[] =>
    compare([...was, ...clients], [...now, ...clients]).changes.map(
      ({ impact, description, affected }) => `${impact}: ${description} (${affected.length})`,
    );
  const sending = (body: TypeShape): Summaries => [route("GET /a", [[200, body]])];

  test("a removed route depends on who still calls it", () => {
    const [routes, client] = [[route("GET /a", [200])], call("GET /a", checked())];
    expect(impacts(routes, [], client)).toEqual(["breaking: The route is removed (1)"]);
    expect(impacts(routes, [])).toEqual(["risky: The route is removed (0)"]);
    expect(compare([...routes, client], []).changes).toMatchObject([{ impact: "safe" }]);
    expect(impacts([], routes)).toEqual(["safe: The route is new (0)"]);
  });

  test.each<[TypeShape, string]>([
    [record({ user: record({ name: unknown }) }), 'breaking: The response field "user.name" is removed (1)'],
    [record({ user: unknown }), 'risky: The response field "user.name" is removed (1)'],
    [record({ user: record({ id: unknown }) }), 'safe: The response field "user.name" is removed (0)'],
  ])("a dropped field depends on who reads it: %j", (reads, expected) => {
    const [was, now] = [record({ id: text, name: text }), record({ id: text })].map((user) =>
      sending(record({ user })),
    );
    expect(impacts(was ?? [], now ?? [], call("GET /a", checked(reads)))).toEqual([expected]);
  });

  test("a field that may be in a spread, or has another literal value, is nothing", () => {
    expect(impacts(sending(record({ id: text })), sending(spread({})))).toEqual([]);
    expect(impacts(sending(record({ id: literal("a") })), sending(record({ id: literal("b") })))).toEqual([]);
  });

  test.each<[Extra["http"], string]>([
    [{ sends: { body: record({}) } }, "breaking"],
    [{ sends: { body: spread({}) } }, "risky"],
    [{}, "risky"],
    [{ sends: { body: record({ sku: text }) } }, "safe"],
  ])("a newly required field depends on what is sent: %j", (http, impact) => {
    const accepting = (sku: TypeShape): Summaries => [
      route("POST /a", [201], { http: { accepts: { body: record({ sku }) } } }),
    ];
    const [change] = impacts(accepting(union(text, nothing)), accepting(text), call("POST /a", checked(), { http }));
    expect(change).toMatch(`${impact}: The body field "sku" is now required`);
  });

  test("a replaced status breaks the client that names it", () => {
    const client = call("GET /a", [way([status("eq", 404)], "return"), ...checked()]);
    expect(impacts([route("GET /a", [200, 404])], [route("GET /a", [200, 410])], client)).toEqual([
      "breaking: Status 404 is no longer sent (1)",
      "safe: Status 410 is new (0)",
    ]);
  });
});
