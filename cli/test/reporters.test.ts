import { diffSummaries, type Finding } from "@suss/checker";
import { diffLines } from "@suss/workspace";
import { describe, expect, test } from "vitest";
import { record, route, text } from "../../core/checker/test/rest/build.js";
import { github } from "../src/reporters/github.js";
import { gitlab } from "../src/reporters/gitlab.js";
import { impactLines } from "../src/reporters/impact.js";
import { markdown } from "../src/reporters/markdown.js";
import { sarif } from "../src/reporters/sarif.js";

const context = { version: "1.0.0", folder: "app" };
const side = (file: string, start: number): Finding["provider"] => ({
  summary: `${file}::f`,
  location: { file, range: { start, end: start + 3 }, exportName: null },
});

function finding(parts: Partial<Finding> = {}, path = "/a"): Finding {
  return {
    kind: "unhandledProviderCase",
    severity: "warning",
    boundary: { transport: "http", recognition: "test", semantics: { name: "rest", method: "GET", path } },
    provider: side("openapi:api.yaml", 0),
    consumer: side("web/my page,1.ts", 7),
    description: "Not handled",
    ...parts,
  };
}

const many = (count: number): Finding[] => Array.from({ length: count }, (_, index) => finding({}, `/r${index}`));

describe("each format places a finding in the repository", () => {
  const accepted = finding({ suppressed: { reason: "known", effect: "mark" } }, "/accepted");
  const report = { findings: [finding(), accepted, finding({ kind: "lowConfidence", severity: "info" })] };

  test("sarif", () => {
    const [run] = JSON.parse(sarif(report, context)).runs;
    expect(run.results).toMatchObject([
      {
        ruleId: "unhandledProviderCase",
        level: "warning",
        message: { text: "GET /a: Not handled. See the [provider](1)." },
        locations: [
          { physicalLocation: { artifactLocation: { uri: "app/web/my%20page%2C1.ts" }, region: { startLine: 7 } } },
        ],
        relatedLocations: [
          { physicalLocation: { artifactLocation: { uri: "app/api.yaml" }, region: { startLine: 1 } } },
        ],
      },
    ]);
    for (const { shortDescription, fullDescription } of run.tool.driver.rules) {
      expect(Math.max(shortDescription.text.length, fullDescription.text.length)).toBeLessThanOrEqual(1024);
    }
  });

  test("github", () => {
    expect(github(report, context)).toBe(
      "::warning file=app/web/my page%2C1.ts,line=7,title=unhandledProviderCase::GET /a: Not handled (provider: app/api.yaml:1)\n",
    );
  });

  test("gitlab", () => {
    expect(JSON.parse(gitlab(report, context))).toMatchObject([
      {
        check_name: "unhandledProviderCase",
        severity: "minor",
        location: { path: "app/web/my page,1.ts", lines: { begin: 7 } },
      },
    ]);
  });

  test("on the side that the change touched", () => {
    expect(github({ findings: [{ ...finding(), touchedByChange: ["provider"] }] }, context)).toMatch(
      "file=app/api.yaml",
    );
  });
});

test("a fingerprint survives moved lines and is unique within a report", () => {
  const prints = (findings: Finding[]): string[] =>
    JSON.parse(gitlab({ findings }, context)).map(({ fingerprint }: { fingerprint: string }) => fingerprint);
  expect(prints([finding({ consumer: side("web/my page,1.ts", 70) })])).toEqual(prints([finding()]));
  expect(new Set(prints([finding(), finding()])).size).toBe(2);
});

test("a path or message stays text in every format", () => {
  const odd = "100%0A `x` </details> [a](1) @you\n::error::\u001b[31m";
  const report = { findings: [finding({ description: odd }, `/${odd}`)] };
  for (const reporter of [sarif, github, gitlab, markdown]) {
    expect(reporter(report, context)).not.toContain("\u001b");
    expect(reporter(report, context)).not.toMatch(/^::error/m);
  }
  expect(github(report, context)).toContain("100%250A `x` </details> [a](1) @you%0A::error::\\u001b[31m");
  expect(JSON.parse(sarif(report, context)).runs[0].results[0].message.text).toContain("\\[a\\](1)");
  expect(markdown(report, context)).toContain("100%0A \\`x\\` &#60;/details&#62; \\[a\\](1) @&#8203;you\\\\n");
  expect(markdown(report, context)).not.toContain("</details>");
});

test("what does not fit a host's limit is counted", () => {
  expect(
    github({ findings: many(12) }, context)
      .split("\n")
      .slice(10),
  ).toEqual(["2 more warnings not annotated: GitHub shows 10.", ""]);
  const comment = markdown({ findings: many(1000), resolved: many(5) }, context);
  expect(comment.length).toBeLessThanOrEqual(65_536);
  expect(comment).toMatch(/^- and \d+ more$/m);
});

test("impact names the consumers", () => {
  const changes = [
    { boundary: "GET /a", impact: "breaking" as const, description: "Gone", affected: [side("web.ts", 3)] },
  ];
  expect(impactLines(changes)).toEqual([
    "Impact: 1 breaking, 0 risky, 0 safe.",
    "  breaking  GET /a: Gone",
    "            web.ts::f (web.ts:3)",
  ]);
  expect(markdown({ findings: [], changes }, context)).toContain(
    "- **breaking** `GET /a`: Gone. Breaks `app/web.ts:3`",
  );
});

describe("the diff", () => {
  const diff = diffSummaries(
    [route("GET /a", [[200, record({ a: text })]])],
    [route("GET /a", [[200, record({ a: text, b: text })], 404])],
  );

  test("has a block for each boundary and each file", () => {
    expect(diffLines(diff, { changedFiles: ["handler.ts"] })).toEqual([
      "1 boundary changed: 2 outcomes.",
      "",
      "~ serves GET /a  handler.ts::handler  (2 outcomes)",
      "  outcomes",
      "    + responds 404",
      "    ~ responds 200 { a, +b: string }",
      "",
      "Changes by file",
      "",
      "handler.ts  (edited in this change)",
      "  ~ handler  GET /a",
    ]);
  });

  test("drops whole blocks to fit a budget", () => {
    expect(diffLines(diff, { budget: 100 })).toEqual([
      "1 boundary changed: 2 outcomes.",
      "",
      "2 more blocks left out to fit.",
    ]);
  });
});
