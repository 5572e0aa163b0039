// A path is the set of runs that reach a point. Its diagram decides what is possible, and its list of tests is kept
// to say so in the program's own words. The words are worked out only for the few paths that end up in a summary.
import type { RawCondition } from "@suss/extractor";
import { LIMITS } from "../limits.js";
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
  unlessCostly,
} from "./bdd.js";
import { abridged, condition, unusual } from "./conditions.js";
import { conditionsOfAny, unionConditions } from "./wording.js";

export class Guard {
  private words: RawCondition[] | undefined;
  /** It stands for a union of paths, and holds on more runs than they do. */
  isWidened = false;

  constructor(
    readonly bdd: Bdd,
    private readonly say: () => RawCondition[],
    /** It is a test of the program, which a stand-in may replace. Any other guard tells paths apart, and stays exact. */
    readonly isTest = false,
    /** A smaller diagram that says the same on the path that the guard extends. */
    readonly local?: () => Bdd | undefined,
  ) {}

  /** All of these hold exactly when the guard does. */
  conditions(): RawCondition[] {
    this.words ??= abridged(this.say());
    return this.words;
  }
}

let paths = 0;

export class Path {
  readonly id = ++paths;
  readonly depth: number;
  /** A far ancestor, placed so that any other is a logarithmic number of hops away. */
  readonly leap: Path;
  wording: RawCondition[] | undefined;
  /** The tests that lead here from the ancestor that was last asked about. */
  turns: Bdd | undefined;
  turnsFrom: Path | undefined;

  constructor(
    readonly bdd: Bdd,
    readonly parent?: Path,
    readonly guard?: Guard,
    readonly taken = true,
  ) {
    this.depth = parent ? parent.depth + 1 : 0;
    const isEven = parent && parent.depth - parent.leap.depth === parent.leap.depth - parent.leap.leap.depth;
    this.leap = isEven ? parent.leap.leap : (parent ?? this);
  }
}

export const ROOT = new Path(TRUE);
export const DEAD = new Path(FALSE);

export function extend(parent: Path, guard: Guard, taken: boolean): Path {
  const bdd = and(parent.bdd, taken ? guard.bdd : not(guard.bdd));
  if (bdd === parent.bdd) return parent;
  return bdd === FALSE ? DEAD : new Path(bdd, parent, guard, taken);
}

/** Something that may happen or not, such as a call failing. */
export function chance(text: () => string): Guard {
  return new Guard(fresh(), () => [condition(unusual(text()), text())]);
}

/** The union of paths that all went through `start`. */
export function join(start: Path, paths: readonly Path[]): Path {
  const live = paths.filter((path) => path !== DEAD);
  if (live.length === 0) return DEAD;
  if (live.length === 1) return live[0]?.bdd === start.bdd ? start : (live[0] as Path);
  const bdd = live.reduce((union, path) => or(union, path.bdd), FALSE);
  if (bdd === start.bdd) return start;
  const local = once(() => turnsToAny(start, live));
  return new Path(bdd, start, new Guard(bdd, () => unionConditions(start, live), false, local));
}

/** The same, but a union that is costly to work out is widened to what the paths have in common. */
export function roughJoin(start: Path, paths: readonly Path[]): Path {
  const live = paths.filter((path) => path !== DEAD);
  if (live.length <= 1) return join(start, live);
  const exact = unlessCostly(LIMITS.joinNodes, () => join(start, live));
  if (exact && !isLargerThan(exact.bdd, LIMITS.hugePath)) return exact;
  const shared = live.reduce(lastShared);
  const guard = new Guard(fresh(), () => unionConditions(shared, live));
  guard.isWidened = true;
  return extend(shared, guard, true);
}

/**
 * Says, for someone who is already on `from`, whether they are on `path`. It is exact while that is cheap. After
 * that it is a stand-in, the same one each time, so that all the values that one branch chose still go together.
 */
export function selector(from: Path, path: Path): Bdd {
  if (path === DEAD) return FALSE;
  const turns = turnsTo(lastShared(from, path), path);
  const exact = turns ?? path.bdd;
  if (!meets(from.bdd, exact)) return FALSE;
  if (implies(from.bdd, exact)) return TRUE;
  return !turns || hasStandIn(path.bdd) || isLong(from) ? standIn(path.bdd) : turns;
}

/** Whether some run is on both paths. The shape of the paths often says so, at less cost than their diagrams. */
export function overlaps(a: Path, b: Path): boolean {
  if (a === DEAD || b === DEAD) return false;
  const shared = lastShared(a, b);
  if (shared === a || shared === b) return true;
  const left = ancestorAt(a, shared.depth + 1);
  const right = ancestorAt(b, shared.depth + 1);
  return (left.guard !== right.guard || left.taken === right.taken) && mayMeet(a.bdd, b.bdd);
}

/** Whether every run on `from` is seen, at little cost, to be on `path` too. */
export function isCertainOn(from: Path, path: Path): boolean {
  return !mayMeet(from.bdd, not(path.bdd));
}

/** Whether one more test of an older variable might double a diagram that is large already. */
export function isLong(path: Path): boolean {
  return isLargerThan(path.bdd, LIMITS.pathSize);
}

function ancestorAt(path: Path, depth: number): Path {
  let step = path;
  while (step.depth > depth) step = step.leap.depth >= depth ? step.leap : (step.parent as Path);
  return step;
}

/** Where two paths part. */
export function lastShared(a: Path, b: Path): Path {
  let left = ancestorAt(a, b.depth);
  let right = ancestorAt(b, a.depth);
  while (left !== right && left.parent && right.parent) {
    const canLeap = left.leap !== right.leap;
    left = canLeap ? left.leap : left.parent;
    right = canLeap ? right.leap : right.parent;
  }
  return right;
}

/** The tests that lead to `path` from one of its ancestors. Undefined when they are too many. */
function turnsTo(ancestor: Path, path: Path): Bdd | undefined {
  const { parent, guard } = path;
  if (path === ancestor || !parent || !guard) return TRUE;
  if (path.turnsFrom === ancestor) return path.turns;
  const before = path.depth - ancestor.depth > LIMITS.testSize * 2 ? undefined : turnsTo(ancestor, parent);
  const own = before && (guard.local ? guard.local() : guard.bdd);
  const all =
    before && own && !isLargerThan(own, LIMITS.testSize) ? and(before, path.taken ? own : not(own)) : undefined;
  path.turnsFrom = ancestor;
  path.turns = all && !isLargerThan(all, LIMITS.testSize) ? all : undefined;
  return path.turns;
}

function turnsToAny(from: Path, paths: readonly Path[]): Bdd | undefined {
  let any = FALSE;
  for (const path of paths) {
    const own = turnsTo(lastShared(from, path), path);
    if (!own || isLargerThan(any, LIMITS.testSize * 4)) return undefined;
    any = or(any, own);
  }
  return any;
}

/** A guard that holds on any of the paths, worded for someone who is already on `from`. */
export function onAny(from: Path, paths: readonly Path[], bdd?: Bdd): Guard {
  const union = bdd ?? paths.reduce((soFar, path) => or(soFar, path.bdd), FALSE);
  return new Guard(union, () => conditionsOfAny(from, paths));
}

/** The steps of `path` after it parts from `from`, oldest first. */
export function stepsBelow(from: Path, path: Path): Path[] {
  const steps: Path[] = [];
  const shared = lastShared(from, path);
  for (let step = path; step !== shared && step.parent; step = step.parent) steps.push(step);
  return steps.reverse();
}
