import { cpSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { type ReadEvent, type Workspace, type WorkspaceOptions, watchWorkspace } from "@suss/workspace";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { open, plugin, project, routesReader, write } from "./project.js";

const FILES = { ...routesReader(), "a.routes": "/a\ninclude more.txt", "more.txt": "/b" };
const names = async (workspace: Workspace): Promise<string[]> =>
  (await workspace.extract()).map(({ identity }) => identity.name);

/** What a new process would read, and whether it had to run anything. */
async function readAfresh(root: string, options: WorkspaceOptions = {}): Promise<[string[], "ran" | "cached"]> {
  const events: ReadEvent["type"][] = [];
  const found = await names(await open(root, { ...options, onProgress: ({ type }) => events.push(type) }));
  return [found, events.includes("started") ? "ran" : "cached"];
}

describe("the cache", () => {
  test("holds until something that the read opened changes, and keeps earlier results", async () => {
    const root = project(FILES);
    expect(await readAfresh(root)).toEqual([["/a", "/b"], "ran"]);
    write(root, { "unrelated.txt": "" });
    expect(await readAfresh(root)).toEqual([["/a", "/b"], "cached"]);
    write(root, { "more.txt": "/c" });
    expect(await readAfresh(root)).toEqual([["/a", "/c"], "ran"]);
    write(root, { "more.txt": "/b" });
    expect(await readAfresh(root)).toEqual([["/a", "/b"], "cached"]);
    write(root, routesReader('if (line === "/b") continue;'));
    expect(await readAfresh(root)).toEqual([["/a"], "ran"]);
  });

  test("keeps nothing that rests on two versions of a file", async () => {
    const app = (status) =>
      `import express from "express"; express().get("/x", (req, res) => res.sendStatus(${status}));`;
    const root = project({ "package.json": { dependencies: { express: "5" } }, "app.js": app(201), "other.js": "" });
    const statuses = async (workspace) =>
      (await workspace.extract()).flatMap(({ transitions }) =>
        transitions.map(({ output }) => output.statusCode.value),
      );
    expect(await statuses(await open(root))).toEqual([201]);
    write(root, { "other.js": "export {};" });
    await statuses(
      await open(root, { onProgress: ({ type }) => type === "started" && write(root, { "app.js": app(202) }) }),
    );

    expect(await statuses(await open(root))).toEqual([202]);
  });

  test("does not answer a resident workspace's first read, which gives the same result", async () => {
    const app = 'import express from "express"; express().get("/x", (req, res) => res.end());';
    const root = project({ "package.json": { dependencies: { express: "5" } }, "app.js": app });
    const [cold] = await (await open(root)).read();
    const resident = await open(root, { resident: true });
    const [[first], [second]] = [await resident.read(), await resident.read()];
    expect([first.isCached, second.isCached]).toEqual([false, true]);
    expect(first.text).toBe(cold.text);
  });

  test("takes no attribute called summary for a link to one", async () => {
    const table = `import React from "react"; export const Totals = () => <table id="t" summary="All sums" />;`;
    const workspace = await open(project({ "package.json": { dependencies: { react: "19" } }, "Totals.tsx": table }));
    const [result] = await workspace.read([{ kind: "extract", language: "typescript", packs: ["react"] }]);
    expect(JSON.stringify(result.summaries())).toContain("All sums");
  });

  test("serves a fresh checkout elsewhere, and takes damage as a miss", async () => {
    const [first, second, cacheDir] = [project(FILES), project(), project()];
    await readAfresh(first, { cacheDir });
    cpSync(first, second, { recursive: true });
    expect(await readAfresh(second, { cacheDir })).toEqual([["/a", "/b"], "cached"]);
    expect(readdirSync(second)).not.toContain(".suss");
    for (const entry of readdirSync(cacheDir, { recursive: true, encoding: "utf8" })) {
      if (statSync(path.join(cacheDir, entry)).isFile()) writeFileSync(path.join(cacheDir, entry), "[]");
    }
    expect(await readAfresh(second, { cacheDir })).toEqual([["/a", "/b"], "ran"]);
  });

  test("is not written when it is off, and fails no run when it cannot be written", async () => {
    const root = project(FILES);
    await readAfresh(root, { cache: false });
    expect(readdirSync(root)).not.toContain(".suss");
    expect(await readAfresh(root, { cacheDir: "more.txt" })).toEqual([["/a", "/b"], "ran"]);
  });
});

describe("a read that does not finish", () => {
  const faulty = routesReader(`
    if (line === "hang") for (;;);
    if (line === "grow") for (const kept = []; ; ) kept.push(new Array(1e6).fill(0.5));
    if (line === "exit") process.exit(0);
    if (line === "throw") throw new Error("bad line");`);

  test.each([
    ["hang", { readTimeout: 0.005 }, "was stopped after 300ms"],
    ["grow", { readMemory: 64 }, "ran out of memory at 64 MB"],
    ["exit", {}, "ended before it gave a result"],
    ["throw", {}, "bad line"],
  ])("%s is reported", async (line, limits, reason) => {
    const { run } = await (await open(project({ ...faulty, "a.routes": line }), limits)).check();
    expect(run.map(({ kind }) => kind)).toEqual(["readFailed", "nothingPaired"]);
    expect(run[0]?.description).toContain(`\`suss contract --from routes a.routes\` did not finish: ${reason}`);
  });

  test("does not stop the next read, and a plugin with no use is never imported", async () => {
    const unused = plugin("node_modules/suss-contract-unused", { kind: "contract", name: "unused", files: ["*.no"] });
    const root = project({ ...faulty, ...unused, "a.routes": "exit", "b.routes": "/b" });
    expect(await names(await open(root, { jobs: 1 }))).toEqual(["/b"]);
  });
});

describe("a resident workspace", () => {
  test("takes in edits, additions, deletions and a new config", async () => {
    const root = project(FILES);
    const workspace = await open(root, { cache: false });
    await workspace.extract();
    write(root, { "more.txt": "/c", "new/d.routes": "/d" });
    await workspace.update(["more.txt", "new/d.routes"]);
    expect(await names(workspace)).toEqual(["/a", "/c", "/d"]);
    rmSync(path.join(root, "a.routes"));
    await workspace.update([path.join(root, "a.routes")]);
    expect(await names(workspace)).toEqual(["/d"]);
    write(root, { "suss.json": { read: [{ kind: "contract", from: "routes", file: "more.txt" }] } });
    await workspace.update();
    expect(await names(workspace)).toEqual(["/c"]);
  });

  test("can be watched, new folders included, and outlives a broken config", async () => {
    const root = project(FILES);
    const workspace = await open(root);
    const seen: unknown[] = [];
    const onChange = async (): Promise<void> => void seen.push(await names(workspace));
    onTestFinished(watchWorkspace(workspace, { onChange, onError: (error) => seen.push(String(error)) }));
    const eventually = (value: unknown): Promise<void> => vi.waitFor(() => expect(seen).toContainEqual(value), 60_000);

    write(root, { "suss.json": "{" });
    await eventually(expect.stringContaining("suss.json:1"));
    write(root, { "suss.json": {}, "deep/er/c.routes": "/c" });
    await eventually(["/a", "/b", "/c"]);
    write(root, { "deep/er/c.routes": "/d" });
    await eventually(["/a", "/b", "/d"]);
  });
});
