import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";

const bin = path.join(createRequire(import.meta.url).resolve("@suss/cli/package.json"), "../bin/suss.js");

test("counts the summaries of a project", (t) => {
  const project = mkdtempSync(path.join(tmpdir(), "acme-lib-"));
  t.after(() => rmSync(project, { recursive: true }));
  writeFileSync(path.join(project, "openapi.yaml"), "openapi: 3.0.0\npaths: { /a: { get: { responses: {} } } }");
  // A data folder of its own keeps the link out of your real list of plugins.
  const env = { ...process.env, SUSS_DATA_DIR: path.join(project, ".data") };
  const suss = (...args) => execFileSync(process.execPath, [bin, ...args], { env, encoding: "utf8", stdio: "pipe" });

  suss("plugins", "link", import.meta.dirname, "--no-install");
  assert.equal(suss("acme-lib", "--cwd", project), "1 handler\n");
});
