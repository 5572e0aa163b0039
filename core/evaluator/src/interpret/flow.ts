import { noteExit } from "../clients/handling.js";
import { LIMITS } from "../limits.js";
import { implies, isLargerThan, isNewerThan, meets, standIn } from "../logic/bdd.js";
import { DEAD, extend, Guard, isLong, onAny, type Path, roughJoin, selector } from "../logic/path.js";
import type { Exit, Run } from "../run.js";
import { keepAnswered } from "../units/responses.js";
import { choice, metChoice, narrow } from "../values/choice.js";
import { guardOf } from "../values/tests.js";
import { truthOf } from "../values/truth.js";
import type { Choice, Option, Val } from "../values/types.js";

export type Arm = () => Val | undefined;

export function branch(run: Run, given: Guard, whenTrue?: Arm, whenFalse?: Arm): Val {
  const start = run.path;
  if (start === DEAD) return run.nothing;
  const isNew = isNewerThan(given.bdd, start.bdd);
  if (!isNew && implies(start.bdd, given.bdd)) return whenTrue?.() ?? run.nothing;
  if (!isNew && !meets(start.bdd, given.bdd)) return whenFalse?.() ?? run.nothing;
  const guard = isNew ? given : affordable(start, given);
  const taken = extend(start, guard, true);
  if (taken === start) return whenTrue?.() ?? run.nothing;
  if (taken === DEAD) return whenFalse?.() ?? run.nothing;
  const passed = extend(start, guard, false);
  run.path = taken;
  const first = whenTrue?.() ?? run.nothing;
  const firstEnd = run.path;
  run.path = passed;
  const second = whenFalse?.() ?? run.nothing;
  const secondEnd = run.path;
  run.path = firstEnd === taken && secondEnd === passed ? start : joinWays(run, start, [firstEnd, secondEnd]);
  if (firstEnd === DEAD || secondEnd === DEAD) return firstEnd === DEAD ? second : first;
  if (first === second) return first;
  const options = [
    { path: taken, value: first },
    { path: passed, value: second },
  ];
  const ways = [
    { path: firstEnd, value: first },
    { path: secondEnd, value: second },
  ];
  return choice(run, options, { ways, path: run.path });
}

function affordable(start: Path, guard: Guard): Guard {
  if (!guard.isTest) return guard;
  const isCostly = isLargerThan(guard.bdd, LIMITS.testSize) || isLong(start);
  return isCostly ? new Guard(standIn(guard.bdd), () => guard.conditions(), true) : guard;
}

export function branchOn(run: Run, value: Val, whenTrue?: Arm, whenFalse?: Arm): Val {
  return branch(run, guardOf(truthOf(run, value)), whenTrue, whenFalse);
}

/** Branches on whether the run is on a path that was met earlier. */
export function branchOnPath(run: Run, path: Path, whenOn?: Arm, otherwise?: Arm): Val {
  return branch(run, onAny(run.path, [path], path.bdd), whenOn, otherwise);
}

/** The same, where it does no harm to take both ways a little too often, as for an option of a choice. */
export function branchOnOption(run: Run, path: Path, whenOn?: Arm, otherwise?: Arm): Val {
  return branch(run, onAny(run.path, [path], selector(run.path, path)), whenOn, otherwise);
}

/** Runs once for each alternative of a choice, on the paths where it holds. */
export function split(run: Run, value: Val, each: (alternative: Val) => Val | undefined): Val {
  return value.kind === "choice" ? splitChoice(run, value, each) : (each(value) ?? run.nothing);
}

function splitChoice(run: Run, value: Choice, each: (alternative: Val) => Val | undefined): Val {
  const { meeting } = value;
  // What a framework does with a result ends in outcomes, whose conditions are worth having exact.
  if (meeting && (meeting.path === run.path || (!run.frame.fn && implies(run.path.bdd, meeting.path.bdd)))) {
    return part(run, meeting, each);
  }
  const narrowed = narrow(run, value);
  if (narrowed.kind !== "choice") return each(narrowed) ?? run.nothing;
  const from = (index: number): Val => {
    const option = narrowed.options[index] as Option;
    const own = (): Val => split(run, option.value, each);
    return index === narrowed.options.length - 1 ? own() : branchOnOption(run, option.path, own, () => from(index + 1));
  };
  return from(0);
}

/** Goes back to the paths that met. */
function part(
  run: Run,
  { ways, path }: NonNullable<Choice["meeting"]>,
  each: (alternative: Val) => Val | undefined,
): Val {
  const start = run.path;
  let isWhole = true;
  const ends = ways.flatMap((way) => {
    const own = start === path ? way.path : extend(start, onAny(start, [way.path]), true);
    if (own === DEAD) return [];
    run.path = own;
    const value = split(run, way.value, each);
    isWhole &&= run.path === own;
    return { path: run.path, value };
  });
  if (!isWhole) return merge(run, start, ends);
  run.path = start;
  return metChoice(run, ends);
}

export function leave(run: Run, exit: Omit<Exit, "path">): Val {
  if (exit.type === "return" || exit.type === "throw") noteExit(run);
  if (!run.isDead) {
    const {
      type,
      value,
      frame,
      label,
      sideDepth,
      site = run.unit && run.focusSite,
      segment = run.unit?.segment,
    } = exit;
    run.exits.push({ type, value, frame, label, sideDepth, site, segment, path: run.path });
  }
  run.path = DEAD;
  return run.nothing;
}

/** Removes and returns the exits since `mark` that `wanted` accepts. */
export function takeExits(run: Run, mark: number, wanted: (exit: Exit) => boolean): Exit[] {
  if (run.exits.length === mark) return [];
  const recent = run.exits.splice(mark);
  const taken: Exit[] = [];
  for (const exit of recent) (wanted(exit) ? taken : run.exits).push(exit);
  return taken;
}

/** Goes on from wherever any of the ways ended, with the value of the way that was taken. */
export function merge(run: Run, start: Path, ways: readonly Option[]): Val {
  const live = ways.filter(({ path }) => path !== DEAD);
  run.path = joinWays(
    run,
    start,
    live.map(({ path }) => path),
  );
  return metChoice(run, live);
}

export function joinWays(run: Run, start: Path, paths: readonly Path[]): Path {
  const joined = roughJoin(start, paths);
  if (joined.guard?.isWidened) keepAnswered(run, paths, joined);
  return joined;
}

/** The same, when nothing left by another way. The ways then add up to the start, which is costly to work out. */
export function rejoin(run: Run, start: Path, ways: readonly Option[]): Val {
  const live = ways.filter(({ path }) => path !== DEAD);
  run.path = live.length > 0 ? start : DEAD;
  return metChoice(run, live);
}
