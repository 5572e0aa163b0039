import { Console } from "node:console";
import { setImmediate } from "node:timers/promises";
import { parentPort } from "node:worker_threads";
import { saveRead } from "../cache/saved-read.js";
import { quietly, Store } from "../cache/store.js";
import { describeFailure } from "./failure.js";
import type { Outcome, Task } from "./job.js";
import { receiveTask, type SentTask } from "./job-transfer.js";
import { sendLines } from "./line-transfer.js";

/** A larger result is saved after it was handed over, while the other thread checks it. */
const SAVED_FIRST = 2 ** 21;
/** After an edit it waits for this long a pause, since the next edit would wait for the saving and then outdate it. */
const PAUSE_MS = 3000;
const PRACTICE_ROUNDS = 3;

const answered = new Set<string>();
const unsaved = new Map<string, () => void>();
let turns = 0;
let practising: Promise<void> | undefined;
let pause: NodeJS.Timeout | undefined;

// What a plugin prints must not end up inside a report on stdout.
globalThis.console = new Console(process.stderr);

parentPort?.on("message", async (message: SentTask | "prepare" | "flush") => {
  clearTimeout(pause);
  const turn = ++turns;
  await practising;
  if (message === "flush") {
    save();
    return parentPort?.postMessage({});
  }
  if (message === "prepare") return void (await import("./run-extract.js"));
  const task = receiveTask(message);
  try {
    answer(task, await run(task));
  } catch (error) {
    return parentPort?.postMessage({ failure: describeFailure(error) });
  }
  practising = practise(task, turn).catch(() => {});
});

/** What only a later read needs is compiled and parsed now, while the other thread checks. It stops when a message comes. */
async function practise({ job, ...task }: Task, turn: number): Promise<void> {
  if (job.kind !== "extract" || !job.warmsUp) return;
  for (let round = 0; round < PRACTICE_ROUNDS; round++) {
    await setImmediate();
    if (turn !== turns) return;
    await run({ ...task, job: { ...job, warmsUp: false } });
  }
  const { sessionFor } = await import("./session.js");
  for (const _ of sessionFor(task.identity).parseAhead()) {
    await setImmediate();
    if (turn !== turns) return;
  }
}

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
