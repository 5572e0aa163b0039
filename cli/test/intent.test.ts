// The guide in docs/intent.md, step by step, on the example that it uses.
import { cpSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { project, type Ran, suss, write } from "./suss.js";

const DOCUMENT = "intent/get-orders-customer.intent.yaml";
const PRD = "intent/get-orders-customer.prd.yaml";
const HANDLER = "src/orders.ts";
const TEST = "test/orders.test.ts";
const ARCHIVED = '  if (order.archived) return { statusCode: 410, body: JSON.stringify({ error: "archived" }) };\n';

function example(): {
  root: string;
  text(file: string): string;
  edit(file: string, ...pairs: [string | RegExp, string][]): void;
} {
  const root = project();
  cpSync(path.resolve(import.meta.dirname, "../../examples/orders-lambda"), root, { recursive: true });
  const text = (file: string): string => readFileSync(path.join(root, file), "utf8");
  const edit = (file: string, ...pairs: [string | RegExp, string][]): void =>
    write(root, { [file]: pairs.reduce((sofar, [from, to]) => sofar.replace(from, to), text(file)) });
  return { root, text, edit };
}

const kinds = ({ json }: Ran): string[] => json.intent.findings.map(({ kind }: { kind: string }) => kind);

it("takes a service from a draft to a PRD that a test backs", async () => {
  const { root, text, edit } = example();
  const check = (...flags: string[]): Promise<Ran> => suss(root, "check", "--intent", "intent", ...flags);

  const drafted = await suss(root, "infer", "intent");
  expect(drafted.stdout).toContain("Drafted 1 boundary intent doc in intent");
  expect(drafted.stdout).toContain("No document for 3 boundaries:");
  expect(text(DOCUMENT)).toContain("      - reads: aws.dynamodb:OrdersTable\n        finds: nothing");
  expect(await check()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("  - get-orders-customer.intent.yaml"),
  });
  expect(await suss(root, "infer", "prd")).toMatchObject({ code: 1, stderr: expect.stringContaining("not curated") });
  expect((await suss(root, "intent", "outcomes", "--json")).json).toEqual([]);

  edit(
    DOCUMENT,
    [/purpose: .*/, "purpose: Show a customer their latest order."],
    [/audience: .*/, "audience: the shop's web app"],
    ["source: inferred", 'source: "inferred, curated"'],
    ["404-not-found", "no-order"],
    ["200-ok", "shown"],
  );
  const curated = text(DOCUMENT);
  expect(await check()).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Intent:\n  1 boundary intent checked against code\n"),
  });
  expect((await suss(root, "infer", "intent", "--out", "intent")).code).toBe(1);
  expect((await suss(root, "infer", "intent", "--into", "intent")).stderr).toContain("already holds");
  expect(text(DOCUMENT)).toBe(curated);

  edit(DOCUMENT, [/$/, "  - id: archived\n    when: the order has been archived\n    response: { status: 410 }\n"]);
  const line = curated.split("\n").length;
  const unbuilt = await check("--json");
  expect(unbuilt.code).toBe(1);
  expect(unbuilt.json.intent.findings).toMatchObject([
    {
      kind: "uncoveredOutcome",
      severity: "error",
      intent: { outcomeId: "archived" },
      location: { file: DOCUMENT, line },
    },
  ]);
  expect((await check("--format", "github")).stdout).toContain(`file=${DOCUMENT},line=${line}`);
  edit(HANDLER, ["  const { cardNumber", `${ARCHIVED}  const { cardNumber`]);
  expect(kinds(await check("--json"))).toEqual([]);

  expect((await suss(root, "infer", "prd")).stdout).toContain("Drafted 1 PRD in intent");
  const links = (await suss(root, "intent", "outcomes", "--json")).json.map(
    ({ link }: { link: string }) => `link: ${link}`,
  );
  expect(text(PRD).match(/link: .*/g)).toEqual(links);
  const covered = `  - title: card numbers\n    when: an order is shown\n    expect: it has no card number\n    coveredBy: ${TEST} > getOrder > leaves the card number out\n`;
  edit(PRD, [/"" #.*/g, "some words"], ["source: inferred", 'source: "inferred, curated"'], [/$/, covered]);
  expect((await check()).stdout).toContain("1 PRD checked: 4 scenarios, 3 resolved, 1 covered by tests");

  edit(TEST, ["leaves the card number out", "hides the card"]);
  expect(kinds(await check("--json"))).toEqual(["missingCoveringTest"]);
  expect((await check("--fail-on", "warning")).code).toBe(1);
  const rule = {
    kind: "missingCoveringTest",
    boundary: "prd:some words",
    scenario: "card numbers",
    reason: "being rewritten",
  };
  write(root, { ".sussignore.json": { version: 1, rules: [rule] } });
  expect((await check("--fail-on", "warning")).code).toBe(0);
});

describe("a change list", () => {
  it("is checked against two runs, and kept as a document", async () => {
    const { root, text, edit } = example();
    await suss(root, "extract", "--out-dir", "before");
    edit(HANDLER, ["  const { cardNumber", `${ARCHIVED}  const { cardNumber`]);
    await suss(root, "extract", "--out-dir", "after");
    const check = (list: string, ...flags: string[]): Promise<Ran> => {
      write(root, { "list.yaml": list, "prompts.jsonl": '{"prompt":"Please answer 410 for archived orders."}\n' });
      return suss(root, "intent", "check", "list.yaml", "--before", "before", "--after", "after", ...flags);
    };

    const unasked = await check("changes:\n  - adds: DELETE /orders/:customer");
    expect(unasked.code).toBe(1);
    expect(unasked.stdout).toMatch(
      /^1 not done and 1 boundary changed where nobody asked\.\n[\s\S]*\n +\+ responds 410 [^\n]*\n$/,
    );
    expect((await check("changes: [{ adds: 5 }]", "--json")).json.rejected).toMatchObject({
      file: "list.yaml",
      problems: [{ path: "changes[0].adds" }],
    });

    const list = "asked: answer 410 ... archived\nchanges:\n  - { changes: 'GET /orders/:id', outcomes: [410] }";
    const asked = await check(list, "--json", "--prompts", "prompts.jsonl");
    expect(asked.code).toBe(0);
    expect(asked.json).toMatchObject({ entries: [{ verdict: "done", requested: true }], notAsked: [] });

    const keep = (): Promise<Ran> =>
      suss(root, "intent", "keep", "list.yaml", "--dir", "after", "--audience", "the shop");
    expect((await keep()).code).toBe(0);
    expect(text(DOCUMENT)).toContain("purpose: answer 410 ... archived");
    expect((await suss(root, "check", "--dir", "after", "--intent", "intent")).code).toBe(0);
    expect(await keep()).toMatchObject({ code: 1, stdout: expect.stringContaining("already exists") });
  });
});
