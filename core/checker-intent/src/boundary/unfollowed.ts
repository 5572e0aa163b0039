import type { Outcome } from "@suss/intent-ir";
import { reachedFrom } from "../code/index.js";
import type { Comparison } from "./comparison.js";
import { withEnding } from "./matching.js";

/** Whether a call that was not followed could give the ending. A callee with a summary of its own says so there. */
export function mayEndSoUnfollowed(outcome: Outcome, { unit, code }: Comparison): boolean {
  const gaps = unit.gaps.filter(({ type }) => type === "unfollowedCall");
  if (gaps.length === 0) return false;
  if (outcome.returns !== undefined) return true;
  const reached = reachedFrom([unit], code);
  if (!outcome.response) return reached.some((callee) => callee !== unit && throwsIt(outcome, callee));

  const { status } = outcome.response;
  const summarised = new Set(reached.map(({ identity }) => identity.name.split(".").at(-1)));
  const outputs = reached.flatMap(({ transitions }) => transitions.map(({ output }) => output));
  return (
    gaps.some(({ callee, usedAsValue }) => !usedAsValue && !summarised.has(callee)) ||
    outputs.some((output) => output.type === "throw" && output.statusWhenUncaught === status)
  );
}

function throwsIt(outcome: Outcome, callee: Comparison["unit"]): boolean {
  return withEnding(outcome, callee).some(({ output }) => output.type !== "throw" || output.exceptionType !== null);
}
