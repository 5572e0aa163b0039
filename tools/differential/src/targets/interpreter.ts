import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { type Observed, parseBody, type Target } from "./target.js";

/** Runs projects with a script of `runners/`, which reads them as JSON and prints a status and text for each query. */
export function runWith(interpreter: string, script: string): Target["run"] {
  return async (projects, queries) => {
    const input = JSON.stringify({ projects, queries: queries.map((query) => String(new URLSearchParams(query))) });
    const output = execFileSync(interpreter, [fileURLToPath(new URL(`../../runners/${script}`, import.meta.url))], {
      input,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
    const results: [number, string][][] = JSON.parse(output);
    return results.map((responses) => responses.map(([status, text]): Observed => ({ status, body: parseBody(text) })));
  };
}
