import { Console } from "node:console";
import { parentPort } from "node:worker_threads";
import { saveRead } from "../cache/saved-read.js";
import { quietly, Store } from "../cache/store.js";
import { describeFailure } from "./failure.js";
import type { Outcome, Task } from "./job.js";
import { sendLines } from "./line-transfer.js";

/** A larger result is saved after it was handed over, while the other thread checks it. */
const SAVED_FIRST = 2 ** 21;
/** After an edit it waits for this long a pause, since the next edit would wait for the saving and then outdate it. */
const PAUSE_MS = 3000;

const answered = new Set<string>();
const unsaved = new Map<string, () => void>();
let pause: NodeJS.Timeout | undefined;

// What a plugin prints must not end up inside a report on stdout.
globalThis.console = new Console(process.stderr);

parentPort?.on("message", async (task: Task | "prepare" | "flush") => {
  clearTimeout(pause);
  if (task === "flush") {
    save();
    return parentPort?.postMessage({});
  }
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
  const isLarge = lines.reduce((sum, { length }) => sum + length, 0) > SAVED_FIRST;
  const isRepeat = answered.has(identity);
  answered.add(identity);
  unsaved.set(identity, () => {
    if (cacheFolder !== undefined) saveRead(new Store(cacheFolder), identity, { layout, notes: outcome.notes }, lines);
    saveMemo?.();
  });
  if (!isLarge) save();
  parentPort?.postMessage({ ...outcome, lines: sendLines(lines) });
  if (isRepeat) pause = setTimeout(save, PAUSE_MS);
  else save();
}

function save(): void {
  clearTimeout(pause);
  // A memo can be too long for one string. A task has one answer, and that does not depend on the cache.
  for (const write of unsaved.values()) quietly(write);
  unsaved.clear();
}
