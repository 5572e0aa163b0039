import path from "node:path";
import { run } from "@suss/cli";
import { vi } from "vitest";

export { type Files, plugin, project, routesReader, write } from "../../core/workspace/test/project.js";

export const BIN = path.resolve(import.meta.dirname, "../../bin/suss.js");

export interface Ran {
  code: number;
  stdout: string;
  stderr: string;
  // biome-ignore lint/suspicious/noExplicitAny: a test states what it expects of the JSON
  readonly json: any;
}

/** Runs a command in this process, as if it were started in `cwd`. */
export async function suss(cwd: string, ...args: string[]): Promise<Ran> {
  const output = { stdout: "", stderr: "" };
  const spies = (["stdout", "stderr"] as const).map((name) =>
    vi.spyOn(process[name], "write").mockImplementation((chunk) => {
      output[name] += String(chunk);
      return true;
    }),
  );
  try {
    const code = await run([...args, "--cwd", cwd]);
    // Not enumerable, so that a failed match can print a result whose output is no JSON.
    return Object.defineProperty({ code, ...output }, "json", { get: () => JSON.parse(output.stdout) }) as Ran;
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}
