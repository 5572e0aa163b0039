// Reads the head and the base, prints the annotations, and writes the comment's text.
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { run, setOutputs, step } from "./runner.mjs";

/** GitHub's limit for a comment, less room for the marker, the heading and the fence. */
const COMMENT_LENGTH = 65_536 - 500;

const { SUSS_BIN, SUSS_EXTRACT = "", SUSS_INSTALL, RUNNER_TEMP } = process.env;
const suss = (args, options) => run(process.execPath, [SUSS_BIN, ...args], options);

await step(({ SUSS_BASE, SUSS_STORED, SUSS_FINDINGS, GITHUB_STEP_SUMMARY }) => {
  if (!SUSS_BASE) return extract(process.cwd(), SUSS_STORED);

  const folder = mkdtempSync(path.join(RUNNER_TEMP, "suss-"));
  const names = ["before", "after", "diff.txt", "changed.txt", "comment.md"];
  const [before, after, diff, list, body] = names.map((name) => path.join(folder, name));
  extract(process.cwd(), after);
  if (existsSync(SUSS_STORED)) cpSync(SUSS_STORED, before, { recursive: true });
  else extractBase(SUSS_BASE, before);
  const files = run("git", ["diff", "--name-only", "--no-renames", "--relative", "-z", SUSS_BASE]);
  writeFileSync(list, files.replaceAll("\0", "\n"));

  const inspect = ["inspect", "--diff", before, after, "--changed-files", list];
  const check = [
    "check",
    "--dir",
    after,
    "--since",
    before,
    "--changed-files",
    list,
    "--allow-empty",
    "--fail-on",
    "none",
  ];
  writeFileSync(diff, suss([...inspect, "--chain", "full"]));
  process.stdout.write(suss([...check, "--format", "github"]));

  const { changed } = JSON.parse(suss([...inspect, "--json"]));
  const findings = SUSS_FINDINGS === "true" ? suss([...check, "--format", "markdown"]) : "";
  const budget = Math.max(COMMENT_LENGTH - findings.length, 200);
  const text = `## suss: what changed\n\n${fenced(suss([...inspect, "--budget", String(budget)]))}\n${findings}`;
  writeFileSync(body, text);
  appendFileSync(GITHUB_STEP_SUMMARY, text);
  setOutputs({ changed, diff, before, after, folder, body, news: changed > 0 });
});

function extract(project, into) {
  const args = Array.from(SUSS_EXTRACT.matchAll(/(?:[^\s'"]|'[^']*'|"[^"]*")+/g), ([word]) =>
    word.replace(/'([^']*)'|"([^"]*)"/g, "$1$2"),
  );
  const output = args.length > 0 ? [...args, "-o", path.join(into, "0-extract.json")] : ["--out-dir", into];
  suss(["extract", ...output, "--allow-empty"], { cwd: project });
}

function extractBase(commit, into) {
  const top = run("git", ["rev-parse", "--show-toplevel"]).trim();
  const prefix = run("git", ["rev-parse", "--show-prefix"]).trim();
  const tree = path.join(mkdtempSync(path.join(RUNNER_TEMP, "suss-base-")), path.basename(top));
  run("git", ["worktree", "add", "--quiet", "--detach", tree, commit]);
  try {
    const project = path.join(tree, prefix);
    if (existsSync(project)) {
      if (SUSS_INSTALL) run("bash", ["-ec", SUSS_INSTALL], { cwd: project, stdio: "inherit" });
      else for (const folder of ["", prefix]) shareModules(path.join(top, folder), path.join(tree, folder));
      extract(project, into);
    }
    // A base that had nothing to read still needs a folder of summaries.
    if (!existsSync(into)) mkdirSync(into);
    if (readdirSync(into).length === 0) writeFileSync(path.join(into, "0-extract.json"), "[]\n");
  } finally {
    run("git", ["worktree", "remove", "--force", tree]);
  }
}

function shareModules(head, base) {
  const [from, to] = [head, base].map((folder) => path.join(folder, "node_modules"));
  if (existsSync(from) && !existsSync(to)) symlinkSync(from, to, "junction");
}

/** The fence is longer than any run of backticks in the text, so that none of them can close it. */
function fenced(text) {
  const longest = (text.match(/`+/g) ?? []).reduce((length, ticks) => Math.max(length, ticks.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}text\n${text}${fence}\n`;
}
