import { expect, test } from "vitest";
import { adapterFor } from "./project.js";

const adapter = await adapterFor();
const lower = (text: string) => adapter.lower("m.py", text);

test("only a name that is bound once waits for its first use", () => {
  const { body } = lower("import a\nb = 1\nc = 1\nc = 2\nd = 1\ndef f():\n    global d\n");
  const modes = body.map((node) => node.type === "assign" && node.lazy);
  expect(modes).toEqual(["import", "constant", undefined, undefined, undefined, "constant"]);
});

test("offsets count UTF-16 units", () => {
  const text = '"😀é"; run(1)';
  const [call] = lower(text).body;
  expect(text.slice(call?.start, call?.end)).toBe("run(1)");
});

test.each([
  [String.raw`"a\tb\x41\u00e9\q"`, "a\tbAé\\q"],
  [String.raw`r"a\n" 'b'`, String.raw`a\nb`],
  ['f"{{x}}"', "{x}"],
  ['"""a"b"""', 'a"b'],
  ["0x_10", 16],
  ["-1_000.5", -1000.5],
])("%s is one literal", (written, value) => {
  expect(lower(`x = ${written}`).body).toMatchObject([{ value: { type: "literal", value } }]);
});

test("a syntax error is reported, and the rest of the file is still read", () => {
  const module = lower("a = 1\ndef broken(:\n    pass\nb = 2\n");
  expect(module.syntaxErrors).toHaveLength(1);
  expect(module.body.at(-1)).toMatchObject({ target: { name: "b" } });
});

test("code too deep for the stack becomes opaque", () => {
  expect(lower(`x = ${"[".repeat(20_000)}${"]".repeat(20_000)}`).body).toMatchObject([{ type: "opaque" }]);
});
