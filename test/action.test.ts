import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { json } from "node:stream/consumers";
import { afterAll, describe, expect, test } from "vitest";

const ACTION = path.resolve(import.meta.dirname, "../.github/actions/inspect-diff");
const scratch = mkdtempSync(path.join(tmpdir(), "suss-action-"));
afterAll(() => rmSync(scratch, { recursive: true }));

function runStep(name: string, env: Record<string, string>, cwd = scratch): Promise<{ failed: boolean; out: string }> {
  return new Promise((resolve) => {
    const options = { cwd, env: { PATH: process.env.PATH, ...env } };
    execFile(process.execPath, [path.join(ACTION, name)], options, (error, out) => resolve({ failed: !!error, out }));
  });
}

describe("the comment step", () => {
  const MARKED = "<!-- suss:diff -->\n";
  const by = (type: string, body: string, id: number): object => ({ id, body, user: { type, login: type } });
  const chatter = Array.from({ length: 150 }, (_, id) => by("User", MARKED, id));

  async function against(comments: object[], { writeStatus = 200, news = "true" } = {}) {
    const writes: unknown[] = [];
    const server = createServer(async (request, response) => {
      const { pathname, searchParams } = new URL(request.url ?? "", "http://localhost");
      const page = Number(searchParams.get("page"));
      if (request.method !== "GET") writes.push([request.method, pathname, await json(request)]);
      response.statusCode = pathname === "/user" ? 403 : request.method === "GET" ? 200 : writeStatus;
      response.end(JSON.stringify(comments.slice((page - 1) * 100, page * 100)));
    });
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    writeFileSync(path.join(scratch, "body.md"), "text");
    const result = await runStep("comment.mjs", {
      GITHUB_API_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
      GITHUB_REPOSITORY: "o/r",
      SUSS_TOKEN: "token",
      SUSS_NAME: "diff",
      SUSS_PULL_REQUEST: "7",
      SUSS_BODY: "body.md",
      SUSS_HAS_NEWS: news,
    });
    server.close();
    return { ...result, writes };
  }

  test("posts a comment, and leaves other people's and other names' alone", async () => {
    const { writes } = await against([...chatter, by("Bot", "<!-- suss:other -->\n", 200)]);
    expect(writes).toEqual([["POST", "/repos/o/r/issues/7/comments", { body: `${MARKED}text` }]]);
  });

  test("edits its own comment on a later page", async () => {
    const { writes } = await against([...chatter, by("Bot", `${MARKED}old`, 200)], { news: "false" });
    expect(writes).toEqual([["PATCH", "/repos/o/r/issues/comments/200", { body: `${MARKED}text` }]]);
  });

  test("starts no comment when nothing changed", async () => {
    expect(await against([], { news: "false" })).toMatchObject({ failed: false, writes: [] });
  });

  test("explains a fork's 403", async () => {
    expect(await against([], { writeStatus: 403 })).toMatchObject({
      failed: true,
      out: expect.stringMatching(/^::error title=suss::.*403.*fork/),
    });
  });
});

test("no input is written into a shell script", () => {
  const scripts = readFileSync(path.join(ACTION, "action.yml"), "utf8").match(/^ +run:.*/gm) ?? [];
  expect(scripts.map((line) => /^ +run: node "\$GITHUB_ACTION_PATH\/\w+\.mjs"$/.test(line))).toEqual([
    true,
    true,
    true,
  ]);
});

test("the steps compare a project in a subfolder with its base", async () => {
  const project = path.join(scratch, "repository", "api");
  mkdirSync(project, { recursive: true });
  const git = (...args: string[]): string =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      cwd: project,
      encoding: "utf8",
    });
  const commit = (...routes: string[]): string => {
    const paths = Object.fromEntries(
      routes.map((route) => [route, { get: { responses: { 200: { description: "" } } } }]),
    );
    writeFileSync(path.join(project, "openapi.json"), JSON.stringify({ openapi: "3.1.0", paths }));
    git("add", ".");
    git("commit", "--quiet", "--message", "Change the routes");
    return git("rev-parse", "HEAD").trim();
  };
  git("init", "--quiet", "..");
  const base = commit("/a", "/b```");
  commit("/a");

  const [outputFile, summaryFile] = [path.join(scratch, "outputs"), path.join(scratch, "summary")];
  const runner = { RUNNER_TEMP: scratch, GITHUB_OUTPUT: outputFile, GITHUB_STEP_SUMMARY: summaryFile };
  const output = (name: string): string =>
    new RegExp(`^${name}=(.*)`, "m").exec(readFileSync(outputFile, "utf8"))?.[1] ?? "";
  await runStep("prepare.mjs", { ...runner, SUSS_VERSION: "latest", SUSS_BASE: base }, project);
  const inputs = {
    SUSS_BIN: output("bin"),
    SUSS_STORED: output("stored"),
    SUSS_BASE: output("base"),
    SUSS_FINDINGS: "true",
  };
  expect(await runStep("compare.mjs", { ...runner, ...inputs }, project)).toEqual({ failed: false, out: "" });

  expect(output("changed")).toBe("1");
  expect(readFileSync(output("body"), "utf8")).toMatch(/^````text\n.*- serves GET \/b```.*^````\n.*\*\*risky\*\*/ms);
  expect(git("worktree", "list").trim().split("\n")).toHaveLength(1);
});
