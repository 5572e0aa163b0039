// A generator runs to its end at once and gives the list of what it yields. If handlers surround a `yield`, the list
// has a method `throw` that runs them, as when the generator guards a block of its caller.
import type { Handler, TryNode } from "@suss/syntax";
import type { Frame } from "../frame.js";
import { implies } from "../logic/bdd.js";
import type { Path } from "../logic/path.js";
import type { Run } from "../run.js";
import { cell, list, native } from "../values/make.js";
import type { Option, Val } from "../values/types.js";
import { handle, intercept, raise } from "./errors.js";
import { evaluate } from "./evaluate.js";
import { joinWays, merge, takeExits } from "./flow.js";

interface Guard {
  readonly handlers: readonly Handler[];
  readonly frame: Frame;
}

/** By what a generator has yielded, outermost first. */
const guards = new WeakMap<readonly Option[], readonly Guard[]>();

export function guardYields(run: Run, { body, handlers }: TryNode): Val {
  const { frame } = run;
  const { yielded = [] } = frame;
  const wasEmpty = yielded.length === 0;
  const value = evaluate(run, body);
  if (wasEmpty && yielded.length > 0 && handlers.length > 0)
    guards.set(yielded, [{ handlers, frame }, ...(guards.get(yielded) ?? [])]);
  return value;
}

/** `start` is the path of the call. */
export function generated(run: Run, yielded: readonly Option[], start: Path): Val {
  // One that never ends, such as a stream of events, still hands back its caller as soon as it yields.
  const isEndless = run.isDead && yielded.length > 0;
  if (isEndless)
    run.path = joinWays(
      run,
      start,
      yielded.map(({ path }) => path),
    );
  const made = list(run, [], run.repeats > 0 || isEndless);
  made.items = yielded.map((each) => (implies(run.path.bdd, each.path.bdd) ? { value: each.value } : each));
  const around = guards.get(yielded);
  if (!around) return made;
  const method = native(run, "throw", ({ args: [error = run.nothing] }) => {
    const { path: start, exits } = run;
    const mark = exits.length;
    throwInto(run, around, error);
    const returns = takeExits(run, mark, ({ type }) => type === "return");
    return merge(run, start, [...returns, { path: run.path, value: run.nothing }]);
  });
  made.fields = new Map([["throw", cell(run, method)]]);
  return made;
}

function throwInto(run: Run, [guard, ...inner]: readonly Guard[], error: Val): Val {
  if (!guard) return raise(run, error);
  return intercept(
    run,
    () => throwInto(run, inner, error),
    () => (thrown) => run.inFrame(guard.frame, () => handle(run, guard.handlers, thrown, run.unit?.handling)),
  );
}
