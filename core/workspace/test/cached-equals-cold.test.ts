import { existsSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import type { Read, Workspace } from "@suss/workspace";
import fc from "fast-check";
import { expect, test } from "vitest";
import { open, project, write } from "./project.js";

/** What each file may hold, given a number. Imports lead to files that come and go. */
const SOURCES: Record<string, (n: number) => string> = {
  "app.js": (n) => `import express from "express";
    import orders from "./orders.js";
    import { guard } from "./guard";
    import { mount } from "./mount.js";
    export const app = express();
    mount(app);
    ${n % 2 ? "app.use(guard);" : ""}
    app.use("/v${n % 3}", orders);`,
  "orders.js": (n) => `${"\n".repeat(n % 2)}import { Router } from "express";
    import { status, state } from "./shared.js";
    const router = Router();
    router.get("/orders", (req, res) => res.status(req.query.a ? status() : ${200 + n}).end());
    router.get("/state", (req, res) => res.status(state.code).end());
    export default router;`,
  "shared.js": (n) => `export const state = { code: 200 };\nexport const status = () => ${400 + n};`,
  "guard.js": (n) => `export const guard = (req, res, next) => (req.query.b ? res.status(${410 + n}).end() : next());`,
  "guard/index.js": (n) => `export const guard = (req, res) => res.status(${420 + n}).end();`,
  "mount.js": (n) => `import users from "./users.js";
    import * as carts from "./carts.js";
    export function mount(app) {${"\n".repeat(n % 2)}
      app.get(users.path(), users.show.bind(users));
      app.get("/carts", carts.list, (req, res) => res.status(users.code).end());
    }`,
  "users.js": (n) => `${"\n".repeat(n % 2)}class Users {
      constructor() { this.code = ${n < 6 ? 201 : 202}; this.home = process.env.HOME; }
      show(req, res) { ${"\n".repeat(n % 3)}res.status(${400 + n}).end(); }
      path() { return "/users${n < 4 ? "" : "/all"}"; }
    }
    export default new Users();`,
  "carts.js": (n) => `import { later } from "queue";
    function unused() {${n % 2 ? " " : "\n"}}
    async function audit() { ${"unused();".repeat(n % 3)} }
    export function list(req, res, next) { later(audit()); next(); }`,
  "extra.js": (n) =>
    [
      'import { app } from "./app.js"; app.get("/extra", (req, res) => res.end());',
      'import { state } from "./shared.js"; export function spoil(code) { state.code = code; }',
      'export const load = async () => (await fetch("/v0/orders")).json();',
      "const = ;",
    ][n % 4] ?? "",
};

const file = fc.constantFrom(...Object.keys(SOURCES));
const change = fc.oneof(
  { weight: 4, arbitrary: fc.record({ file, content: fc.nat(7) }) },
  { weight: 1, arbitrary: fc.record({ file }) },
  { weight: 1, arbitrary: fc.record({ file, renamedTo: file }) },
);

async function outputOf(workspace: Workspace, reads?: Read[]): Promise<string> {
  const results = await workspace.read(reads);
  expect(results.map(({ failure }) => failure)).toEqual([undefined]);
  return JSON.stringify(results.map(({ text, problems }) => [text, problems]));
}

test("cached and resident output equal cold output after edits, additions, renames and deletions", async () => {
  const root = project({
    "package.json": { dependencies: { express: "^5" } },
    "keep.js": "",
    ...Object.fromEntries(Object.entries(SOURCES).map(([name, source]) => [name, source(1)])),
  });
  const [resident, cold] = [await open(root), await open(root, { cache: false })];
  const hinted = await open(root, { cache: false });
  const changes = fc.sample(change, { numRuns: Number(process.env.SUSS_CHANGES ?? 40), seed: 5 });
  for (const [step, { file, ...how }] of changes.entries()) {
    const location = path.join(root, file);
    if ("content" in how) write(root, { [file]: SOURCES[file]?.(how.content) ?? "" });
    else if ("renamedTo" in how && existsSync(location)) renameSync(location, path.join(root, how.renamedTo));
    else rmSync(location, { force: true });
    await resident.update("renamedTo" in how ? [file, how.renamedTo] : [file]);
    // It is told of the wrong file half of the time.
    await hinted.update([step % 2 ? file : "app.js"], { isPartial: true });

    // A read that is spelled differently shares nothing with earlier ones, which saves starting a thread for each step.
    await cold.update();
    const expected = await outputOf(
      cold,
      cold.plan().map((read) => ({ ...read, dir: "./".repeat(step + 1) })),
    );
    const history = JSON.stringify(changes.slice(0, step + 1));
    // Now and then a new workspace goes first, and has only the memo on disk to work from.
    if (step % 10 === 9) expect(await outputOf(await open(root)), history).toBe(expected);
    expect(await outputOf(resident), history).toBe(expected);
    expect(await outputOf(hinted), history).toBe(expected);
  }
});

test("an edit to one handler evaluates no other file's units, in a new process or a resident one", async () => {
  const route = (path: string, status: number): string =>
    `import { app } from "./app.js";\napp.get("/${path}", (req, res) => res.status(${status}).end());`;
  const app = 'import express from "express";\nexport const app = express();';
  const root = project({ "app.js": app, "a.js": route("a", 200), "b.js": route("b", 200) });
  const evaluatedIn = async (workspace: Workspace): Promise<string[]> => {
    const units = (await workspace.read()).flatMap(({ evaluated }) => evaluated);
    return ["a.js", "b.js"].filter((file) => units.some((unit) => unit.includes(file)));
  };
  expect(await evaluatedIn(await open(root))).toEqual(["a.js", "b.js"]);
  write(root, { "a.js": route("a", 201) });
  const resident = await open(root);
  expect(await evaluatedIn(resident)).toEqual(["a.js"]);
  write(root, { "b.js": route("b", 202) });
  await resident.update(["b.js"]);
  expect(await evaluatedIn(resident)).toEqual(["b.js"]);

  write(root, { "c.js": route("c", 203), "notes.md": "" });
  await resident.update(["c.js", "notes.md"]);
  expect(await evaluatedIn(resident)).toEqual([]);
  expect(await outputOf(resident)).toContain("/c");
});

test("a partial update reads the file that it names once, and still finds the others", async () => {
  const route = (path: string, status: number): string =>
    `import express from "express";\nexpress().get("/${path}", (req, res) => res.status(${status}).end());`;
  const root = project({ "a.js": route("a", 200), "b.js": route("b", 200) });
  const resident = await open(root, { cache: false });
  await resident.read();
  write(root, { "a.js": route("a", 201) });
  await resident.update(["a.js"], { isPartial: true });
  expect(await resident.read()).toMatchObject([{ isCached: true, text: expect.stringContaining('"value":201') }]);

  write(root, { "a.js": route("a", 202), "b.js": route("b", 203) });
  await resident.update(["a.js"], { isPartial: true });
  expect(await outputOf(resident)).toMatch(/:202.*:203/s);
});

test("where one function registers every route, an edit to a handler evaluates only the routes of its file", async () => {
  const controller = (status: number): string =>
    `class Controller {\n  constructor() {}\n  show(req, res) { res.sendStatus(${status}) }\n}\nmodule.exports = new Controller();`;
  const root = project({
    "app.js": `const express = require("express");
      function start() {
        const app = express();
        for (const name of ["a", "b"]) app.get("/" + name, require("./" + name).show);
      }
      start();`,
    "a.js": controller(200),
    "b.js": controller(200),
  });
  const resident = await open(root, { cache: false });
  await resident.read();
  write(root, { "b.js": `\n${controller(404)}` });
  await resident.update(["b.js"]);
  const units = (await resident.read()).flatMap(({ evaluated }) => evaluated);
  expect(units.map((unit) => /GET \S+/.exec(unit)?.[0])).toEqual(["GET /b"]);
  expect(await outputOf(resident)).toContain("404");
});

test("a variable stays optional when the handler that tests it comes from the memo", async () => {
  const route = (path: string, body: string): string =>
    `import { app } from "./app.js";\nimport { key } from "./settings.js";\napp.get("/${path}", (req, res) => ${body});`;
  const root = project({
    "app.js": 'import express from "express";\nexport const app = express();',
    "settings.js": "export const key = process.env.KEY;",
    "a.js": route("a", 'res.send(key ?? "none")'),
    "b.js": route("b", "res.send(key)"),
  });
  const resident = await open(root, { cache: false });
  const readsOfKey = async (): Promise<unknown[]> =>
    (await resident.extract())
      .filter(({ kind }) => kind === "module-init")
      .flatMap(({ transitions }) => transitions[0].effects.map(({ interaction }) => interaction));
  const optional = [{ class: "config-read", name: "KEY", defaulted: true, default: "none" }];
  expect(await readsOfKey()).toEqual(optional);
  write(root, { "b.js": route("b", "res.json(key)") });
  await resident.update(["b.js"]);
  expect(await readsOfKey()).toEqual(optional);
  write(root, { "a.js": route("a", "res.end()") });
  await resident.update(["a.js"]);
  expect(await readsOfKey()).toEqual([{ class: "config-read", name: "KEY", defaulted: false }]);
});

test("a file that appears where code looked for one is read", async () => {
  const root = project({
    "requirements.txt": "fastapi",
    "shop/__init__.py": "",
    "main.py": `from fastapi import FastAPI, Response\nimport shop\napp = FastAPI()\n@app.get("/")\ndef show():\n    from shop import codes\n    return Response(status_code=codes.FINE)\n`,
  });
  const resident = await open(root, { cache: false });
  expect(await outputOf(resident)).not.toContain("202");
  write(root, { "shop/codes.py": "FINE = 202\n" });
  await resident.update(["shop/codes.py"]);
  expect(await outputOf(resident)).toContain("202");
});

test("a Ruby edit that changes what a constant means is not answered from the memo", async () => {
  const root = project({
    Gemfile: 'gem "rails"',
    "config/routes.rb": 'Rails.application.routes.draw { get "/a", to: "things#show" }',
    "app/controllers/things_controller.rb":
      "class ThingsController < ActionController::API\n  def show = head(Codes.fine)\nend",
    "lib/one.rb": "",
  });
  const resident = await open(root, { cache: false });
  await resident.read();
  write(root, { "lib/one.rb": "module Codes\n  def self.fine = 202\nend" });
  await resident.update(["lib/one.rb"]);
  expect(await outputOf(resident)).toContain("202");
});

test("the queries that a file runs as it loads are read alike whichever unit loaded it", async () => {
  const route = (comment: string): string => `import { app } from "./app.js";
    import { limit } from "./seed.js";
    function room(count) { if (count > limit) throw new Error("full"); return limit; }
    app.get("/room", (req, res) => res.json({ room: room(Math.random()) })); // ${comment}`;
  const seed = (comment: string): string => `import { pool } from "./db.js";
    export const limit = 5;
    async function seed() { await pool.query("SELECT id FROM settings"); }
    seed(); // ${comment}`;
  const root = project({
    "package.json": { dependencies: { express: "4", pg: "8" } },
    "app.js": 'import express from "express";\nexport const app = express();',
    "db.js": 'import { Pool } from "pg";\nexport const pool = new Pool();',
    "seed.js": seed(""),
    "room.js": route(""),
  });
  const resident = await open(root, { cache: false });
  const summaries = await resident.extract();
  expect(summaries.filter((each) => JSON.stringify(each).includes("settings")).map(({ kind }) => kind)).toEqual([
    "module-init",
  ]);
  for (const edit of [{ "seed.js": seed("edited") }, { "room.js": route("edited") }]) {
    write(root, edit);
    await resident.update(Object.keys(edit));
    expect(await outputOf(resident)).toBe(await outputOf(await open(root, { cache: false })));
  }
});
