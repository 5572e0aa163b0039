import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { SHOP } from "./shop.js";
import { BIN, plugin, project, suss, write } from "./suss.js";

/** What `npm install` would link, without a registry. */
function install(folder: string): void {
  const { devDependencies } = JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8"));
  const core = { "@oclif/core": `file:${path.resolve(BIN, "../../node_modules/@oclif/core")}` };
  for (const [name, link] of Object.entries<string>({ ...devDependencies, ...core })) {
    mkdirSync(path.join(folder, "node_modules", path.dirname(name)), { recursive: true });
    symlinkSync(path.resolve(folder, link.slice("file:".length)), path.join(folder, "node_modules", name), "junction");
  }
}

describe("suss new", () => {
  test("writes packages whose tests pass", async () => {
    const root = project();
    const packs = ["provider", "client", "effect"].flatMap((kind) =>
      ["typescript", "python", "ruby"].map((lang) => ["pack", "my-lib", "--kind", kind, "--lang", lang]),
    );
    const tests: string[] = [];
    for (const [index, args] of [...packs, ["contract", "my-lib"], ["command", "my-lib"]].entries()) {
      const { stdout } = await suss(root, "new", ...args, "--dir", `p${index}`);
      install(path.join(root, `p${index}`));
      tests.push(path.join(root, `p${index}`, /\S+\.test\.js/.exec(stdout)?.[0] ?? ""));
    }
    // One process for all of them, so that each parser loads once.
    write(root, { "all.mjs": tests.map((file) => `import "${pathToFileURL(file)}";`).join("\n") });
    const run = (): string => {
      try {
        return execFileSync(process.execPath, ["--test-reporter=tap", "all.mjs"], { cwd: root, encoding: "utf8" });
      } catch (error) {
        return String(Object(error).stdout);
      }
    };
    expect(run()).toContain("# pass 12\n# fail 0");
  });

  test("writes a pack that suss finds and uses", async () => {
    const root = project({
      "suss.json": { plugins: ["./suss-pack-webby"] },
      "app.js": 'import { createApp } from "webby";\ncreateApp().get("/a", (q, s) => s.status(202).json({}));',
    });
    await suss(root, "new", "pack", "webby");
    const { packs } = (await suss(root, "packs", "--json")).json;
    expect(packs).toContainEqual(
      expect.objectContaining({ name: "webby", origin: "config", on: true, reason: "used in app.js" }),
    );
    expect((await suss(root, "inspect")).stdout).toMatch(/GET \/a {2}\(webby handler.*\n.*-> 202/);
  });

  test("refuses a bad name, and a folder that holds something", async () => {
    const root = project({ "suss-pack-a/mine.txt": "" });
    expect(await suss(root, "new", "pack", "../a")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("cannot be a name"),
    });
    expect(await suss(root, "new", "pack", "a")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("already exists"),
    });
  });
});

describe("an outside pack", () => {
  const manifest = { kind: "pack", name: "odd", language: "typescript", dependencies: ["odd"] };

  test("is listed with its reason, and is not imported while it is off", async () => {
    const root = project({
      ...SHOP,
      ...plugin("node_modules/suss-pack-odd", manifest),
      ...plugin("node_modules/suss-pack-future", { ...manifest, name: "future", apiVersion: 2 }),
    });
    const { stdout } = await suss(root, "packs");
    expect(stdout).toMatch(/On:[\s\S]*express +typescript +depends on express[\s\S]*Off:/);
    expect(stdout).toMatch(/odd +typescript +nothing depends on or imports odd \[installed: suss-pack-odd 1\.0\.0\]/);
    expect(stdout).toContain("suss-pack-future: it wants plugin API version 2, and this suss has version 1");
    expect((await suss(root, "check", "--json")).json.run).toEqual([]);
  });

  test.each([
    ['throw new Error("boom");', 'The plugin "odd" cannot be loaded: boom'],
    [
      'export default { name: "odd", language: "typescript", rows: [{ type: "route", on: "a", pth: "0" }] };',
      'rows[0].pth: is not a known key. Did you mean "path"?',
    ],
  ])("that is broken is named", async (module, message) => {
    const root = project({ "a.js": 'import "odd";', ...plugin("node_modules/suss-pack-odd", manifest, module) });
    expect(await suss(root, "extract")).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  });
});

test("a misspelt command gets a suggestion", async () => {
  expect((await suss(project(), "chekc", "a.json")).stderr).toContain('Did you mean "check"?');
});
