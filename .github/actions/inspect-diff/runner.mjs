// What the steps share. They run before any install, so they import only Node's own modules.
import { execFileSync } from "node:child_process";
import { appendFileSync } from "node:fs";

/** Runs a program with no shell, and returns what it prints. */
export function run(program, args, options = {}) {
  const stdio = ["ignore", "pipe", "inherit"];
  return execFileSync(program, args, { encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY, stdio, ...options });
}

export function setOutputs(outputs) {
  const lines = Object.entries(outputs).map(([name, value]) => `${name}=${value}\n`);
  appendFileSync(process.env.GITHUB_OUTPUT, lines.join(""));
}

/** Runs a step, and turns its failure into one annotation. */
export async function step(main) {
  try {
    await main(process.env);
  } catch (error) {
    console.log(`::error title=suss::${error.message.replace(/[%\r\n]/g, encodeURIComponent)}`);
    process.exitCode = 1;
  }
}
