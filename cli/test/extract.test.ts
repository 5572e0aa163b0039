import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { API, extracted, SHOP, WEB } from "./shop.js";
import { plugin, project, routesReader, suss, write } from "./suss.js";

const shop = extracted(SHOP);
const ids = (summaries: { identity: { id: string } }[]): string[] => summaries.map(({ identity }) => identity.id);

describe("extract", () => {
  test("writes one summary on each line, with no absolute path", async () => {
    const { stdout, json, stderr } = await suss(shop, "extract", "--explain", "--timing");
    expect(stdout.split("\n")).toHaveLength(json.length + 3);
    expect(stdout).not.toContain(shop);
    expect(ids(json)).toContain("shop::api.js::getOrder");
    expect(stderr).toMatch(/2 source files[\s\S]*express[\s\S]*Timing/);
  });

  test("takes packs, a tsconfig and files", async () => {
    const root = project({
      "src/a.js": WEB,
      "src/b.js": WEB,
      "c.js": WEB,
      "tsconfig.json": { include: ["src"], exclude: ["src/b.js"] },
    });
    const { json } = await suss(root, "extract", "-f", "fetch", "-p", "tsconfig.json", "src/a.js", "src/b.js", "c.js");
    expect(ids(json)).toEqual(["src/a.js::loadTotal", "src/a.js::order"]);
  });

  test("reads one package of a monorepo, with paths that start at that package", async () => {
    const root = project({
      "package.json": { workspaces: ["apps/*", "libs/*"] },
      "apps/api/package.json": { name: "api", dependencies: { express: "^5", routes: "*" } },
      "apps/api/app.js":
        'import express from "express";\nimport { ping } from "routes";\nexpress().get("/ping", ping);',
      "libs/routes/package.json": { name: "routes", main: "index.js" },
      "libs/routes/index.js": "export function ping(req, res) { res.status(202).end(); }",
    });
    const { stdout } = await suss(path.join(root, "apps/api"), "inspect");
    expect(stdout).toContain("-> 202");
    expect(stdout).not.toMatch(/^(apps|libs)\//m);
  });

  test("names the files that it cannot read, reads the rest, and leaves a note until they are fixed", async () => {
    const bundle = "(function(){return fetch('/x')});var a;".repeat(300);
    const root = project({
      ...SHOP,
      "bad.js": 'import "express";\nconst = ;',
      "blob.js": new Uint8Array(64),
      "lib.js": bundle,
      "spaced.js": "(function () { return fetch('/x') }); var a; ".repeat(300),
    });
    const { code, stderr } = await suss(root, "extract", "-o", "out/all.json");
    expect(code).toBe(0);
    expect(stderr).toMatch(/Warning: bad\.js:2: /);
    expect(stderr).toContain("blob.js: is not text");
    expect(stderr).toContain("lib.js: is minified or bundled");
    expect(stderr).toContain("spaced.js: is minified or bundled");
    const note = path.join(root, "out/all.incomplete.json");
    expect(JSON.parse(readFileSync(note, "utf8"))).toEqual({ filesWithUnreadableExports: ["bad.js"] });
    write(root, { "bad.js": "" });
    await suss(root, "extract", "-o", "out/all.json");
    expect(existsSync(note)).toBe(false);
  });

  test("names a submodule that is not checked out", async () => {
    const modules = ["vendored", "web", "gone"].map((name) => `[submodule "${name}"]\r\n\tpath = ${name}\r\n`);
    const root = project({ ...SHOP, ".gitmodules": modules.join(""), "web/README.md": "" });
    mkdirSync(path.join(root, "vendored"));
    const { code, stderr } = await suss(root, "extract", "-o", "out/all.json");
    expect(code).toBe(0);
    expect(stderr).toContain("Warning: vendored: is a submodule that is not checked out");
    const note = readFileSync(path.join(root, "out/all.incomplete.json"), "utf8");
    expect(JSON.parse(note)).toEqual({ submodulesNotCheckedOut: ["vendored"] });
  });

  test("says that scripts in a language with no adapter are not read", async () => {
    const root = project({ ...SHOP, "web/a.coffee": "", "web/b.coffee": "", "test/c.coffee": "" });
    const { code, stderr } = await suss(root, "extract", "-o", "out/all.json");
    expect(code).toBe(0);
    expect(stderr).toContain("Warning: web/a.coffee: is CoffeeScript, which is not read (2 such files)");
  });

  test("says that a server in a language with no adapter is not read, and nothing of a small tool", async () => {
    const server = Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`api/a${at}.go`, ""]));
    const { stderr } = await suss(project({ ...SHOP, ...server, "tool/main.rs": "" }), "extract", "-o", "out/all.json");
    expect(stderr).toContain("Warning: api/a0.go: is Go, which is not read (20 such files)");
    expect(stderr).not.toContain("Rust");
  });

  test("fails and explains when it finds nothing, unless that is allowed", async () => {
    const root = project({ "a.js": "export const a = 1;" });
    const { code, stderr } = await suss(root, "extract", "-f", "express");
    expect([code, stderr]).toEqual([1, expect.stringContaining("no-output express")]);
    expect((await suss(root, "extract", "-f", "express", "--allow-empty")).code).toBe(0);
    expect((await suss(root, "extract")).stderr).toContain("No pack matches");
    expect((await suss(root, "extract", "-f", "expres")).stderr).toContain('Did you mean "express"?');
  });

  test("--gaps fails on a gap, or leaves it out", async () => {
    const root = project({
      "a.js": `import guard from "unknown";\n${API.replace("app.get", "app.use(guard());\napp.get")}`,
    });
    expect((await suss(root, "extract", "--gaps", "strict")).code).toBe(1);
    const { json } = await suss(root, "extract", "--gaps", "silent");
    expect(json.flatMap(({ gaps }: { gaps: unknown[] }) => gaps)).toEqual([]);
  });
});

describe("--out-dir", () => {
  test("replaces its own files only, and notes a failed read for check", async () => {
    const read = ["a.routes", "gone.routes"].map((file) => ({ kind: "contract", from: "routes", file }));
    const root = project({
      ...routesReader(),
      "suss.json": { read },
      "a.routes": "/a",
      "o/7-extract.json": [],
      "o/mine.json": [],
    });
    expect((await suss(root, "extract", "--out-dir", "o")).code).toBe(1);
    expect(readdirSync(path.join(root, "o"))).toEqual(["0-contract.json", "1-contract.incomplete.json", "mine.json"]);
    const check = (...args: string[]) => suss(root, "check", "--dir", "o", "--allow-empty", ...args);
    expect(await check()).toMatchObject({ code: 0, stdout: expect.stringMatching(/readFailed\n.*gone\.routes/) });
    expect((await check("--fail-on", "warning")).code).toBe(1);
  });

  test("shards join into the report of one run, and a missing one is a failed read", async () => {
    const root = project({
      "api/package.json": { name: "api" },
      "api/a.js": API,
      "web/package.json": { name: "web" },
      "web/a.js": WEB,
    });
    const whole = await suss(root, "check", "--json");
    const [outside, joined] = [project(), project()];
    for (const index of [1, 2, 3]) {
      const { code } = await suss(root, "extract", "--out-dir", `${outside}/${index}`, "--shard", `${index}/3`);
      expect(code).toBe(0);
    }
    for (const index of [1, 3]) cpSync(`${outside}/${index}`, joined, { recursive: true });
    expect((await suss(root, "check", "--dir", joined)).stdout).toContain("Shard 2/3 is missing");
    cpSync(`${outside}/2`, joined, { recursive: true });
    expect((await suss(root, "check", "--dir", joined, "--json")).json).toEqual(whole.json);
    expect(whole.json.findings).toHaveLength(1);
    expect((await suss(root, "extract", "--out-dir", "o", "--shard", "4/3")).stderr).toContain("expected I/N");
  });
});

describe("contract", () => {
  test("reads one source, and fails on an empty or missing one", async () => {
    const root = project({ ...routesReader(), "a.routes": "/a", "none.routes": "" });
    const contract = (...args: string[]) => suss(root, "contract", "--from", "routes", ...args);
    expect(ids((await contract("a.routes")).json)).toEqual(["a.routes::/a"]);
    expect(await contract("none.routes")).toMatchObject({ code: 1, stdout: "" });
    expect(await contract("none.routes", "--allow-empty")).toMatchObject({ code: 0, stdout: "[]\n" });
    expect(await contract("gone")).toMatchObject({ code: 1, stderr: expect.stringContaining("gone: cannot be read") });
    expect((await suss(root, "contract", "--from", "opnapi", "a")).stderr).toContain('Did you mean "openapi"?');
  });
});

describe("inspect", () => {
  test("prints each unit's branches by file", async () => {
    const { stdout } = await suss(shop, "inspect", "sums/0-extract.json");
    expect(stdout).toContain("├─ loadTotal → GET /orders/{id}  (fetch client | line 1)");
    expect(stdout.slice(0, stdout.indexOf("\nweb.js"))).toMatchInlineSnapshot(`
      "api.js
      ├─ GET /orders/{id}  (express handler | line 3)
      │      if  req.params.id === "0"
      │        -> 404 { error }
      │      else
      │        -> 200 { total }
      │
      ├─ POST /orders  (express handler | line 7)
      │      -> 201 { id }
      │
      └─ GET /health  (express handler | line 10)
             -> 200 { ok }
      "
    `);
  });

  test("--types writes out the fields", async () => {
    expect((await suss(shop, "inspect", "--types")).stdout).toContain('-> 404 { error: "none" }');
  });

  test("fails on a file that is not summaries, and when no pack matches", async () => {
    expect(await suss(shop, "inspect", "package.json")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("package.json: is not a summary file"),
    });
    expect((await suss(project({ "a.rb": "" }), "inspect")).code).toBe(1);
  });
});

describe("init", () => {
  test("prints the packs, why, and the commands, and writes nothing", async () => {
    const root = project(SHOP);
    const { stdout } = await suss(root, "init");
    expect(stdout).toMatch(/express +depends on express/);
    expect(stdout).toMatch(/fetch +used in web\.js/);
    expect(stdout).toMatch(/suss extract --lang typescript .*-f express/);
    expect(existsSync(path.join(root, "suss.json"))).toBe(false);
  });

  test("--overwrite keeps the comments of a config", async () => {
    const root = project({ ...SHOP, "suss.json": '{\n  // Ours.\n  "hosts": ["a.example"],\n  "read": [],\n}\n' });
    await suss(root, "init", "--write", "--overwrite");
    expect(readFileSync(path.join(root, "suss.json"), "utf8")).toMatch(/\/\/ Ours\.\n {2}"hosts".*"express"/s);
  });

  test("--write keeps an existing config, and --overwrite replaces only its reads", async () => {
    const root = project({ ...SHOP, "suss.json": { hosts: ["a.example"], read: [] } });
    const config = (): unknown => JSON.parse(readFileSync(path.join(root, "suss.json"), "utf8"));
    expect((await suss(root, "init", "--write")).stdout).toContain("Kept the existing suss.json");
    expect(config()).toEqual({ hosts: ["a.example"], read: [] });
    await suss(root, "init", "--write", "--overwrite");
    expect(config()).toMatchObject({
      version: 1,
      hosts: ["a.example"],
      read: [{ packs: expect.arrayContaining(["express"]) }],
    });
  });
});

describe("a pack's options", () => {
  const picky = plugin(
    "node_modules/suss-pack-picky",
    { kind: "pack", name: "picky", language: "typescript" },
    `import { z } from ${JSON.stringify(pathToFileURL(createRequire(import.meta.url).resolve("zod")))};
    export default { name: "picky", language: "typescript", rows: [], options: z.strictObject({ root: z.string() }) };`,
  );

  test("drop the pack when they are missing, and stop the read when they are wrong", async () => {
    const root = project({ ...picky, "web.js": WEB, "bad.json": { root: ".", rot: 1 } });
    const extract = (...args: string[]) => suss(root, "extract", "-f", "fetch", "-o", "o/a.json", ...args);
    expect(await extract("-f", "picky")).toMatchObject({ code: 0, stderr: expect.stringContaining("no-config picky") });
    expect((await suss(root, "check", "--dir", "o")).stdout).toContain("packNeedsConfig");
    expect((await extract("-f", "picky", "--fail-on-pack-error")).code).toBe(1);
    expect(await extract("-f", "picky=bad.json")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("rot: is not a known key"),
    });
  });

  test("get a warning when the pack declares none", async () => {
    const root = project({ "web.js": WEB });
    const extract = (pack: string) => suss(root, "extract", "-f", pack, "-o", "o/a.json", "--fail-on-pack-error");
    expect(await extract('fetch={"base":"/api"}')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('the pack "fetch": declares no options, so these may have no effect: base'),
    });
    expect(readdirSync(path.join(root, "o"))).toEqual(["a.json"]);
    expect((await extract("fetch")).stderr).not.toContain("Warning");
  });
});
