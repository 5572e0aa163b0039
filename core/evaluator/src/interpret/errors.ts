import type { Handler, TryNode } from "@suss/syntax";
import { watchRecovery } from "../clients/handling.js";
import { LIMITS } from "../limits.js";
import { chance, DEAD, extend, join, onAny, type Path } from "../logic/path.js";
import { hasGrown, relabel } from "../logic/relabel.js";
import type { Exit, Run } from "../run.js";
import { noteFailure } from "../units/environment.js";
import { keepAnswered, unsendOn } from "../units/responses.js";
import type { Segment } from "../units/state.js";
import { isNothing, named } from "../values/make.js";
import { limitToOwnFailures } from "../values/own-failures.js";
import { ALWAYS, either, guardOf, NEVER } from "../values/tests.js";
import type { Option, Unknown, Val } from "../values/types.js";
import { passTokens, type Recover } from "../wrappers/deferral.js";
import { groupAlike, mergeAlike, merged } from "./alike-errors.js";
import { assign } from "./assign.js";
import { callValue } from "./calls.js";
import { evaluate, inBlockScope } from "./evaluate.js";
import { expectedErrors } from "./expected-errors.js";
import { type Arm, branch, joinWays, leave, merge, rejoin, split, takeExits } from "./flow.js";
import { guardYields } from "./generators.js";
import { instanceOf } from "./instance-of.js";

export function raise(run: Run, error: Val): Val {
  noteFailure(run);
  const { sideDepth } = run.frame;
  return split(run, error, (each) =>
    leave(run, { type: "throw", value: run.semantics.thrown?.(each) ?? each, sideDepth }),
  );
}

/** One of the language's own errors, or one that nothing is known about. It says nothing of a status. */
export function isPlainError(run: Run, error: Val): boolean {
  if (error.kind === "object") return error.cls !== undefined && !error.cls.site && error.fields.size <= 2;
  if (error.kind === "unknown" && !error.reply && !error.madeBy) return true;
  const name = error.kind === "unknown" && !error.reply ? error.access?.classPath : undefined;
  return name !== undefined && run.semantics.libraryBase?.(name) !== undefined;
}

export function isAnonymous(error: Val): boolean {
  return error.kind === "unknown" && error.anonymous === true;
}

/**
 * Any call might fail, so `recover` always runs once with an error that nothing is known about, as if the first call
 * had failed. It runs again for each error that the body is seen to throw.
 */
export function attempt(
  run: Run,
  body: Arm,
  recover: Recover,
  next?: (value: Val) => Val | undefined,
  handlers: readonly Handler[] = [],
): Val {
  const start = run.path;
  if (start === DEAD) return run.nothing;
  const failure = chance(() => "catch");
  const mark = run.exits.length;
  const sent = run.unit?.outcomes.length;
  const blindCalls = run.unit?.blindCalls;
  const tried = extend(start, failure, false);
  run.path = tried;
  run.guarded++;
  if (run.unit) run.unit.awaitedAnswers = undefined;
  let value = body() ?? run.nothing;
  run.guarded--;
  const early = run.unit?.awaitedAnswers;
  if (early && early.to === sent) unsendOn(run, failure, early);
  const failed = limitToOwnFailures(run, anonymousError(run));
  const left = takeExits(run, mark, ({ type }) => type === "throw");
  const raised = run.unit?.deferrals ? passTokens(run, left, recover) : left;
  const thrown = raised.filter((exit) => !isAnonymous(exit.value));
  const unseen = run.unit?.blindCalls === blindCalls ? [] : handlers;
  const expected = expectedErrors(run, unseen, thrown, extend(start, failure, true));
  // An inner handler may have let such a failure through. Without this, its path would go on as if nothing had failed.
  // At set-up that does no harm, and the extra paths are costly.
  const failures = [
    expected.otherwise,
    ...raised.flatMap(({ value, path }) => (run.unit && isAnonymous(value) ? path : [])),
  ];
  // With no other way out, nothing else has to stay in step with the paths of the errors.
  const isAlone = run.exits.length === mark && run.unit !== undefined && run.unit.outcomes.length === sent;
  const errors =
    isAlone && thrown.some(({ path }) => hasGrown(start, path))
      ? relabelled(run, tried, thrown)
      : mergeAlike(run, thrown);
  if (next && !run.isDead) value = next(value) ?? run.nothing;
  const ways: Option[] = [{ path: run.path, value }];
  const recoverOn = (path: Path, error: Val, exit?: Exit): void => {
    run.path = path;
    const recovered = whileHandling(run, exit, () => recover(error, exit)) ?? run.nothing;
    ways.push({ path: run.path, value: recovered });
  };
  for (const exit of errors.slice(0, LIMITS.alternatives * 2)) recoverOn(exit.path, exit.value, exit);
  for (const exit of expected.errors) recoverOn(exit.path, exit.value, exit);
  const rest = errors.slice(LIMITS.alternatives * 2);
  if (rest.length > 0) {
    const error = merge(run, start, rest);
    recoverOn(run.path, error);
  }
  const guessed = joinWays(run, start, failures);
  const segment = run.unit?.segment;
  if (segment?.wrapper && segment.isHandler) segment.guesses = [...(segment.guesses ?? []), guessed];
  else if (segment) watchForSorting(run, segment, failed, guessed);
  watchRecovery(run, () => recoverOn(guessed, failed));
  return run.exits.length === mark && run.unit ? rejoin(run, start, ways) : merge(run, start, ways);
}

/** A helper that sorts errors by their code or status has an answer for every kind, of which one caller meets few. */
function watchForSorting(run: Run, segment: Segment, error: Unknown, caught: Path): void {
  const catcher = run.frame;
  const noteRead: Unknown["watch"] = ({ key }) => {
    const isInHelper = run.frame !== catcher && run.frame.fn?.frame !== catcher;
    if (/^(code|status(_?code)?)$/i.test(key ?? "") && isInHelper && !segment.guesses?.includes(caught))
      segment.guesses = [...(segment.guesses ?? []), caught];
  };
  error.watch = noteRead;
}

/** Like `attempt`, without the call that might fail. `recovery` is asked for only when the body throws. */
export function intercept(run: Run, body: Arm, recovery: () => ((error: Val) => Val | undefined) | undefined): Val {
  const start = run.path;
  const mark = run.exits.length;
  const value = body() ?? run.nothing;
  const isSeen = (exit: Exit): boolean => exit.type === "throw" && !isAnonymous(exit.value);
  if (!run.exits.slice(mark).some(isSeen)) return value;
  const ways: Option[] = [{ path: run.path, value }];
  run.path = start;
  const recover = recovery();
  run.path = ways[0]?.path ?? DEAD;
  if (!recover) return value;
  for (const thrown of mergeAlike(run, takeExits(run, mark, isSeen))) {
    const before = run.exits.length;
    run.path = thrown.path;
    const recovered = whileHandling(run, thrown, () => recover(thrown.value)) ?? run.nothing;
    ways.push({ path: run.path, value: recovered });
    for (const { path } of takeExits(run, before, (exit) => exit.type === "throw" && exit.value === thrown.value))
      run.exits.push({ ...thrown, path });
  }
  return merge(run, start, ways);
}

function recoveryBy(run: Run, fn: Val): ((error: Val) => Val) | undefined {
  return isNothing(fn) ? undefined : (error) => callValue(run, fn, { name: "", args: [error] });
}

function relabelled(run: Run, start: Path, errors: readonly Exit[]): Exit[] {
  const groups = groupAlike(run, errors);
  const { ways, onward } = relabel(
    start,
    groups.map((alike) => alike.map(({ path }) => path)),
    run.path,
  );
  keepAnswered(run, [run.path], onward);
  run.path = onward;
  return groups.map((alike, index) => merged(run, alike, ways[index] as Path));
}

/** What is sent while an error is handled is placed where the error was thrown. */
export function whileHandling<Result>(run: Run, thrown: Exit | undefined, body: () => Result): Result {
  const { unit } = run;
  if (!unit) return body();
  const outer = unit.handling;
  unit.handling = thrown;
  const result = body();
  unit.handling = outer;
  return result;
}

export function anonymousError(run: Run): Unknown {
  return Object.assign(named(run, "error"), { anonymous: true, present: true });
}

export function evaluateTry(run: Run, node: TryNode): Val {
  const start = run.path;
  const mark = run.exits.length;
  const { frame } = run;
  const { otherwise, onThrow } = node;
  const body = (): Val => (frame.yielded ? guardYields(run, node) : evaluate(run, node.body));
  if (onThrow) return intercept(run, body, () => recoveryBy(run, evaluate(run, onThrow)));
  const value =
    node.handlers.length === 0
      ? body()
      : attempt(
          run,
          body,
          (error, thrown) => handle(run, node.handlers, error, thrown),
          otherwise && (() => evaluate(run, otherwise)),
          node.handlers,
        );
  if (!node.finalizer) return value;

  const normal = run.path;
  const pending = takeExits(run, mark, () => true);
  const entered = join(start, [normal, ...pending.map(({ path }) => path)]);
  run.path = entered;
  evaluate(run, node.finalizer);
  const finished = run.path;
  const through = (path: Path): Path => (finished === entered ? path : extend(path, onAny(path, [finished]), true));
  for (const exit of pending) {
    const path = through(exit.path);
    if (path !== DEAD) run.exits.push({ ...exit, path });
  }
  run.path = through(normal);
  return value;
}

export function handle(run: Run, [handler, ...later]: readonly Handler[], error: Val, thrown: Exit | undefined): Val {
  if (!handler) return leave(run, { ...thrown, type: "throw", value: error });
  const classes = handler.classes.map((each) => instanceOf(run, error, evaluate(run, each)));
  const catches = classes.length === 0 ? ALWAYS : classes.reduce(either, NEVER);
  const enter = (): Val =>
    inBlockScope(run, () => {
      const { frame } = run;
      const { caught, caughtOn } = frame;
      frame.caught = error;
      frame.caughtOn = run.path;
      if (handler.target) assign(run, handler.target, error, "block");
      const value = evaluate(run, handler.body);
      frame.caught = caught;
      frame.caughtOn = caughtOn;
      return value;
    });
  return branch(run, guardOf(catches), enter, () => handle(run, later, error, thrown));
}
