import v8 from "node:v8";

/**
 * Call it just before a read starts, since Node's own modules load more slowly once a flag has changed.
 *
 * The evaluator is many small functions that call each other, and a run is short: with less inlining they are compiled
 * much sooner, and a larger interrupt budget keeps the lukewarm ones from filling a second core. Values that set-up
 * keeps and values that a unit drops are made by the same code, so the engine's guess at which are long-lived only makes
 * garbage outlive its unit.
 *
 * `--max-inlined-bytecode-size` must stay as it is: lowering it while a function is being optimised aborts the process.
 */
export function tuneEngine(): void {
  v8.setFlagsFromString("--max-inlined-bytecode-size-cumulative=150");
  v8.setFlagsFromString("--no-allocation-site-pretenuring");
  v8.setFlagsFromString("--interrupt-budget=200000");
}
