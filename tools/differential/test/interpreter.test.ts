import { expect, test } from "vitest";
import { RunnerError, runWith } from "../dist/targets/interpreter.js";

test("a missing interpreter is named with its cause", async () => {
  const run = runWith("no-such-python", "run_fastapi.py")([], []);
  await expect(run).rejects.toBeInstanceOf(RunnerError);
  await expect(run).rejects.toThrow(/^no-such-python could not run run_fastapi\.py: .*ENOENT$/);
});
