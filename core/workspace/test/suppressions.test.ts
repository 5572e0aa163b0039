import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { applySuppressions, type Finding } from "@suss/checker";
import { afterAll, expect, test } from "vitest";
import { loadSuppressions, writeBaseline } from "../src/index.js";

const scratch = mkdtempSync(path.join(tmpdir(), "suss-rules-"));
afterAll(() => rmSync(scratch, { recursive: true }));

function project(files: Record<string, string>): string {
  const root = mkdtempSync(path.join(scratch, "p"));
  for (const [file, text] of Object.entries({ "package.json": "{}", ...files })) {
    mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    writeFileSync(path.join(root, file), text);
  }
  return root;
}

function findingAt(route: string): Finding {
  const side = { summary: "a.ts::f", location: { file: "a.ts", range: { start: 1, end: 2 }, exportName: null } };
  return {
    kind: "unhandledProviderCase",
    severity: "warning",
    boundary: { transport: "http", recognition: "test", semantics: { name: "rest", method: "GET", path: route } },
    provider: { ...side, transitionId: "get:response:404:1" },
    consumer: side,
    description: "404",
  };
}

const MINE = "- kind: lowConfidence # keep me\n  boundary: GET /x\n  reason: mine";

test("the search climbs to the top of the project and no further", () => {
  const cwd = project({ ".sussignore": `version: 1\nrules:\n${MINE}`, "out/a.json": "[]", "inner/package.json": "{}" });
  expect(loadSuppressions({ cwd, from: "out" })).toMatchObject({ file: ".sussignore", lines: [3] });
  expect(loadSuppressions({ cwd, from: "inner" }).rules).toEqual([]);
});

test.each([
  ["rules: []", /version: is required/],
  ["version: 1\nrules:\n- kind: lowConfidense\n  boundary: x\n  reason: r", /Did you mean "lowConfidence"/],
  ["version: 1\nrules:\n- kind: lowConfidence\n  reason: r", /scope: broad/],
  [`version: 1\nrules:\n${MINE}\n  expires: 1/2/2030`, /expires: must be a date/],
  [`version: 1\nrules:\n${MINE}\n  efect: hide`, /Did you mean "effect"/],
])("a bad file is refused: %s", (text, message) => {
  expect(() => loadSuppressions({ cwd: project({ ".sussignore": text }) })).toThrow(message);
});

test.each<[string, string | undefined]>([
  [".sussignore.yml", undefined],
  [".sussignore", `# keep me\nrules:\n${MINE}\n# keep me\nversion: 1`],
  [".sussignore.yml", `version: 1\r\nrules:\r\n    ${MINE.replaceAll("\n", "\r\n    ")}`],
  [".sussignore.yaml", "version: 1\nrules: # keep me\n#  - kind: keep me\n"],
  [".sussignore.yaml", "version: 1\nrules: ~ # keep me\n"],
  [".sussignore", "# keep me\nversion: 1\nrules: []\n"],
  [".sussignore", ""],
  [".sussignore", "# keep me"],
  [".sussignore", `# keep me\rversion: 1\rrules:\r${MINE.replaceAll("\n", "\r")}`],
  [".sussignore.json", '{\n  // keep me\n  "version": 1,\n  "rules": []\n}\n'],
])("a baseline in %s accepts today's findings and keeps what was there: %j", async (name, text) => {
  const cwd = project(text === undefined ? {} : { [name]: text });
  const findings = [findingAt("/a"), findingAt('/b"\n$& #')];
  expect(await writeBaseline(loadSuppressions({ cwd }), findings)).toBe(2);

  const suppressions = loadSuppressions({ cwd });
  const judged = applySuppressions([...findings, findingAt("/new")], suppressions.rules).findings;
  expect(judged.map(({ suppressed }) => suppressed?.effect)).toEqual(["mark", "mark", undefined]);
  expect(readFileSync(path.join(cwd, name), "utf8").match(/keep me/g)).toEqual(text?.match(/keep me/g) ?? null);
  expect(await writeBaseline(suppressions, judged.slice(0, 2))).toBe(0);
});

test("a baseline leaves a file alone when it cannot keep every character", async () => {
  const cwd = project({});
  const bytes = Buffer.from("# José\nversion: 1\nrules:\n", "latin1");
  writeFileSync(path.join(cwd, ".sussignore"), bytes);
  await expect(writeBaseline(loadSuppressions({ cwd }), [findingAt("/a")])).rejects.toThrow("Save it as UTF-8");
  expect(readFileSync(path.join(cwd, ".sussignore"))).toEqual(bytes);
});

test("a rule matches whichever way its accents are stored", () => {
  const rule = { kind: "unhandledProviderCase", boundary: "GET /cafe\u0301", reason: "known" };
  expect(applySuppressions([findingAt("/caf\u00e9")], [rule]).unused).toEqual([]);
});
