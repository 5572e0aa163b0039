import { readdirSync } from "node:fs";
import os from "node:os";
import v8 from "node:v8";

/**
 * The evaluator is thousands of small functions, and a run is short. By default half of it passes before they are
 * optimised, since each new shape that a function meets restarts its count. These have that happen early, and with
 * little inlining, so that the compiler keeps up on a second core. Later engines have a quick middle tier instead, and
 * print an error for these flags.
 *
 * `--max-inlined-bytecode-size` must stay as it is: lowering it while a function is being optimised aborts the process.
 */
const EARLY_OPTIMISATION = [
  "--max-inlined-bytecode-size-cumulative=150",
  "--interrupt-budget=40000",
  "--bytecode-size-allowance-per-tick=1000",
  "--no-reset-ticks-on-ic-update",
];

/**
 * Values that set-up keeps and values that a unit drops are made by the same code, so the engine's guess at which are
 * long-lived only makes garbage outlive its unit.
 */
const NO_PRETENURING = "--no-allocation-site-pretenuring";

/** Call it just before a read starts, since Node's own modules load more slowly once a flag has changed. */
export function tuneEngine(): void {
  for (const flag of flagsFor(process.versions.v8)) v8.setFlagsFromString(flag);
}

/** An engine that is newer than those tried gets none. */
export function flagsFor(version: string): string[] {
  if (version.startsWith("11.3.")) return [NO_PRETENURING, ...EARLY_OPTIMISATION];
  return Number.parseInt(version, 10) <= 13 ? [NO_PRETENURING] : [];
}

const HELPER_NICENESS = 8;

/**
 * The engine compiles on four threads whatever the number of cores. On two, those take a sixth of the time of the thread
 * that reads, unless they yield to it. Call it before any read's thread exists. Only Linux ranks threads one by one.
 */
export function lowerHelperThreads(): void {
  if (process.platform !== "linux") return;
  try {
    const niceness = Math.min(os.getPriority() + HELPER_NICENESS, os.constants.priority.PRIORITY_LOW);
    for (const thread of readdirSync("/proc/self/task").map(Number))
      if (thread !== process.pid) os.setPriority(thread, niceness);
  } catch {
    // A sandbox may allow neither, and the run is then only slower.
  }
}
