import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { z } from "zod";
import {
  createContractContext,
  parseContract,
  parseDocument,
  readDocument,
  readText,
  validate,
  writeAtomically,
} from "../src/index.js";

const root = mkdtempSync(join(tmpdir(), "suss-documents-"));
afterAll(() => rmSync(root, { recursive: true }));

describe("reading", () => {
  const text = '{\r\n  // note\r\n  "name": "é",\r\n}';
  it.each([
    ["UTF-8", Buffer.from(text)],
    ["old Mac line ends", Buffer.from(text.replaceAll("\n", ""))],
    ["UTF-8 with a mark", Buffer.from(`\ufeff${text}`)],
    ["UTF-16LE", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16BE", Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ])("reads %s", (_, bytes) => {
    writeFileSync(join(root, "a.json"), bytes);
    expect(readDocument(join(root, "a.json")).data).toStrictEqual({ name: "é" });
  });

  it("names a missing file without its absolute path", () => {
    expect(() => readText(join(root, "no.json"), "no.json")).toThrow(
      /^no.json: cannot be read: no such file or directory$/,
    );
  });

  it.each([
    ["a.json", '{\n"a": [\n1,\n{"b":\n2}]}', { start: 4, end: 5 }],
    ["a.yaml", "x: 1\na:\n  - 1\n  - b:\n      2\ny: 1\n", { start: 4, end: 5 }],
    ["a.toml", "[[a]]\nb = 1\n[[a]]\nb = 2\n", { start: 4, end: 4 }],
  ])("knows the lines of %s", (file, source, lines) => {
    const document = parseDocument(source, file);
    expect(document.linesOf(["a", 1, "b"])).toEqual(lines);
    expect(document.linesOf(["a", 1, "b", "missing"])).toEqual(lines);
  });

  it("keeps YAML tags, also through aliases and merges", () => {
    const { data } = parseDocument("a: &m\n  r: &r !Ref x\nb: !Join ['', [*r]]\nc:\n  <<: *m\n", "a.yaml");
    const ref = { "!Ref": "x" };
    expect(data).toEqual({ a: { r: ref }, b: { "!Join": ["", [ref]] }, c: { r: ref } });
  });

  const levels = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`);
  it.each([
    ["a.json", '{\n"a": 1\n"b": 2}', "a.json:3: is not valid JSON: comma expected"],
    ["a.json", " ", "a.json: is empty"],
    ["a.yaml", "a: 1\na: 2", "a.yaml:2: is not valid YAML"],
    ["a.yaml", "a: &a [*a]", "a.yaml:1: is not valid YAML: no finished anchor"],
    ["a.yaml", "```yaml\na: 1\n```", "Remove the ``` lines"],
    ["a.json", '```json\n{"a": 1}\n```', "Remove the ``` lines"],
    ["a.yaml", "a:\u00a01\nb: 2", /^a.yaml:1: .* non-breaking space/],
    ["a.toml", "a = 1\nb = = 2", "a.toml:2: is not valid TOML"],
    ["bomb.yaml", ["a0: &a0 [1]", ...levels].join("\n"), /^bomb.yaml:\d+: is refused: its YAML aliases/],
    ["a.json", "[".repeat(20_000) + "]".repeat(20_000), "nests deeper"],
    ["a.yaml", "[".repeat(20_000) + "]".repeat(20_000), "nests deeper"],
  ])("refuses a bad %s (%#)", (file, source, message) => {
    expect(() => parseDocument(source, file)).toThrow(message);
  });
});

it("reports every problem with its line and the nearest valid word", () => {
  const rule = z.strictObject({ reason: z.string(), effect: z.enum(["mark", "hide"]) });
  const read = z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("code") }),
    z.object({ kind: z.literal("api") }),
  ]);
  const schema = z.strictObject({ rules: z.array(z.union([z.string(), rule])), read });
  const document = parseDocument("rules:\n  - effect: hid\n    reasn: x\nread:\n  kind: cod\n", "a.yaml");
  expect(() => validate(document, schema)).toThrow(
    [
      "a.yaml:2: rules[0].reason: is required.",
      'a.yaml:2: rules[0].effect: "hid" is not allowed. Did you mean "hide"?',
      'a.yaml:3: rules[0].reasn: is not a known key. Did you mean "reason"?',
      'a.yaml:5: read.kind: "cod" is not allowed. Did you mean "code"?',
    ].join("\n"),
  );
});

it.each([
  ["name:", "a.yaml:1: name: must not be empty."],
  ['name: ""', "a.yaml:1: name: must not be empty."],
  ["# nothing", "a.yaml:1: is empty"],
])("says in plain words that %j is blank", (text, message) => {
  expect(() => validate(parseDocument(text, "a.yaml"), z.object({ name: z.string().min(1) }))).toThrow(message);
});

it("writes a file and its folder, and leaves nothing else", () => {
  writeAtomically(join(root, "out/a.txt"), "one");
  writeAtomically(join(root, "out/a.txt"), "two");
  expect(readdirSync(join(root, "out"))).toEqual(["a.txt"]);
  expect(readText(join(root, "out/a.txt"))).toBe("two");
  expect(() => writeAtomically(join(root, "out"), "x", "out")).toThrow("out: cannot be written: it is a folder");
});

it("gives a reader relative paths, and no URL unless the source is one", async () => {
  writeAtomically(join(root, "api/v1/a.yaml"), "a: 1");
  const context = createContractContext({ root, source: join(root, "api") });
  expect(context.filesUnder(context.source)).toEqual(["api/v1/a.yaml"]);
  expect(context.filesUnder("api/v1/a.yaml/b.yaml")).toEqual([]);
  expect((await context.readDocument("api/v1/a.yaml")).data).toEqual({ a: 1 });
  await expect(context.readText("https://contracts.invalid/a.yaml")).rejects.toThrow("is not fetched");
});

it.each(["\n", "\r\n"])("reads a contract whose quoted text goes on with too little indent, after %j", (end) => {
  const text = ["a:", '  one: { k: "x \\', '  \\"y\\"', ' z" }', "  two: 'it''s", "  so'", "b: 1", ""].join(end);
  const { a, b } = parseContract(text, "template.yaml").data;
  expect([a.one.k.split(/ +/), a.two.split(/ +/), b]).toEqual([["x", '"y"', "z"], ["it's", "so"], 1]);
});

it("reads a contract whose brackets are indented less than YAML asks, and still refuses one that is not closed", () => {
  const text = "a:\n  list: [\n  one,\n  two\n]\n  after: 1\n";
  expect(parseContract(text, "template.yaml").data).toEqual({ a: { list: ["one", "two"], after: 1 } });
  expect(() => parseContract("a:\n  list: [one\nb: 2\n", "template.yaml")).toThrow(/is not valid YAML/);
});
