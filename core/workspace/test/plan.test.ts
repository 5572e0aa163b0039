import path from "node:path";
import { planInit, selectReads, type Workspace } from "@suss/workspace";
import { describe, expect, test } from "vitest";
import { type Files, open, plugin, project, routesReader } from "./project.js";

const pack = (name: string, manifest: object): Files =>
  plugin(`node_modules/suss-pack-${name}`, { kind: "pack", name, language: "typescript", ...manifest });

const PACKS = {
  ...pack("x-web", { dependencies: ["webby"] }),
  ...pack("x-get", { contents: ["\\bgrab\\("], companion: true }),
  ...pack("x-py", { language: "python", dependencies: ["Py-Web"] }),
  ...pack("x-rb", { language: "ruby", dependencies: ["rubyweb"], files: ["config/paths.rb"] }),
};

/** The reads as `dir: packs`, without the built-in packs, which come and go. */
const picked = (workspace: Workspace, reads = workspace.plan()): string[] =>
  reads.map((read) =>
    read.kind === "contract" ? read.file : `${read.dir ?? "."}: ${read.packs.filter((name) => name.startsWith("x-"))}`,
  );
const plan = async (files: Files, dir = "."): Promise<string[]> =>
  picked(await open(path.join(project({ ...PACKS, ...files }), dir)));

const MONOREPO = {
  "package.json": { name: "all", workspaces: ["apps/*", "libs/*"] },
  "apps/api/package.json": { name: "api", dependencies: { server: "*" } },
  "apps/api/src/a.ts": "",
  "apps/ui/package.json": { name: "ui" },
  "apps/ui/a.tsx": 'grab("/a")',
  "libs/server/package.json": { name: "server", dependencies: { webby: "1" } },
  "libs/server/a.ts": "",
  "libs/maths/package.json": { name: "maths" },
  "libs/maths/a.ts": "",
  "test/fixtures/app/package.json": { dependencies: { webby: "1" } },
  "test/fixtures/app/a.ts": "",
};

describe("planning", () => {
  test("takes a setup.py for a manifest only when it builds a package", async () => {
    const files = { "requirements.txt": "Py-Web", "main.py": "import py_web", "api/notes.py": "import py_web" };
    expect(await plan({ ...files, "api/setup.py": "router = make()" })).toEqual([".: x-py"]);
    const packaging = "from setuptools import setup\nVERSION = 1";
    expect(await plan({ ...files, "api/setup.py": packaging })).toEqual([".: x-py", "api: x-py"]);
  });

  test("leaves out a contract that is kept as history", async () => {
    expect(
      await plan({
        ...routesReader(),
        "docs/api.routes": "/a",
        "docs/old/api.routes": "/b",
        "specs/004-search/api.routes": "/c",
      }),
    ).toEqual(["docs/api.routes"]);
  });

  test("leaves out the copy of a contract in a built package, unless it is the only one", async () => {
    const built = { ...routesReader(), "gen/api.routes": "/b", "gen/index.js": "", "gen/index.d.ts": "" };
    expect(await plan({ ...built, "docs/api.routes": "/a" })).toEqual(["docs/api.routes"]);
    expect(await plan(built)).toEqual(["gen/api.routes"]);
  });

  test("gives each package of a monorepo its read, with the packs of the siblings that it uses", async () => {
    expect(await plan(MONOREPO)).toEqual(["apps/api: x-get,x-web", "apps/ui: x-get", "libs/server: x-get,x-web"]);
  });

  test.each<[string, Files, string]>([
    ["an import", { "a.js": 'const w = require("webby/router");' }, ".: x-get,x-web"],
    ["a component file", { "a.astro": '---\nimport w from "webby";\n---' }, ".: x-get,x-web"],
    ["a Deno import", { "a.ts": 'import w from "npm:webby@4";' }, ".: x-get,x-web"],
    ["a Python import", { "a.py": "from py_web.routing import R" }, ".: x-py"],
    ["requirements", { "b/requirements.txt": "py_web[all]>=1", "b/a.py": "" }, "b: x-py"],
    ["pyproject", { "pyproject.toml": '[project]\ndependencies = ["py-web>=1"]', "a.py": "" }, ".: x-py"],
    ["a Gemfile", { "s/Gemfile": 'gem "rubyweb", "~> 7"', "s/a.rb": "" }, "s: x-rb"],
    ["a marker file", { "config/paths.rb": "" }, ".: x-rb"],
    ["a module marker", { "a/package.json": { type: "module" }, "a/a.js": "grab()" }, ".: x-get"],
  ])("finds a project by %s", async (_, files, read) => {
    expect(await plan(files)).toEqual([read]);
  });

  test("is not misled by tests, bundles or similar names", async () => {
    const bundle = `${"(function(){return grab()});var a;".repeat(400)}\n`;
    expect(await plan({ "a.test.ts": "grab()", "lib.js": bundle, "b.ts": 'import "webby-extras"; regrab()' })).toEqual(
      [],
    );
  });

  test("is not misled by a bundle that was not minified", async () => {
    const bundle = `(() => {\n  var __commonJS = (cb, mod) => cb;\n${"  grab();\n".repeat(500)}})();`;
    expect(await plan({ "app.js": bundle })).toEqual([]);
  });

  test("is not misled by a bundle whose lines are short", async () => {
    expect(await plan({ "app.js": "function a(e){return e.b=!0,grab()}\n".repeat(4000) })).toEqual([]);
  });

  test("takes the manifest above a root that has none", async () => {
    expect(await plan({ "package.json": { dependencies: { webby: "1" } }, "server/a.js": "" }, "server")).toEqual([
      ".: x-get,x-web",
    ]);
  });

  test("names a broken manifest and goes on", async () => {
    const workspace = await open(project({ ...PACKS, "a/package.json": "{\n,", "a/a.ts": "grab()" }));
    expect(picked(workspace)).toEqual([".: x-get"]);
    expect(workspace.problems).toMatchObject([{ file: "a/package.json", line: 2 }]);
  });

  test("narrows to a folder, a language or files", async () => {
    const workspace = await open(project({ ...PACKS, ...MONOREPO }));
    const select = (selection: object): string[] => picked(workspace, selectReads(workspace, selection));
    expect(select({ dir: "apps" })).toEqual(["apps/api: x-get,x-web", "apps/ui: x-get"]);
    expect(select({ dir: "apps/api/src" })).toEqual(["apps/api/src: x-get,x-web"]);
    expect(select({ files: ["apps/ui/a.tsx"] })).toEqual(["apps/ui: x-get"]);
    expect(select({ language: "ruby" })).toEqual([]);
    expect(() => select({ packs: ["x-web", "x-py"] })).toThrow("One run reads one language");
    expect(() => select({ packs: ["x-webb"] })).toThrow('Did you mean "x-web"?');
    expect(() => select({ dir: "nowhere" })).toThrow("nowhere: does not exist.");
  });

  test("init leaves out contracts that are empty or included, and names libraries with no pack", async () => {
    const files = { "a.routes": "/a\ninclude b.routes", "b.routes": "/b", "c.routes": "", "test/d.routes": "/d" };
    const app = { "package.json": { dependencies: { sails: "1" } }, "a.js": "" };
    expect(await planInit(await open(project({ ...routesReader(), ...files, ...app })))).toMatchObject({
      picked: [{ read: { file: "a.routes" } }],
      omitted: [
        { file: "b.routes", reason: "is part of a.routes" },
        { file: "c.routes", reason: "declares no boundary" },
      ],
      unmatched: [{ dir: ".", language: "typescript" }],
      unsupported: [{ dir: ".", dependency: "sails" }],
    });
  });
});

describe("discovery", () => {
  test("finds scoped and configured plugins, and says why others cannot be used", async () => {
    const root = project({
      ...plugin("node_modules/@acme/suss-pack-a", { kind: "pack", name: "x-a" }),
      ...plugin("tools/mine", { kind: "contract", name: "openapi" }),
      ...plugin("node_modules/suss-pack-new", { kind: "pack", name: "x-new", apiVersion: 9 }),
      ...plugin("node_modules/suss-pack-bad", { kind: "pack", name: "x-bad", contents: ["("] }),
      ...plugin("node_modules/suss-packer", { kind: "pack", name: "x-not" }),
      "suss.json": { plugins: ["./tools/mine"] },
    });
    const { usable, rejected } = (await open(root)).plugins;
    expect(usable.filter(({ origin }) => origin !== "built-in").map((p) => [p.manifest.name, p.origin])).toEqual([
      ["openapi", "config"],
      ["x-a", "installed"],
    ]);
    expect(rejected.map(({ reason }) => reason)).toEqual([
      expect.stringContaining("Invalid regular expression"),
      "it wants plugin API version 9, and this suss has version 1",
    ]);
  });
});

test("data that follows the word `from` is not taken for an import", async () => {
  const data = `export const text = ['from "${"a/".repeat(50_000)}"'];`;
  expect(await plan({ "package.json": '{"dependencies":{"webby":"1"}}', "data.js": data })).toEqual([".: x-get,x-web"]);
});
