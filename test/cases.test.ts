// Each folder of `cases/` is a small project. Its `expected.json` holds what the real framework does with it.
import { cpSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { type BehavioralSummary, boundaryLabel, expandChoices, normalizePath } from "@suss/behavioral-ir";
import { callsOf, routesOf } from "@suss/testing";
import { openWorkspace } from "@suss/workspace";
import { afterAll, expect, test } from "vitest";

const CASES = path.join(import.meta.dirname, "cases");
const names = readdirSync(CASES).flatMap((family) =>
  readdirSync(path.join(CASES, family)).map((name) => `${family}/${name}`),
);

// One workspace serves every case in turn, as starting a parser costs more than reading a case.
const root = realpathSync(mkdtempSync(path.join(os.tmpdir(), "suss-cases-")));
const workspace = await openWorkspace({ root, cache: false });
afterAll(async () => {
  await workspace.close();
  rmSync(root, { recursive: true });
});

/** The plain spellings of a route, with its holes unnamed and its optional segments expanded. */
function spellings(label: string): string[] {
  const [method, written = ""] = label.split(" ");
  const expand = (segments: string[]): string[] =>
    segments.reduce(
      (heads, segment) => {
        const longer = heads.map((head) => `${head}/${segment.replace(/\{[^}]*\}|\*/g, "{}")}`);
        return /[?*]\}$/.test(segment) ? longer.concat(heads) : longer;
      },
      [`${method} `],
    );
  return expandChoices(written).flatMap((each) => expand(normalizePath(each).split("/").filter(Boolean)));
}

function isSame(found: string, expected: string): boolean {
  const asExpected = found.replace(/^\*/, expected.split(" ")[0] ?? "");
  return spellings(asExpected).some((spelling) => spellings(expected).includes(spelling));
}

function expectRoutes(routes, summaries: BehavioralSummary[]): void {
  const found = Object.entries(routesOf(summaries.filter(({ confidence }) => confidence.source === "inferred_static")));
  const labels = routes.map(({ method, path }) => `${method} ${path}`);
  expect(found.filter(([label]) => !labels.some((expected) => isSame(label, expected)))).toEqual([]);
  for (const [at, { statuses, tolerated = [], optional }] of routes.entries()) {
    const matches = found.filter(([label]) => isSame(label, labels[at]));
    if (optional && matches.length === 0) continue;
    const exact = matches.filter(([label]) => !label.startsWith("*"));
    const sent = new Set((exact.length > 0 ? exact : matches).flatMap(([, each]) => each));
    const certain = [...sent].filter((status) => statuses.includes(status) || !tolerated.includes(status));
    expect(certain.sort(), labels[at]).toEqual(statuses.toSorted());
  }
}

test.each(names)("%s", async (name) => {
  const expected = JSON.parse(readFileSync(path.join(CASES, name, "expected.json"), "utf8"));
  for (const entry of readdirSync(root)) rmSync(path.join(root, entry), { recursive: true });
  cpSync(path.join(CASES, name), root, { recursive: true, filter: (file) => !file.endsWith("expected.json") });
  await workspace.update();
  const summaries = await workspace.extract();
  expect(summaries).not.toEqual([]);
  if (expected.routes) expectRoutes(expected.routes, summaries);
  const calls = callsOf(summaries);
  expect(
    (expected.calls ?? []).filter(({ method, path }) => !calls.some((call) => isSame(call, `${method} ${path}`))),
  ).toEqual([]);
  if (!expected.findings) return;

  const { findings } = await workspace.check();
  const counted = findings.filter(
    ({ kind, severity }) => severity !== "info" && !expected.toleratedKinds?.includes(kind),
  );
  const fits = (due, { kind, description, boundary }): boolean =>
    due.kind === kind &&
    description.includes(due.mentions ?? "") &&
    (!due.boundary || isSame(boundaryLabel(boundary), due.boundary));
  expect(expected.findings.filter((due) => !counted.some((finding) => fits(due, finding)))).toEqual([]);
  expect(counted.filter((finding) => !expected.findings.some((due) => fits(due, finding)))).toEqual([]);
});
