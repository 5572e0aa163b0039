import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, renameSync } from "node:fs";
import path from "node:path";
import { describe, expect, test, vi } from "vitest";
import { API, API_WITH_CONFLICT, extracted, SHOP, WEB } from "./shop.js";
import { type Files, project, routesReader, suss, write } from "./suss.js";

const before = path.join(extracted(SHOP), "sums");
const after = extracted({ ...SHOP, "api.js": `// moved down\n\n${API_WITH_CONFLICT}` });

function git(cwd: string, ...args: string[]): string {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.test", "-c", "commit.gpgsign=false"];
  return execFileSync("git", [...identity, ...args], { cwd, encoding: "utf8", stdio: "pipe" }).trim();
}

function commit(root: string, files: Files): string {
  write(root, files);
  git(root, "add", "-A");
  git(root, "commit", "-m", "change");
  return git(root, "rev-parse", "HEAD");
}

function repository(files: Files): { root: string; first: string } {
  const root = project();
  git(root, "init", "-b", "main");
  return { root, first: commit(root, files) };
}

describe("--since", () => {
  const since = (...args: string[]) => suss(after, "check", "--dir", "sums", "--since", before, ...args);

  test("reports only what is new, and fails only on that", async () => {
    const { code, stdout } = await since("--fail-on", "warning");
    expect(code).toBe(1);
    expect(stdout).toContain("  1 boundary changed: POST /orders\n  1 new finding, 0 resolved.");
    expect(stdout).not.toContain("404");
    const back = await suss(after, "check", "--dir", before, "--since", "sums", "--fail-on", "warning");
    expect([back.code, back.stdout]).toEqual([
      0,
      expect.stringMatching(/Resolved:\n.*409.*\(api\.js:9, web\.js:\d+\)/),
    ]);
  });

  test("--fail-on-breaking fails on a change that reaches a client", async () => {
    const rest = JSON.parse(readFileSync(path.join(before, "0-extract.json"), "utf8")).filter(
      ({ identity }: { identity: { name: string } }) => identity.name !== "addOrder",
    );
    const root = project({ "sums/a.json": rest });
    const check = (...args: string[]) =>
      suss(root, "check", "--dir", "sums", "--since", before, "--fail-on", "none", ...args);
    expect([(await check()).code, (await check("--fail-on-breaking")).code]).toEqual([0, 1]);
  });

  test("adds its keys to the JSON", async () => {
    const list = path.join(project({ list: 'api.js\r\n"caf\\303\\251.js"\r\n' }), "list");
    expect((await since("--changed-files", list, "--json")).json).toMatchObject({
      since: before,
      changedFiles: ["api.js", "café.js"],
      changedBoundaries: [{ key: "POST /orders", label: "POST /orders" }],
      findings: [
        {
          identity: expect.any(String),
          boundaryKey: "POST /orders",
          atChangedBoundary: true,
          rule: { kind: "unhandledProviderCase" },
          touchedByChange: ["provider", "boundary"],
        },
      ],
      resolved: [],
      addedElsewhere: [],
      resolvedElsewhere: [],
    });
  });
});

describe("inspect --diff", () => {
  const diff = (...args: string[]) => suss(after, "inspect", "--diff", ...args);

  test("compares two folders or two files, and sees no change in moved lines", async () => {
    const { stdout } = await diff(before, "sums");
    expect(stdout).toMatch(/POST \/orders[\s\S]*409/);
    expect(stdout).not.toContain("/health");
    const { json } = await diff(
      path.join(before, "0-extract.json"),
      "sums/0-extract.json",
      "--json",
      "--chain",
      "full",
    );
    expect(json).toMatchObject({ version: 1, changed: 1, boundaries: [{ boundary: "POST /orders" }] });
  });

  test("keeps to a budget, and needs both sides", async () => {
    expect((await diff(before, "sums", "--budget", "120")).stdout.length).toBeLessThanOrEqual(121);
    expect(await diff(before)).toMatchObject({ code: 1, stderr: expect.stringContaining("takes two") });
    expect((await suss(after, "inspect", "--json")).code).toBe(1);
  });
});

describe("--base", () => {
  test("compares a project in a sub-folder with where its branch began, and leaves git alone", async () => {
    const files = Object.fromEntries(Object.entries(SHOP).map(([name, content]) => [`app/${name}`, content]));
    const { root, first } = repository({ ...files, ".gitattributes": "* export-ignore" });
    commit(root, { "app/api.js": API.replace("404", "410") });
    git(root, "checkout", "-b", "work", first);
    write(root, { "app/api.js": API_WITH_CONFLICT, "app/notes.txt": "" });
    const state = (): unknown => [
      readFileSync(path.join(root, ".git/index")),
      readdirSync(path.join(root, ".git"), { recursive: true }),
    ];
    const untouched = state();

    const { stdout } = await suss(path.join(root, "app"), "check", "--base", "main");
    expect(stdout).toContain(`Compared with ${first.slice(0, 7)}, where this branch left main. 2 files changed:`);
    expect(stdout).toContain("1 new finding, 0 resolved.");
    expect(state()).toEqual(untouched);

    const again = await suss(project(), "check", "--dir", path.join(root, "app"), "--base", "main", "--json");
    expect(again.json).toMatchObject({
      base: { ref: "main", commit: first, branchPoint: true },
      changedFiles: ["api.js", "notes.txt"],
    });
    expect(again.json).not.toHaveProperty("since");
    expect(again.stderr).not.toContain("started");
  });

  test("needs no copy of a commit that it has read, and tells it from the next one", async () => {
    const { root } = repository(SHOP);
    write(root, { "api.js": API_WITH_CONFLICT });
    const check = async (): Promise<{ findings: unknown[] }> =>
      (await suss(root, "check", "--base", "HEAD", "--json")).json;
    const first = await check();
    expect(first.findings).toHaveLength(1);
    const trace = path.join(project(), "trace");
    vi.stubEnv("GIT_TRACE", trace);
    const second = await check().finally(() => vi.unstubAllEnvs());
    expect(second).toEqual(first);
    expect(readFileSync(trace, "utf8")).not.toContain("checkout-index");
    commit(root, {});
    expect((await check()).findings).toEqual([]);
  });

  test("sees no change in a renamed file or an added comment, in a linked worktree", async () => {
    const { root } = repository(SHOP);
    const linked = path.join(project(), "linked");
    git(root, "worktree", "add", linked);
    renameSync(path.join(linked, "api.js"), path.join(linked, "server.js"));
    write(linked, { "web.js": `// A comment.\n${WEB}` });
    const { json } = await suss(linked, "check", "--base", "main", "--json");
    expect(json).toMatchObject({ findings: [], resolved: [], changedBoundaries: [], addedElsewhere: [] });
    expect(readdirSync(path.join(root, ".suss"))).toEqual(["cache"]);
  });

  test("falls back to the ref in a shallow clone, and skips a read that is new", async () => {
    const { root, first } = repository({ ...routesReader(), "a.routes": "/a" });
    commit(root, { "a.routes": "/a\n/b" });
    git(root, "checkout", "-b", "work", first);
    commit(root, { "c.routes": "/c" });
    const clone = project();
    git(clone, "clone", "--depth=1", "--no-single-branch", `file://${root}`, ".");
    const { code, stdout } = await suss(clone, "check", "--base", "origin/main");
    expect([code, stdout]).toEqual([0, expect.stringContaining("could not find where this branch left it")]);
    expect(stdout).toContain("2 boundaries changed: GET /b, GET /c");
  });

  test("stops when the base cannot be read, the ref is unknown or there is no repository", async () => {
    const { root } = repository({ ...routesReader(), "a.routes": "include gone" });
    write(root, { "a.routes": "/a" });
    const errorOf = async (cwd: string, ...args: string[]): Promise<string> =>
      (await suss(cwd, "check", "--json", ...args)).json.error;
    expect(await errorOf(root, "--base", "main")).toMatch(/a\.routes` failed at \w{7}/);
    expect(await errorOf(root, "--base=--output=x")).toContain("git knows no commit");
    expect(await errorOf(project(SHOP), "--base", "main")).toContain("not in a git repository");
    const other = repository({ "sums/a.json": [] }).root;
    expect(await errorOf(root, "--base", "main", "--dir", path.join(other, "sums"))).toContain("different repository");
  });
});

test("a read that a change adds far from the call is reported at its line, and goes when it is put right", async () => {
  const page = (field: string) =>
    `import { getOrder } from "./orders.js";\nexport async function show(page) {\n  page.text = (await getOrder()).${field};\n}`;
  const orders = `export async function getOrder() {
    const response = await fetch("/orders/7"); if (!response.ok) throw new Error("failed"); return response.json(); }`;
  const { root, first } = repository({ ...SHOP, "orders.js": orders, "page.js": page("total") });
  const check = async (...args: string[]) => (await suss(root, "check", "--base", first, ...args)).stdout;
  expect(await check()).not.toContain("misreadProviderResponse");

  write(root, { "page.js": page("sum") });
  expect(await check()).toContain("consumer: orders.js::getOrder (orders.js:1)\n    read at page.js:3");
  expect(await check("--format", "github")).toMatch(/^::error file=page\.js,line=3,.*"sum"/m);
  expect(JSON.parse(await check("--json"))).toMatchObject({ changedBoundaries: [] });
  write(root, { "page.js": page("total") });
  expect(await check()).not.toContain("misreadProviderResponse");
});
