import { Console } from "node:console";
import { parentPort } from "node:worker_threads";
import { saveRead } from "../cache/saved-read.js";
import { quietly, Store } from "../cache/store.js";
import { describeFailure } from "./failure.js";
import type { Outcome, Task } from "./job.js";
import { sendLines } from "./line-transfer.js";

/** A larger result is saved after it was handed over, while the other thread checks it. */
const SAVED_FIRST = 2 ** 21;

// What a plugin prints must not end up inside a report on stdout.
globalThis.console = new Console(process.stderr);

parentPort?.on("message", async (task: Task | "prepare" | "flush") => {
  if (task === "flush") return parentPort?.postMessage({});
  if (task === "prepare") return void (await import("./run-extract.js"));
  try {
    answer(task, await run(task));
  } catch (error) {
    parentPort?.postMessage({ failure: describeFailure(error) });
  }
});

async function run({ job, identity, cacheFolder }: Task): Promise<Outcome> {
  if (job.kind === "contract") return (await import("./run-contract.js")).runContract(job);
  return (await import("./run-extract.js")).runExtract(
    job,
    identity,
    cacheFolder === undefined ? undefined : new Store(cacheFolder),
  );
}

function answer({ identity, layout, cacheFolder }: Task, { lines, saveMemo, ...outcome }: Outcome): void {
  const reply = (): void => parentPort?.postMessage({ ...outcome, lines: sendLines(lines) });
  const isLarge = lines.reduce((sum, { length }) => sum + length, 0) > SAVED_FIRST;
  if (isLarge) reply();
  // A memo can be too long for one string. A task has one answer, and that does not depend on the cache.
  quietly(() => {
    if (cacheFolder !== undefined) saveRead(new Store(cacheFolder), identity, { layout, notes: outcome.notes }, lines);
    saveMemo?.();
  });

  if (!isLarge) reply();
}
