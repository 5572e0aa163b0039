import { cpSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { extracted, SHOP } from "./shop.js";
import { type Files, project, suss, write } from "./suss.js";

const shop = extracted(SHOP);
const check = (...args: string[]) => suss(shop, "check", "--dir", "sums", ...args);
const summaries = (kind: string): object[] =>
  JSON.parse(readFileSync(path.join(shop, "sums/0-extract.json"), "utf8")).filter(
    (summary: { kind: string }) => summary.kind === kind,
  );
const kinds = (findings: { kind: string }[]): string[] => findings.map(({ kind }) => kind);

function copyOfShop(files: Files = {}): string {
  const root = project({ "package.json": {}, ...files });
  cpSync(path.join(shop, "sums"), path.join(root, "sums"), { recursive: true });
  return root;
}

describe("the report", () => {
  test("counts boundaries, and prints each warning with a rule", async () => {
    const { code, stdout } = await check();
    expect(code).toBe(0);
    expect(stdout.replace(/:[0-9a-f]{7}"/, ':HASH"')).toMatchInlineSnapshot(`
      "Compared 2 of 3 boundaries.

        1 provider-side boundary has no client to compare against.
        Run the same command with --all to list them.

      ────────────────────────────────────────────────────────────
      [WARNING] unhandledProviderCase
        Provider produces status 404 but no consumer branch handles it
        provider: api.js::getOrder (api.js:3)
        consumer: web.js::loadTotal (web.js:1)
        boundary: express (http) GET /orders/:id
        to silence this one, add to the rules in .sussignore.yml:
          - kind: unhandledProviderCase
            boundary: "GET /orders/{id}"
            provider: { transitionId: "getOrder:response:404:HASH" }
            reason: TODO say why you accept this
      ────────────────────────────────────────────────────────────
      1 finding: 0 error, 1 warning, 0 info
      "
    `);
  });

  test("is the same from source as from a folder", async () => {
    const bare = await suss(shop, "check");
    expect(bare.stdout).toBe((await check()).stdout);
    expect(bare.stderr).toContain("reads what `suss init` would pick");
  });

  test("--all lists the pairs and the unpaired", async () => {
    const { stdout } = await check("--all");
    expect(stdout).toContain("api.js::addOrder <-> web.js::order");
    expect(stdout).toContain("GET /health  api.js::health (line 10)");
    expect((await suss(shop, "inspect", "--dir", "sums")).stdout).toContain("GET /health  api.js::health");
  });

  test("--json has every key, and -o writes it to a file", async () => {
    const root = copyOfShop();
    const { stdout } = await suss(root, "check", "--dir", "sums", "--json", "-o", "new/report.json");
    const report = JSON.parse(readFileSync(path.join(root, "new/report.json"), "utf8"));
    expect(stdout).toBe("");
    expect(Object.keys(report).sort().join(" ")).toBe(
      "collisions findings pairs run runtimeNamedCrossings skipped summariesWithGaps unchecked unmatched",
    );
    expect(kinds(report.findings)).toEqual(["unhandledProviderCase"]);
  });

  test.each([
    ["json", /^\{\n {2}"findings"/],
    ["sarif", /"ruleId": ?"unhandledProviderCase"/],
    ["github", /^::warning file=/],
    ["gitlab", /"check_name": ?".*unhandledProviderCase"/],
    ["markdown", /unhandledProviderCase/],
  ])("--format %s keeps the exit code", async (format, pattern) => {
    const { code, stdout } = await check("--format", format, "--fail-on", "warning");
    expect([code, stdout]).toEqual([1, expect.stringMatching(pattern)]);
  });

  test("prints a cause once for all the boundaries that it reaches", async () => {
    const routes = ["a", "b", "c", "d"];
    const root = project({
      "app.js": `import express from "express";
        const app = express();
        function requireAuth(req, res, next) { if (!req.headers.token) return res.status(401).end(); next(); }
        app.use(requireAuth);
        ${routes.map((route) => `app.get("/${route}", (req, res) => res.status(204).end());`).join("\n")}`,
      "openapi.json": {
        openapi: "3.0.0",
        paths: Object.fromEntries(routes.map((route) => [`/${route}`, { get: { responses: { 204: {} } } }])),
      },
    });
    const { code, stdout } = await suss(root, "check");
    expect(code).toBe(1);
    expect(stdout).toContain("[ERROR] providerContractViolation at 4 boundaries");
    expect(stdout).toContain("comes from: requireAuth (app.js:3)");
    expect(stdout).toContain("and 1 more.");
    expect(stdout).toContain("4 of them come from 1 shared cause");
    write(root, { ".sussignore": `version: 1\nrules:\n${pastedRules(stdout)}` });
    expect((await suss(root, "check")).code).toBe(0);
  });

  test("keeps terminal escapes and line breaks in a name as text", async () => {
    const text = readFileSync(path.join(shop, "sums/0-extract.json"), "utf8");
    const root = project({ "sums/a.json": text.replaceAll("/orders/", "/a\\u001b[2J\\n::error::/") });
    const { stdout } = await suss(root, "check", "--dir", "sums", "--all");
    expect(stdout).toContain("/a\\u001b[2J\\n");
    expect(stdout).not.toContain("\u001b");
    expect(stdout).not.toMatch(/^::error/m);
  });
});

describe("the exit code", () => {
  test.each([
    [["--fail-on", "warning"], 1],
    [["--fail-on", "info"], 1],
    [["--fail-on", "none"], 0],
    [["--fail-on-unpaired", "0"], 1],
    [["--fail-on-unpaired", "1"], 0],
    [["--fail-on-unpaired", "33%"], 1],
    [["--fail-on-unpaired", "34%"], 0],
  ])("under %j is %d", async (args, code) => {
    expect((await check(...args)).code).toBe(code);
  });

  test("is 3 when nothing was compared, and says what is missing", async () => {
    const root = project({ "sums/a.json": summaries("handler") });
    const { code, stdout } = await suss(root, "check", "--dir", "sums", "--fail-on", "none");
    expect([code, stdout]).toEqual([3, expect.stringContaining("there are providers, but no client")]);
    expect((await suss(root, "check", "--dir", "sums", "--allow-empty")).code).toBe(0);
  });

  test.each([
    [{ "a.py": "print(1)" }, 4, "noPackMatched"],
    [{ "a.sql": "select 1" }, 0, "notCovered"],
  ])("for %j is %d", async (files, expected, kind) => {
    const { code, json } = await suss(project(files), "check", "--json", "--allow-empty");
    expect([code, json]).toEqual([expected, { findings: [], run: [expect.objectContaining({ kind })] }]);
  });

  test("comes with the name of a framework that no pack reads", async () => {
    const root = project({
      "package.json": { dependencies: { elysia: "^5" } },
      "a.ts": 'export const a = () => fetch("/a");',
    });
    expect((await suss(root, "check")).stderr).toContain("No installed pack reads elysia");
  });

  test("is 1 for an unreadable file only when asked", async () => {
    const root = copyOfShop({ "sums/bad.json": "[{}]", "sums/cut.json": "[{" });
    const lenient = await suss(root, "check", "--dir", "sums", "--json");
    expect([lenient.code, lenient.json.skipped.length]).toEqual([0, 2]);
    expect(lenient.stderr).toContain("Skipped sums/bad.json");
    const strict = await suss(root, "check", "--dir", "sums", "--json", "--fail-on-unreadable");
    expect([strict.code, kinds(strict.json.run)]).toEqual([1, ["unreadableInput", "unreadableInput"]]);
  });

  test.each([
    [["--dir", "sums", "a.json", "b.json"], "--dir does not run with summary files"],
    [["a.json"], "Give two summary files"],
    [["--dir", "nowhere"], "nowhere: cannot be listed"],
    [["--dir", "."], "holds no summary files"],
    [["--fail-on", "fatal"], "fatal"],
    [["--fail-on-empty"], "--allow-empty"],
    [["--fail-on-unpaired", "many"], "expected a count"],
    [["--fail-on-breaking"], "--base or --since"],
    [["--since", "sums", "--at", "api.js"], "cannot also be provided"],
    [["--changed-files", "list"], "--since"],
    [["--read-timeout", "soon"], "number of minutes"],
    [["--jobs", "0"], "--jobs"],
    [["--nope"], "--nope"],
  ])("is 1 for the usage error %j, which --json also gets", async (args, message) => {
    const { code, json, stderr } = await suss(shop, "check", ...args, "--json");
    expect([code, json]).toEqual([1, { error: expect.stringContaining(message) }]);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});

describe("two files", () => {
  test("are compared without pairing, and give a bare array", async () => {
    const root = project({
      "p.json": summaries("handler").slice(0, 1),
      "c.json": summaries("client").slice(0, 1),
      "none.json": [],
    });
    expect(kinds((await suss(root, "check", "p.json", "c.json", "--json")).json)).toEqual(["unhandledProviderCase"]);
    const empty = await suss(root, "check", "p.json", "none.json", "--json");
    expect([empty.code, kinds(empty.json.run)]).toEqual([3, ["nothingPaired"]]);
    expect((await suss(root, "check", "p.json", "none.json", "--allow-empty")).code).toBe(0);
  });
});

describe("--at", () => {
  test.each([
    ["api.js::getOrder", 1],
    ["api.js:4", 1],
    ["api.js:8", 0],
    ["web.js", 1],
    ["GET /orders/:id", 1],
    ["/health", 0],
  ])("%s has %d findings", async (target, count) => {
    const { json } = await check("--at", target, "--json");
    expect(Object.keys(json).sort().join(" ")).toBe("at findings gaps matched pairs target touches unmatched");
    expect(json.findings).toHaveLength(count);
  });

  test("prints what the target touches", async () => {
    const { stdout } = await check("--at", "POST /orders");
    expect(stdout).toContain("provides shop::api.js::addOrder");
    expect(stdout).toContain("Compared 1 boundary here:");
    expect(stdout).toContain("No findings here.");
  });

  test("fails when nothing matches", async () => {
    const { code, json } = await check("--at", "pi.js", "--json");
    expect([code, json]).toEqual([1, { at: "pi.js", matched: false, message: expect.any(String) }]);
  });
});

describe("rules", () => {
  const strictly = (root: string, ...args: string[]) =>
    suss(root, "check", "--dir", "sums", "--fail-on", "warning", ...args);
  const rule = (extra: string): string =>
    `version: 1\nrules:\n  - { kind: unhandledProviderCase, boundary: "GET /orders/:id", reason: known, ${extra} }\n`;

  test("a printed rule accepts its finding, unless rules are off", async () => {
    const root = copyOfShop({ ".sussignore.yml": `version: 1\nrules:\n${pastedRules((await check()).stdout)}` });
    const { code, stdout } = await strictly(root);
    expect([code, stdout]).toEqual([0, expect.stringContaining("0 findings: 0 error, 0 warning, 0 info (1 accepted)")]);
    expect((await strictly(root, "--no-suppressions")).code).toBe(1);
  });

  test.each([
    ["effect: hide", 0, "No findings."],
    ["effect: downgrade", 0, "0 warning, 1 info"],
    ["expires: 2001-01-01", 1, "1 rule in mine.yml has expired: line 3."],
    ["consumer: { summary: other }", 1, "1 rule in mine.yml matches nothing: line 3."],
  ])("a rule with %s", async (extra, expected, line) => {
    const { code, stdout } = await strictly(copyOfShop({ "mine.yml": rule(extra) }), "--sussignore", "mine.yml");
    expect([code, stdout]).toEqual([expected, expect.stringContaining(line)]);
  });

  test("--write-baseline accepts today's findings, and keeps what a person wrote", async () => {
    const root = copyOfShop({ ".sussignore": "# ours\nversion: 1\nrules:\n" });
    expect((await strictly(root, "--write-baseline")).stdout).toBe("Added 1 rule to .sussignore.\n");
    expect(readFileSync(path.join(root, ".sussignore"), "utf8")).toMatch(/^# ours\n/);
    expect((await strictly(root)).code).toBe(0);
  });
});

function pastedRules(report: string): string {
  return report.match(/^ {4}- kind:.*\n( {6}.*\n)+/gm)?.join("") ?? "";
}

describe("routes that no call is paired with", () => {
  const server = `import express from "express";
import { Pool } from "pg";
express().get("/orders", async (req, res) => res.json(await new Pool().query("select id from orders")));`;
  const files = { "package.json": { dependencies: { express: "^5", pg: "^8" } }, "api.js": server };
  const schema = {
    "prisma/schema.prisma": `datasource db {\n provider = "postgresql"\n}\nmodel orders {\n id Int @id\n}`,
  };

  test("are not blamed on a host when no request was found", async () => {
    const { stdout } = await suss(project(files), "check");
    expect(stdout).toContain("there are routes, but no request to a server was found");
  });

  test("are said to be missing where there are only tables and requests", async () => {
    const web = { "package.json": {}, "web.js": 'export const load = () => fetch("/orders");' };
    const { stdout } = await suss(project({ ...web, ...schema }), "check");
    expect(stdout).toContain("there are clients, but nothing that serves them");
  });

  test("are pointed out although a table was compared", async () => {
    const { stdout } = await suss(project({ ...files, ...schema }), "check");
    expect(stdout).toContain("No call was paired with a route. If the project has a front end");
  });

  test("come with advice on hosts when calls go elsewhere", async () => {
    const web = { "web.js": `export const load = () => fetch("https://shop.example.com/orders");` };
    const { stdout } = await suss(project({ ...files, ...schema, ...web }), "check");
    expect(stdout).toContain("No call was paired with a route. If the calls use a public host");
  });
});
