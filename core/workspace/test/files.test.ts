import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import path from "node:path";
import { callsOf, routesOf } from "@suss/testing";
import { describe, expect, test } from "vitest";
import { type Files, open, project } from "./project.js";

const empty = (...names: string[]): Record<string, string> => Object.fromEntries(names.map((name) => [name, ""]));

describe("the files of a project", () => {
  test("follow nested ignore files, negations included", async () => {
    const root = project({
      ".gitignore": "\uFEFF*.gen.ts\r\n/secret/\r\n",
      "api/.gitignore": "!kept.gen.ts\nlocal.ts\n",
      ...empty("a.gen.ts", "secret/a.ts", "api/secret/b.ts", "api/kept.gen.ts", "api/local.ts", "local.ts"),
    });
    expect((await open(root)).files).toEqual([
      ".gitignore",
      "api/.gitignore",
      "api/kept.gen.ts",
      "api/secret/b.ts",
      "local.ts",
    ]);
  });

  test("include a folder that a nearer ignore file takes back, and a Python package that a general line matches", async () => {
    const root = project({
      ".gitignore": "lib/\nlogs/\n*.gen.ts\n",
      "ui/.gitignore": "!lib\n",
      ...empty("lib/a.ts", "ui/[id]/lib/hooks/a.ts", "ui/[id]/lib/a.gen.ts"),
      ...empty("api/__init__.py", "api/logs/__init__.py", "api/logs/routes.py", "logs/a.py"),
    });
    expect((await open(root)).files.filter((file) => !file.endsWith(".gitignore"))).toEqual([
      "api/__init__.py",
      "api/logs/__init__.py",
      "api/logs/routes.py",
      "ui/[id]/lib/hooks/a.ts",
    ]);
  });

  test.each([
    ["2", "sha1"],
    ["4", "sha1"],
    ["4", "sha256"],
  ])("include those that git tracks, in an index of version %s with %s", async (version, format) => {
    const tracked = ["web/auth.ts", "web/lib/é/api.ts", `web/lib/${"long".repeat(40)}.ts`, "web/lib/more.ts"];
    const root = project({
      ".gitignore": "lib/\nauth*\n",
      ...empty(...tracked, "web/auth.local.ts", "web/lib/built.js", "web/lib/é/built.js", "lib/a.js"),
    });
    const git = (...args: string[]) => execFileSync("git", args, { cwd: root });
    git("init", "--quiet", `--object-format=${format}`);
    git("add", "--force", ...tracked.slice(1));
    git("add", "--force", "--intent-to-add", "web/auth.ts");
    git("update-index", `--index-version=${version}`);
    expect((await open(root)).files).toEqual([".gitignore", ...tracked.toSorted()]);
    expect((await open(path.join(root, "web"))).files).toHaveLength(tracked.length);
  });

  test("obey the ignore files when the index is damaged", async () => {
    const root = project({ ".git/index": "DIRC\0\0\0\x02\x7f\0\0\0", ".gitignore": "a.ts", ...empty("a.ts", "b.ts") });
    expect((await open(root)).files).toEqual([".gitignore", "b.ts"]);
  });

  test("leave out packages, environments and output, but not routes with those names", async () => {
    const root = project(
      empty(
        ...[
          "public/_next/static/a.js",
          "node_modules/x/a.js",
          "dist/a.js",
          "env/pyvenv.cfg",
          "env/lib/a.py",
          "public/vendor/a.js",
          "a.min.js",
        ],
        ...["libs/a-1.dist-info/A", "libs/b-1.dist-info/A", "libs/c-1.dist-info/A", "libs/a/a.py"],
        ...["api/gems/rack-3.0.0/lib/rack.rb", "api/specifications/rack-3.0.0.gemspec"],
        ...["sums/0-extract.json", "sums/1-contract.incomplete.json"],
        ...["app/api/build/route.ts", "app/vendor/é b.rb"],
      ),
    );
    expect((await open(root)).files).toEqual(["app/api/build/route.ts", "app/vendor/é b.rb"]);
  });

  test("keep a project in whose own folder an environment was made", async () => {
    const own = ["api/main.py", "api/pyproject.toml", "api/pyvenv.cfg"];
    const root = project(empty(...own, "api/lib/python3.12/site-packages/a.py"));
    expect((await open(root)).files).toEqual(own);
  });

  test("survive link loops and dead links, and follow a link out of the tree once", async () => {
    const outside = project(empty("shared.ts"));
    const root = project(empty("src/a.ts"));
    const links = { "src/up": root, "src/self": "self", "src/dead": "nowhere", "src/b.ts": "a.ts", lib: outside };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, path.join(root, name));
    symlinkSync(outside, path.join(outside, "again"));
    expect((await open(root)).files).toEqual(["lib/shared.ts", "src/a.ts", "src/b.ts"]);
  });

  test("obey the repository's rules from a sub-folder, unless they ignore the folder itself", async () => {
    const root = project({
      ...empty(".git/HEAD", "app/a.ts", "app/a.log", "generated/b.ts"),
      ".gitignore": "*.log\ngenerated/\n",
    });
    expect((await open(path.join(root, "app"))).files).toEqual(["a.ts"]);
    expect((await open(path.join(root, "generated"))).files).toEqual(["b.ts"]);
  });

  test("leave out what the config excludes", async () => {
    const root = project({ "suss.json": { exclude: ["legacy/", "**/*.old.ts"] }, ...empty("legacy/a.ts", "b.old.ts") });
    expect((await open(root)).files).toEqual(["suss.json"]);
  });

  test("a root that is no folder is refused", async () => {
    await expect(open(path.join(project(), "missing"))).rejects.toThrow("missing: is not a folder.");
  });
});

describe("a copy of a library", () => {
  const app = (from: string): string => `const express = require("express");
    const jwt = require("${from}/jsonwebtoken");
    const { guard } = require("${from}/guard");
    express().get("/a", guard, (req, res) => {
      try { jwt.verify(req.query.token, "key"); } catch { return res.sendStatus(401); }
      res.json({});
    });`;
  const own = (folder: string): Files => ({
    [`${folder}/jsonwebtoken/index.js`]: "exports.verify = () => { fetch('/keys'); };",
    [`${folder}/guard/index.js`]: "exports.guard = (req, res, next) => (req.user ? next() : res.sendStatus(403));",
  });

  test("is taken for the library, and is named as skipped", async () => {
    const root = project({ "app.js": app("./libs"), ...own("libs"), "libs/jsonwebtoken/LICENSE": "MIT" });
    const workspace = await open(root);
    const summaries = await workspace.extract();
    expect(routesOf(summaries)).toEqual({ "GET /a": [200, 401, 403] });
    expect(callsOf(summaries)).toEqual([]);
    expect(workspace.problems).toMatchObject([
      { file: "libs", message: expect.stringMatching(/skipped: jsonwebtoken$/) },
    ]);
  });

  test("may have a manifest, when it is served with its changelog", async () => {
    const released = ["LICENSE", "CHANGELOG.md", "package.json"].map((name) => [`public/jsonwebtoken/${name}`, "{}"]);
    const root = project({ "app.js": app("./public"), ...own("public"), ...Object.fromEntries(released) });
    expect(callsOf(await (await open(root)).extract())).toEqual([]);
  });

  test.each([
    ["a package of the project", { "libs/guard/LICENSE": "MIT", "libs/guard/package.json": { name: "guard" } }, "libs"],
    ["a folder that is on no shelf of libraries", { "src/guard/LICENSE.md": "MIT" }, "src"],
    ["the project's paid edition", { "lib/ee/LICENSE": "Commercial" }, "lib/ee"],
  ])("is not %s with a licence of its own", async (_, files, folder) => {
    const root = project({ "app.js": app(`./${folder}`), ...own(folder), ...files });
    expect(routesOf(await (await open(root)).extract())).toEqual({ "GET /a": [200, 401, 403] });
  });
});
