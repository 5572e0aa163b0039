import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { type Files, open, project } from "./project.js";

const hosts = ["api.shop.test"];

test.each<[string, Files[string]]>([
  ["suss.json", '// ours\n{ "hosts": ["api.shop.test",], }'],
  ["suss.json", Buffer.from(`\uFEFF${JSON.stringify({ hosts })}\r\n`, "utf16le")],
  [".sussrc", "hosts: [api.shop.test]"],
  [".sussrc.yml", "hosts:\n  - api.shop.test"],
  ["suss.config.mjs", 'export default { hosts: ["api.shop.test"] };'],
  ["suss.config.cjs", 'module.exports = { hosts: ["api.shop.test"] };'],
  ["package.json", { suss: { hosts } }],
])("loads %s", async (file, content) => {
  const workspace = await open(project({ [file]: content }));
  expect([workspace.configFile, workspace.config]).toEqual([file, { hosts }]);
});

test("suss.json wins", async () => {
  const workspace = await open(
    project({ "suss.json": {}, ".sussrc": "hosts: [a]", "package.json": { suss: { hosts } } }),
  );
  expect(workspace.configFile).toBe("suss.json");
});

test("a dependency on suss is no config", async () => {
  const workspace = await open(project({ "package.json": { devDependencies: { suss: "1" }, scripts: { suss: "x" } } }));
  expect(workspace.configFile).toBeUndefined();
});

test.each<[string, Files[string], RegExp]>([
  ["suss.json", '{\n"servces": []}', /^suss\.json:2: servces: .*Did you mean "services"/],
  ["suss.json", { read: [{ kind: "extract", language: "pyton", packs: ["a"] }] }, /suss\.json:5: .*"python"/],
  ["suss.json", "{", /^suss\.json:1: /],
  ["package.json", { name: "a", suss: { host: [] } }, /^package\.json:4: host: /],
  ["suss.config.mjs", 'throw new Error("no");', /^suss\.config\.mjs: cannot be loaded/],
])("names the fault in %s", async (file, content, message) => {
  await expect(open(project({ [file]: content }))).rejects.toThrow(message);
});

test("paths and addresses are taken as people type them", async () => {
  const read = { kind: "extract", language: "python", packs: ["a"] };
  const typed = {
    read: [{ ...read, dir: "apps\\api" }],
    exclude: ["/web/legacy", "web\\old\\*.js", "app/\\[id\\]"],
    hosts: [" api.shop.test "],
    services: [{ name: "pay", root: "/pay", urls: ["pay.shop.test/v1", "https://a.test", "$PAY_URL", "/pay"] }],
  };
  const urls = ["https://pay.shop.test/v1", "http://pay.shop.test/v1", "https://a.test", "$PAY_URL", "/pay"];
  expect((await open(project({ "suss.json": typed }))).config).toEqual({
    read: [{ ...read, dir: "apps/api" }],
    exclude: ["web/legacy", "web/old/*.js", "app/\\[id\\]"],
    hosts,
    services: [{ name: "pay", root: "pay", urls }],
  });
});

test("the package ships a JSON Schema that describes the config to editors", () => {
  expect(createRequire(import.meta.url)("@suss/workspace/suss.schema.json")).toMatchObject({
    additionalProperties: false,
    properties: { $schema: { type: "string" }, hosts: { type: "array", description: expect.any(String) } },
  });
});
