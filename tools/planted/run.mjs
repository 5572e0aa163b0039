// Plants ten breaks, then ten refactorings, in a copy of a real repository, and says what `suss check --since` reports.
// Usage: node tools/planted/run.mjs <dub|fastapi-template|mastodon> <checkout> [folder to keep the summaries in]
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

const SUSS = fileURLToPath(new URL("../../bin/suss.js", import.meta.url));
const [name, checkout, kept] = process.argv.slice(2);
const { breaks, refactorings } = await import(`./edits/${name}.mjs`);
const scratch = mkdtempSync(path.join(tmpdir(), "suss-planted-"));
const project = path.join(scratch, "project");
const summaries = (stage) => path.resolve(kept ?? scratch, stage);

try {
  cpSync(checkout, project, { recursive: true, filter: (file) => !/[\\/](\.git|\.suss|node_modules)$/.test(file) });
  suss("extract", "--out-dir", summaries("before"));
  const reported = reportedAfter(breaks, summaries("breaks"));
  const missed = breaks.filter(({ expect }) => !reported.some((line) => expect.test(line)));
  print(
    `${breaks.length - missed.length} of ${breaks.length} breaks caught`,
    missed.map(({ expect }) => `missed ${expect}`),
  );
  const noise = reportedAfter(refactorings, summaries("refactorings"));
  print(`${noise.length} reports for ${refactorings.length} refactorings`, noise);
} finally {
  rmSync(scratch, { recursive: true });
}

/** The new errors and warnings, and the changes that are not safe. The edits are undone afterwards. */
function reportedAfter(edits, after) {
  const undo = edits.map(apply);
  suss("extract", "--out-dir", after);
  for (const step of undo.reverse()) step();
  const report = JSON.parse(
    suss("check", "--dir", after, "--since", summaries("before"), "--json", "--fail-on", "none"),
  );
  return [
    ...report.findings
      .filter(({ severity }) => severity !== "info")
      .map(({ severity, boundaryKey, description }) => `${severity} ${boundaryKey}: ${description}`),
    ...report.changes
      .filter(({ impact }) => impact !== "safe")
      .map(({ impact, boundary, description }) => `${impact} ${boundary}: ${description}`),
  ];
}

function apply({ file, from, to, moveTo }) {
  const location = path.join(project, file);
  if (moveTo) {
    renameSync(location, path.join(project, moveTo));
    return () => renameSync(path.join(project, moveTo), location);
  }
  const text = readFileSync(location, "utf8");
  if (text.replace(from, to) === text) throw new Error(`${file} has no ${from}`);
  writeFileSync(location, text.replace(from, to));
  return () => writeFileSync(location, text);
}

function suss(...args) {
  const options = { encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY, stdio: "pipe" };
  return execFileSync(process.execPath, [SUSS, ...args, "--cwd", project], options);
}

function print(heading, lines) {
  console.log([`${name}: ${heading}`, ...lines].join("\n  "));
}
