// A path is the set of runs that reach a point. Its diagram decides what is possible, and its list of tests is kept
// to say so in the program's own words. The words are worked out only for the few paths that end up in a summary.
import type { RawCondition } from "@suss/extractor";
import { Exhausted, LIMITS } from "../limits.js";
import { once } from "../once.js";
import {
  and,
  type Bdd,
  FALSE,
  fresh,
  hasStandIn,
  implies,
  isLargerThan,
  mayMeet,
  meets,
  not,
  or,
  standIn,
  TRUE,
  withWorkLimit,
} from "./bdd.js";
import { combine, condition, denial, opaque, unusual } from "./conditions.js";

export interface Guard {
  readonly bdd: Bdd;
  /** A smaller diagram that says the same on the path that the guard extends. */
  local?(): Bdd | undefined;
  /** All of these hold exactly when the guard does. */
  conditions(): RawCondition[];

  /** It is a test of the program, which a stand-in may replace. Any other guard tells paths apart, and stays exact. */
  readonly isTest?: boolean;
}

export interface Path {
  readonly bdd: Bdd;
  readonly depth: number;
  readonly parent?: Path;
  readonly guard?: Guard;
  readonly taken?: boolean;
  isLong?: boolean;
  wording?: RawCondition[];
}

export const ROOT: Path = { bdd: TRUE, depth: 0 };
export const DEAD: Path = { bdd: FALSE, depth: 0 };

export function extend(parent: Path, guard: Guard, taken: boolean): Path {
  const bdd = and(parent.bdd, taken ? guard.bdd : not(guard.bdd));
  if (bdd === parent.bdd) return parent;
  return bdd === FALSE ? DEAD : { bdd, depth: parent.depth + 1, parent, guard, taken };
}

/** Something that may happen or not, such as a call failing. */
export function chance(text: () => string): Guard {
  return { bdd: fresh(), conditions: once(() => [condition(unusual(text()), text())]) };
}

/** The union of paths that all went through `start`. */
export function join(start: Path, paths: readonly Path[]): Path {
  const live = paths.filter((path) => path !== DEAD);
  if (live.length === 0) return DEAD;
  if (live.length === 1) return live[0]?.bdd === start.bdd ? start : (live[0] as Path);
  const bdd = live.reduce((union, path) => or(union, path.bdd), FALSE);
  if (bdd === start.bdd) return start;
  const local = once(() => turnsToAny(start, live));
  const guard = { bdd, local, conditions: once(() => unionConditions(start, live)) };
  return { bdd, depth: start.depth + 1, parent: start, guard, taken: true };
}

/** The same, but a union that is costly to work out is widened to what the paths have in common. */
export function roughJoin(start: Path, paths: readonly Path[]): Path {
  try {
    return withWorkLimit(LIMITS.sideCallNodes, () => join(start, paths));
  } catch (error) {
    if (!(error instanceof Exhausted)) throw error;
    const shared = paths.reduce((common, path) => stepsBelow(common, path)[0]?.parent ?? path);
    return extend(shared, { bdd: fresh(), conditions: () => [condition(opaque("one of many conditions"))] }, true);
  }
}

/**
 * Says, for someone who is already on `from`, whether they are on `path`. It is exact while that is cheap. After
 * that it is a stand-in, the same one each time, so that all the values that one branch chose still go together.
 */
export function selector(from: Path, path: Path): Bdd {
  if (path === DEAD) return FALSE;
  const turns = turnsTo(from, path);
  const exact = turns ?? path.bdd;
  if (!meets(from.bdd, exact)) return FALSE;
  if (implies(from.bdd, exact)) return TRUE;
  return !turns || hasStandIn(path.bdd) || isLong(from) ? standIn(path.bdd) : turns;
}

/** Whether some run is on both paths. The shape of the paths often says so, at less cost than their diagrams. */
export function overlaps(a: Path, b: Path): boolean {
  if (a === DEAD || b === DEAD) return false;
  let [left, right] = [a, b];
  while (left.parent && left.depth > right.depth) left = left.parent;
  while (right.parent && right.depth > left.depth) right = right.parent;
  if (left === right) return true;
  while (left.parent && right.parent && left.parent !== right.parent) [left, right] = [left.parent, right.parent];
  return (left.guard !== right.guard || left.taken === right.taken) && mayMeet(a.bdd, b.bdd);
}

/** Whether one more test of an older variable might double a diagram that is large already. */
export function isLong(path: Path): boolean {
  path.isLong ??= isLargerThan(path.bdd, LIMITS.pathSize);
  return path.isLong;
}

/** The tests that lead to `path` from where it parts from `from`. Undefined when they are too many. */
function turnsTo(from: Path, path: Path): Bdd | undefined {
  let all = TRUE;
  for (const { guard, taken } of stepsBelow(from, path)) {
    const own = guard?.local ? guard.local() : guard?.bdd;
    if (!own || isLargerThan(own, LIMITS.testSize)) return undefined;
    all = and(all, taken ? own : not(own));
    if (isLargerThan(all, LIMITS.testSize)) return undefined;
  }
  return all;
}

function turnsToAny(from: Path, paths: readonly Path[]): Bdd | undefined {
  let any = FALSE;
  for (const path of paths) {
    const own = turnsTo(from, path);
    if (!own || isLargerThan(any, LIMITS.testSize * 4)) return undefined;
    any = or(any, own);
  }
  return any;
}

/** A guard that holds on any of the paths, worded for someone who is already on `from`. */
export function onAny(from: Path, paths: readonly Path[], bdd?: Bdd): Guard {
  return {
    bdd: bdd ?? paths.reduce((union, path) => or(union, path.bdd), FALSE),
    conditions: once(() => {
      const possible = paths.filter((path) => overlaps(from, path));
      return eitherOf(possible.map((path) => conditionsOf(path, from)));
    }),
  };
}

/** What holds on `path` and is not already known on `from`. */
export function conditionsOf(path: Path, from: Path): RawCondition[] {
  const isNews = ({ guard, taken }: Path): boolean => {
    const own = guard?.local?.() ?? guard?.bdd ?? TRUE;
    return mayMeet(from.bdd, taken ? not(own) : own);
  };
  return stepsBelow(from, path)
    .filter(isNews)
    .flatMap((step) => (step.wording ??= wording(step)));
}

function wording({ guard, taken }: Pick<Path, "guard" | "taken">): RawCondition[] {
  if (!guard) return [];
  if (taken) return guard.conditions();
  return denial(guard.conditions());
}

/** The steps of `path` after it parts from `from`, oldest first. */
function stepsBelow(from: Path, path: Path): Path[] {
  const steps: Path[] = [];
  let other: Path | undefined = from;
  for (let step: Path | undefined = path; step?.parent; step = step.parent) {
    while (other && other.depth > step.depth) other = other.parent;
    if (other === step) break;
    steps.push(step);
  }
  return steps.reverse();
}

function eitherOf(alternatives: readonly RawCondition[][]): RawCondition[] {
  if (alternatives.length === 1) return alternatives[0] as RawCondition[];
  const each = alternatives.flatMap((conditions) => combine("and", conditions) ?? []);
  const either = each.length < alternatives.length ? undefined : combine("or", each);
  return either ? [either] : [];
}

/** Says which ways out were not taken, since `if (a) { if (b) return }` reads best as `!(a && b)`. */
function unionConditions(start: Path, paths: readonly Path[]): RawCondition[] {
  const ways = paths.map((path) => stepsBelow(start, path));
  return waysOut(ways, 0)?.flatMap(deny) ?? eitherOf(ways.map((steps) => steps.flatMap(wording)));
}

type Turn = Pick<Path, "guard" | "taken">;

function deny(turns: readonly Turn[]): RawCondition[] {
  const [only] = turns;
  return only && turns.length === 1 ? wording({ ...only, taken: !only.taken }) : denial(turns.flatMap(wording));
}

/** The turns that none of `ways` takes. Undefined when they do not form one tree of two-way branches. */
function waysOut(ways: readonly Path[][], depth: number): Turn[][] | undefined {
  if (ways.some((steps) => steps.length === depth)) return [];
  const guard = ways[0]?.[depth]?.guard;
  if (ways.some((steps) => steps[depth]?.guard !== guard)) return undefined;
  const out: Turn[][] = [];
  for (const taken of [true, false]) {
    const onward = ways.filter((steps) => steps[depth]?.taken === taken);
    const below = onward.length === 0 ? [[]] : waysOut(onward, depth + 1);
    if (!below) return undefined;
    const isOnlyWay = onward.length === ways.length;
    out.push(...below.map((turns) => (isOnlyWay ? turns : [{ guard, taken }, ...turns])));
  }
  return out;
}
