// A helper such as `user.can?(action)` may decide its answer by dozens of tests. Keeping them would make every later
// step slower and every condition unreadable, so such an answer becomes one unknown, named after the call.
import { LIMITS } from "../limits.js";
import { and, fresh, isLargerThan, not, TRUE } from "../logic/bdd.js";
import { DEAD, extend, onAny, type Path, selector } from "../logic/path.js";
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
  return asOneInstance(run, options, call) ?? result;
}

/** One unknown for several of one class, so that their methods are not followed once for each. */
export function asOneInstance(run: Run, options: readonly Val[], call: Args): Val | undefined {
  const cls = classOf(options[0]);
  const isOneType = cls && options.every((option) => option.kind === "unknown" && classOf(option) === cls);
  return isOneType ? Object.assign(callResult(run, call), { type: () => cls }) : undefined;
}

/**
 * Gives each error of a call, and its return, one new variable in place of the many tests that lead there.
 * The conditions keep their words.
 */
export function simplifyExits(run: Run, start: Path, mark: number): void {
  const exits = run.exits.slice(mark);
  if (exits.length === 0 || exits.some(({ type }) => type !== "throw")) return;
  const paths = [...exits.map(({ path }) => path), ...(run.isDead ? [] : [run.path])];
  if (!paths.some((path) => isLargerThan(selector(start, path), LIMITS.exitSize))) return;

  let unclaimed = TRUE;
  const simple = paths.map((path, position) => {
    const own = position === paths.length - 1 ? TRUE : fresh();
    const guard = onAny(start, [path], and(unclaimed, own));
    unclaimed = and(unclaimed, not(own));
    return extend(start, guard, true);
  });
  run.exits.splice(mark, exits.length, ...exits.map((exit, position) => ({ ...exit, path: simple[position] as Path })));
  run.path = simple[exits.length] ?? DEAD;
}

/** It could not give a status, a path or a function to follow. */
function isPlain(value: Val): boolean {
  if (value.kind === "literal") return typeof value.value === "boolean";
  if (value.kind !== "unknown") return value.kind === "test";
  return !(value.central || value.reply || value.watch || value.variable || value.compared || classOf(value));
}
