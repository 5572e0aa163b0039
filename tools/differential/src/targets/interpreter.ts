import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { type Observed, parseBody, type Target } from "./target.js";

/** The interpreter is missing or stopped, so the round says nothing about suss. */
export class RunnerError extends Error {}

/** Runs projects with a script of `runners/`, which reads them as JSON and prints a status and text for each query. */
export function runWith(interpreter: string, script: string): Target["run"] {
  return async (projects, queries) => {
    const input = JSON.stringify({ projects, queries: queries.map((query) => String(new URLSearchParams(query))) });
    const file = fileURLToPath(new URL(`../../runners/${script}`, import.meta.url));
    const { status, stdout, stderr, error } = spawnSync(interpreter, [file], {
      input,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
    if (status !== 0) {
      // The cause is on Python's last line and on Ruby's first. Their frames are indented.
      const said = (stderr ?? "").split("\n").filter((line) => /^\S/.test(line) && !line.startsWith("Traceback"));
      throw new RunnerError(`${interpreter} could not run ${script}: ${said.join("\n") || error?.message || status}`);
    }
    const results: [number, string][][] = JSON.parse(stdout);
    return results.map((responses) => responses.map(([status, text]): Observed => ({ status, body: parseBody(text) })));
  };
}
