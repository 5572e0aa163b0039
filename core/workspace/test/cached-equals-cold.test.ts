import { existsSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import type { Workspace } from "@suss/workspace";
import fc from "fast-check";
import { expect, test } from "vitest";
import { open, project, write } from "./project.js";

/** What each file may hold, given a number. Imports lead to files that come and go. */
const SOURCES: Record<string, (n: number) => string> = {
  "app.js": (n) => `import express from "express";
    import orders from "./orders.js";
    import { guard } from "./guard";
    export const app = express();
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

async function outputOf(workspace: Workspace): Promise<string> {
  const results = await workspace.read();
  expect(results.map(({ failure }) => failure)).toEqual([undefined]);
  return JSON.stringify(results.map(({ text, problems, matches }) => [text, problems, matches]));
}

test("cached and resident output equal cold output after edits, additions, renames and deletions", async () => {
  const root = project({
    "package.json": { dependencies: { express: "^5" } },
    "keep.js": "",
    ...Object.fromEntries(Object.entries(SOURCES).map(([name, source]) => [name, source(1)])),
  });
  const resident = await open(root, { cache: false });
  const changes = fc.sample(change, { numRuns: Number(process.env.SUSS_CHANGES ?? 8), seed: 5 });
  for (const [step, { file, ...how }] of changes.entries()) {
    const location = path.join(root, file);
    if ("content" in how) write(root, { [file]: SOURCES[file]?.(how.content) ?? "" });
    else if ("renamedTo" in how && existsSync(location)) renameSync(location, path.join(root, how.renamedTo));
    else rmSync(location, { force: true });
    await resident.update("renamedTo" in how ? [file, how.renamedTo] : [file]);

    const [cached, cold] = [await open(root), await open(root, { cache: false })];
    const [expected, ...others] = await Promise.all([cold, cached, resident].map(outputOf));
    await Promise.all([cached.close(), cold.close()]);
    expect(others, JSON.stringify(changes.slice(0, step + 1))).toEqual([expected, expected]);
  }
});
