// A helper such as `user.can?(action)` may decide its answer by dozens of tests. Keeping them would make every later
// step slower and every condition unreadable, so such an answer becomes one unknown, named after the call.

import { LIMITS } from "../limits.js";
import { isLargerThan } from "../logic/bdd.js";
import { chance, DEAD, extend, type Path, selector } from "../logic/path.js";
import { hasGrown, relabel } from "../logic/relabel.js";
import type { Exit, Run } from "../run.js";
import { keepAnswered } from "../units/responses.js";
import { alternatives } from "../values/choice.js";
import { isNothing } from "../values/make.js";
import type { Args, Class, Prom, Val } from "../values/types.js";
import { classOf } from "./declared-types.js";
import { isPlainError } from "./errors.js";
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
  const cls = coveringClass(options);
  return cls && Object.assign(callResult(run, call), { type: () => cls });
}

/** The class of them all, if one is any instance of it. A record that is found or else created says no more than that. */
export function coveringClass(options: readonly Val[]): Class | undefined {
  const cls = classOf(options.find(({ kind }) => kind === "unknown"));
  return options.every((option) => classOf(option) === cls) ? cls : undefined;
}

/**
 * Gives each error of a call, and its return, one new variable in place of the many tests that lead there.
 * The conditions keep their words.
 */
export function simplifyExits(run: Run, start: Path, mark: number, isSide: boolean): void {
  if (run.exits.length === mark) return;
  const exits = run.exits.slice(mark);
  if (exits.some(({ type }) => type !== "throw")) return;
  const isLarge = (path: Path): boolean =>
    isSide ? isLargerThan(selector(start, path), LIMITS.exitSize) : hasGrown(start, path);
  if (!isLarge(run.path) && !exits.some(({ path }) => isLarge(path))) return;
  const { ways, onward } = relabel(
    start,
    exits.map(({ path }) => [path]),
    run.path,
  );
  run.exits.splice(mark, exits.length, ...exits.map((exit, position) => ({ ...exit, path: ways[position] as Path })));
  keepAnswered(run, [run.path], onward);
  run.path = onward;
}

/**
 * A call may seem to fail on every path, only because code that was skipped, or that runs at start-up, would have set
 * what a check far inside it asks for. It is then given a way to return.
 */
export function allowReturn(
  run: Run,
  start: Path,
  mark: number,
  call: Args,
  result: Val,
  isDoubted: boolean,
): Val | undefined {
  const isAccidental = ({ type, sideDepth = 0, value }: Exit): boolean =>
    type === "end" || (isDoubted ? type === "throw" : sideDepth > 1 && isPlainError(run, value));
  if (isRejected(result)) {
    if (!result.errors.every(isAccidental)) return undefined;
    result.consumed = true;
    return callResult(run, call);
  }
  const exits = run.exits.slice(mark);
  if (exits.length === 0 || !exits.every(isAccidental)) return undefined;
  run.path = extend(
    start,
    chance(() => `${call.name} fails`),
    false,
  );
  return callResult(run, call);
}

export function neverReturns(run: Run, result: Val): boolean {
  return isRejected(result) || run.isDead;
}

function isRejected(result: Val): result is Prom {
  return result.kind === "promise" && result.paths?.fulfilled === DEAD;
}

/** It could not give a status, a path or a function to follow. */
function isPlain(value: Val): boolean {
  if (value.kind === "literal") return typeof value.value === "boolean";
  if (value.kind !== "unknown") return value.kind === "test";
  return !(value.central || value.reply || value.watch || value.variable || value.compared || classOf(value));
}
