// A helper such as `user.can?(action)` may decide its answer by dozens of tests. Keeping them would make every later
// step slower and every condition unreadable, so such an answer becomes one unknown, named after the call.
import { LIMITS } from "../limits.js";
import type { Run } from "../run.js";
import { alternatives } from "../values/choice.js";
import { isNothing } from "../values/make.js";
import type { Args, Val } from "../values/types.js";
import { classOf } from "./declared-types.js";
import { callResult } from "./unknown-calls.js";

/** `tests` is how many new tests the call made. */
export function simplified(run: Run, result: Val, call: Args, tests: number): Val {
  if (tests <= LIMITS.testsKept || (result.kind !== "choice" && result.kind !== "test")) return result;
  const options = alternatives(result).filter((option) => !isNothing(option));
  if (options.every(isPlain)) return callResult(run, call);
  const cls = classOf(options[0]);
  const isOneType = cls && options.every((option) => option.kind === "unknown" && classOf(option) === cls);
  return isOneType ? Object.assign(callResult(run, call), { type: () => cls }) : result;
}

/** It could not give a status, a path or a function to follow. */
function isPlain(value: Val): boolean {
  if (value.kind === "literal") return typeof value.value === "boolean";
  if (value.kind !== "unknown") return value.kind === "test";
  return !(value.central || value.reply || value.watch || value.variable || value.compared || classOf(value));
}
