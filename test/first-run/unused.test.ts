// A broken call in a function that nothing uses.
import { checkAll } from "@suss/checker";
import { expect, test } from "vitest";
import { app, read } from "../support/read-app.js";

const NAMES = Array.from({ length: 12 }, (_, at) => `Note${at}`);
const call = (name: string) => `export const ${name} = async () => (await fetch("/api/${name.toLowerCase()}")).ok;`;

async function findings(files: Record<string, string>, used = NAMES) {
  const { findings } = checkAll(
    await read({
      "app.ts": app(NAMES.map((name) => `app.get("/api/${name.toLowerCase()}", (req, res) => res.json({}));`).join("")),
      "src/api.ts": [...NAMES, "notes"].map(call).join("\n"),
      "src/Page.ts": `import { ${used} } from "./api"; export const load = () => [${used}];`,
      ...files,
    }),
  );
  return findings.flatMap(({ severity, description }) => (severity === "info" ? [] : { severity, description }));
}

const severities = async (...given: Parameters<typeof findings>) =>
  (await findings(...given)).map(({ severity }) => severity);

test("is a warning that says so", async () => {
  expect(await findings({})).toEqual([
    {
      severity: "warning",
      description: expect.stringMatching(/^No route serves .* Nothing in the project uses notes$/),
    },
  ]);
});

test("is an error once any file names the function", async () => {
  expect(await severities({ "src/List.ts": "export const list = (api) => api.notes();" })).toEqual(["error"]);
});

test("is an error in a library, where most functions have no caller", async () => {
  expect(await severities({}, NAMES.slice(0, 3))).toEqual(["error"]);
});

test.each([
  ["", "warning"],
  ['export const later = () => load("oldService");', "error"],
])("in a file that nothing imports, beside %j, is a %s", async (other, severity) => {
  const files = {
    "src/api.ts": NAMES.map(call).join("\n"),
    "src/services/oldService.ts":
      'export const service = { async Note1() { return (await fetch("/api/notez")).ok; } };',
    "src/other.ts": other,
  };
  expect(await severities(files)).toEqual([severity]);
});
