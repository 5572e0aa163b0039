import { describe, expect, test } from "vitest";
import {
  applySuppressions,
  checkAll,
  formatRule,
  groupByCause,
  isCounted,
  reportAt,
  ruleWriter,
  type SuppressionRule,
} from "../src/index.js";
import { answer, call, number, operation, record, route, text } from "./rest/build.js";

const summaries = [
  route("GET /a/:id", [200, { ...answer(404), location: { start: 5, end: 5 } }, 409], { file: "src/api.ts" }),
  call("GET /a/{id}", undefined, { name: "first" }),
  call("GET /a/{id}", undefined, { name: "second", line: 20 }),
];
const result = checkAll(summaries);
const { findings } = result;
const rule = (parts: Partial<SuppressionRule>): SuppressionRule => ({
  kind: "unhandledProviderCase",
  boundary: "get /A/:key/",
  reason: "known",
  ...parts,
});

describe("a rule", () => {
  test("marks, downgrades or hides, and the first match wins", () => {
    const after = (...rules: SuppressionRule[]): unknown[] =>
      applySuppressions(findings.slice(0, 1), rules).findings.map((each) => [each.severity, isCounted(each)]);
    expect(after(rule({}), rule({ effect: "hide" }))).toEqual([["warning", false]]);
    expect(after(rule({ effect: "downgrade" }))).toEqual([["info", true]]);
    expect(after(rule({ effect: "hide" }))).toEqual([]);
  });

  test("holds through its last day, and is listed when it matches nothing", () => {
    const rules = [rule({ expires: "2030-01-01" }), rule({ expires: "2030-01-02" }), rule({ boundary: "GET /a" })];
    expect(applySuppressions(findings, rules, { today: "2030-01-02" })).toMatchObject({ expired: [0], unused: [2] });
  });

  test("that is written for a finding accepts it and no other", () => {
    expect(findings).toHaveLength(4);
    for (const finding of findings) {
      const rules = [rule(ruleWriter(findings).ruleFor(finding))];
      const accepted = applySuppressions(findings, rules).findings.filter(({ suppressed }) => suppressed);
      expect(accepted).toMatchObject([finding]);
    }
  });

  test("is written as short as the run allows, with text kept as text", () => {
    const alone = findings.slice(0, 1);
    expect(alone.flatMap((finding) => formatRule(ruleWriter(alone).ruleFor(finding)))).toEqual([
      "- kind: unhandledProviderCase",
      '  boundary: "GET /a/{id}"',
      '  provider: { transitionId: "handler:response:404" }',
    ]);
    expect(formatRule({ boundary: 'a"\n\u001b\u009b' })).toEqual([String.raw`- boundary: "a\"\n\u001b\u009b"`]);
  });
});

test("one wrapper's finding at several boundaries is one cause", () => {
  const refusal = { ...answer(401), metadata: { wrappers: { from: { file: "auth.ts", name: "auth", line: 5 } } } };
  const all = ["GET /a", "GET /b"].flatMap((key, index) => [
    route(key, [200, refusal, { ...answer(409), location: { start: index, end: index } }], { line: index }),
    operation(key, [200]),
  ]);
  const causes = groupByCause(checkAll(all).findings, all);
  expect(causes.map((cause) => cause.findings.length)).toEqual([2, 1, 1]);
  expect(causes[0]?.shared).toEqual({
    origin: { name: "auth", file: "auth.ts", line: 5 },
    rule: { kind: "providerContractViolation", provider: { transitionId: "handler:response:401" } },
    alsoAccepts: 0,
  });
});

test.each([
  [5, [1, 1, 1, 1, 1]],
  [6, [6]],
])("%i bodies that miss one document in the same way make the blocks %j", (count, sizes) => {
  const all = Array.from({ length: count }, (_, line) => [
    route(`GET /${line}`, [{ ...answer([200, record({ code: text })]), location: { start: line, end: line } }], {
      line,
    }),
    operation(`GET /${line}`, [[200, record({ code: number })]]),
  ]).flat();
  expect(groupByCause(checkAll(all).findings, all).map((cause) => cause.findings.length)).toEqual(sizes);
});

test("six routes that each send a status which one document leaves out make one block", () => {
  const all = Array.from({ length: 6 }, (_, line) => [
    route(`GET /${line}`, [200, { ...answer(404), location: { start: line, end: line } }], { line }),
    operation(`GET /${line}`, [200]),
  ]).flat();
  expect(groupByCause(checkAll(all).findings, all).map((cause) => cause.findings.length)).toEqual([6]);
});

test.each([
  ["client.ts::second", "summary", 2],
  ["api.ts:5", "line", 2],
  ["./src/api.ts:8", "line", 4],
  ["src\\api.ts", "file", 4],
  ["GET /a/:x", "boundary", 4],
  ["/a", "boundary", 4],
])("the target %s is a %s with %i findings", (at, kind, count) => {
  expect(reportAt(at, summaries, result)).toMatchObject({ target: { kind }, findings: { length: count } });
});

test.each(["pi.ts", "api.ts:99", "POST /a/:id"])("the target %s matches nothing", (at) => {
  expect(reportAt(at, summaries, result).matched).toBe(false);
});
