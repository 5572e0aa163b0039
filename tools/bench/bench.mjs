// Times `suss check` on a checkout, in seconds and in floors. docs/performance.md explains the figures.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { openWorkspace } from "@suss/workspace";

const BIN = path.resolve(import.meta.dirname, "../../bin/suss.js");
const FLOOR = path.join(import.meta.dirname, "floor.mjs");

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "3" }, edit: { type: "string" } },
});
const runs = Number(values.runs);
if (positionals.length !== 1 || !Number.isInteger(runs) || runs < 1) {
  console.error("usage: npm run bench -- PROJECT [--runs N] [--edit FILE]");
  process.exit(1);
}

const root = path.resolve(process.env.INIT_CWD ?? ".", positionals[0]);
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "suss-bench-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));

let cacheDir;
const { edited, language, sources } = await survey();

// A machine's speed drifts, so a floor is taken after each sample, while nothing else runs.
const floors = [];
const withFloor = (measure) => () => {
  const sample = measure();
  floors.push(timeProcess([FLOOR, language], sources.join("\n")));
  return sample;
};
const cold = await median(
  withFloor(() => {
    cacheDir = fs.mkdtempSync(path.join(scratch, "cache-"));
    return check();
  }),
);
const unchanged = await median(withFloor(check));
const edit = editor(path.join(root, edited));
const afterEdit = await median(
  withFloor(() => {
    edit();
    return check();
  }),
);
const floor = middleOf(floors);

const workspace = await openWorkspace({ root, cacheDir, resident: true });
const recheck = async () => {
  edit();
  const began = performance.now();
  await workspace.update([edited]);
  await workspace.check();
  return { seconds: (performance.now() - began) / 1000, megabytes: process.resourceUsage().maxRSS / 1024 };
};
// The first read of a resident workspace loads the parser, which later ones keep.
await recheck();
const resident = await median(recheck);
await workspace.close();

console.log(`${sources.length} ${language} files, ${os.availableParallelism()} cores, Node ${process.versions.node}`);
console.log(`Medians of ${runs}. The edited file is ${edited}.\n`);
const rows = {
  floor,
  cold,
  "nothing changed": unchanged,
  "one edit, new process": afterEdit,
  "one edit, resident": resident,
};
for (const [name, { seconds, megabytes }] of Object.entries(rows)) {
  const figures = [
    `${seconds.toFixed(2)} s`,
    `${(seconds / floor.seconds).toFixed(2)} floors`,
    `${Math.round(megabytes)} MB`,
  ];
  console.log(name.padEnd(22) + figures.map((figure) => figure.padStart(14)).join(""));
}

async function median(measure) {
  const samples = [];
  while (samples.length < runs) samples.push(await measure());
  return middleOf(samples);
}

function middleOf(samples) {
  const middle = (key) => samples.map((sample) => sample[key]).sort((a, b) => a - b)[Math.floor(samples.length / 2)];
  return { seconds: middle("seconds"), megabytes: middle("megabytes") };
}

function check() {
  return timeProcess([BIN, "check", "--timing", "--fail-on", "none", "--allow-empty", "--cache-dir", cacheDir]);
}

function timeProcess(args, input = "") {
  const began = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, {
    cwd: root,
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  if (status !== 0 || stderr.includes(": failed after")) throw new Error(`${args.join(" ")} failed:\n${stderr}`);
  return { seconds: (performance.now() - began) / 1000, megabytes: Number(/(\d+) MB at the peak/.exec(stderr)?.[1]) };
}

/** The file to edit, and the files of its language. */
async function survey() {
  const opened = await openWorkspace({ root, cache: false });
  const edited = values.edit ?? (await aHandlersFile(opened));
  const { projects, files } = opened;
  await opened.close();
  const ecosystem = projects.find(({ sources }) => sources.includes(edited))?.ecosystem;
  if (!ecosystem) throw new Error(`${edited} is not one of the project's source files.`);
  return { edited, language: ecosystem.language, sources: files.filter((file) => ecosystem.source.test(file)) };
}

async function aHandlersFile(opened) {
  const handlers = (await opened.extract()).filter(({ kind, location }) => kind === "handler" && location.span);
  if (handlers.length === 0) throw new Error("The project has no handler. Name a file with --edit.");
  return handlers[Math.floor(handlers.length / 2)].location.file;
}

/** Each edit moves every line of the file down, so its summaries change. The file is put back at exit. */
function editor(file) {
  const original = fs.readFileSync(file);
  let edits = 0;
  process.on("exit", () => fs.writeFileSync(file, original));
  return () => {
    edits += 1;
    fs.writeFileSync(file, Buffer.concat([Buffer.from("\n".repeat(edits)), original]));
  };
}
