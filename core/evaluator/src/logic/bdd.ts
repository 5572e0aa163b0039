// Binary decision diagrams, which say whether a path is possible. The newest variable is on top, so that adding a
// test to a path costs one node. Nodes are interned in their variable, and are collected with it.
import { Exhausted, LIMITS } from "../limits.js";

interface Variable {
  readonly order: number;
  /** A hash table of its nodes, chained through `next`. */
  buckets: (Bdd | undefined)[];
  count: number;
}

let nodes = 0;

/** A node is made together with its negation. The one with the even id is the one that is interned. */
export class Bdd {
  readonly id = nodes++ | 0;
  readonly negation: Bdd;
  next: Bdd | undefined = undefined;
  /** The last walk that came by. */
  visit = 0;

  constructor(
    readonly variable: Variable,
    readonly low: Bdd,
    readonly high: Bdd,
    negation?: Bdd,
  ) {
    this.negation = negation ?? new Bdd(variable, low?.negation, high?.negation, this);
  }
}

export const TRUE = new Bdd({ order: 0, buckets: [], count: 0 }, undefined as never, undefined as never);
export const FALSE = TRUE.negation;

// Recent conjunctions. A newer one takes the slot of an older one. One that is only known to be possible is undefined.
const SLOTS = 1 << 15;
const operands = new Int32Array(SLOTS * 2);
const results = new Array<Bdd | undefined>(SLOTS).fill(FALSE);

const TOO_MANY_PATHS = new Exhausted("it has too many paths");

let variables = 0;
let work = 0;
let workLimit: number = LIMITS.logicNodes;
let walks = 0;

let standIns = new Map<Bdd, Bdd>();

export function resetWork(): void {
  work = 0;
  standIns = new Map();
}

/** For a unit that is evaluated inside another. It gives what puts the outer one's count back. */
export function suspendWork(): () => void {
  const before = { work, workLimit, standIns };
  workLimit = LIMITS.logicNodes;
  return () => {
    ({ work, workLimit, standIns } = before);
  };
}

/** Throws `Exhausted` when `body` does more work than this. */
export function withWorkLimit<Result>(limit: number, body: () => Result): Result {
  const outer = workLimit;
  workLimit = Math.min(outer, work + limit);
  try {
    return body();
  } finally {
    workLimit = outer;
  }
}

export function fresh(): Bdd {
  return node({ order: ++variables, buckets: [undefined], count: 0 }, FALSE, TRUE);
}

/** How many variables have been made, to tell how many a piece of code added. */
export function variableCount(): number {
  return variables;
}

export function not(a: Bdd): Bdd {
  return a.negation;
}

export function and(a: Bdd, b: Bdd): Bdd {
  if (a === b || b === TRUE) return a;
  if (a === TRUE) return b;
  if (a === FALSE || b === FALSE || a.negation === b) return FALSE;
  if (isBelow(a, b)) return and(b, a);
  const slot = hash(a, b) & (SLOTS - 1);
  const known = isRemembered(slot, a, b) && results[slot];
  if (known) return known;
  spend();
  const same = a.variable === b.variable;
  const low = and(a.low, same ? b.low : b);
  const high = and(a.high, same ? b.high : b);
  return remember(slot, a, b, low === a.low && high === a.high ? a : node(a.variable, low, high));
}

export function or(a: Bdd, b: Bdd): Bdd {
  return and(a.negation, b.negation).negation;
}

export function implies(a: Bdd, b: Bdd): boolean {
  return !meets(a, b.negation);
}

/** Stops at the first run that both hold on, and makes no node. */
export function meets(a: Bdd, b: Bdd): boolean {
  if (a === FALSE || b === FALSE || a.negation === b) return false;
  if (a === b || a === TRUE || b === TRUE) return true;
  if (isBelow(a, b)) return meets(b, a);
  const slot = hash(a, b) & (SLOTS - 1);
  if (isRemembered(slot, a, b)) return results[slot] !== FALSE;
  spend();
  const same = a.variable === b.variable;
  const isPossible = meets(a.low, same ? b.low : b) || meets(a.high, same ? b.high : b);
  remember(slot, a, b, isPossible ? undefined : FALSE);
  return isPossible;
}

/** Like `meets`, for a question whose answer may err towards yes. It costs little, and nothing of the unit's budget. */
export function mayMeet(a: Bdd, b: Bdd): boolean {
  const before = { work, workLimit };
  [work, workLimit] = [0, LIMITS.glanceNodes];
  try {
    return meets(a, b);
  } catch (error) {
    if (error !== TOO_MANY_PATHS) throw error;
    return true;
  } finally {
    ({ work, workLimit } = before);
  }
}

/** Whether it is one variable that `b` knows nothing of, so that joining the two costs one node. */
export function isNewerThan(a: Bdd, b: Bdd): boolean {
  return a.variable.order > b.variable.order && a.low.variable.order === 0 && a.high.variable.order === 0;
}

export function isLargerThan(a: Bdd, limit: number): boolean {
  const walk = ++walks;
  let left = limit;
  const exceeds = (each: Bdd): boolean => {
    if (each.variable.order === 0 || each.visit === walk) return false;
    each.visit = walk;
    return --left < 0 || exceeds(each.low) || exceeds(each.high);
  };
  return exceeds(a);
}

/** A new variable in place of a test. It forgets how the test relates to others, and so allows more paths. */
export function standIn(a: Bdd): Bdd {
  const known = standIns.get(a) ?? fresh();
  standIns.set(a, known).set(a.negation, known.negation);
  return known;
}

export function hasStandIn(a: Bdd): boolean {
  return standIns.has(a);
}

/** The variables that have one value on every run of `a`, with those values. */
export function certainties(a: Bdd): Bdd {
  const used = new Set<Variable>();
  const walk = ++walks;
  const collect = (each: Bdd): void => {
    if (each.variable.order === 0 || each.visit === walk) return;
    each.visit = walk;
    used.add(each.variable);
    collect(each.low);
    collect(each.high);
  };
  collect(a);
  return [...used]
    .sort((x, y) => x.order - y.order)
    .map((variable) => node(variable, FALSE, TRUE))
    .flatMap((holds) => [holds, holds.negation].filter((fact) => implies(a, fact)))
    .reduce(and, TRUE);
}

function isBelow(a: Bdd, b: Bdd): boolean {
  return a.variable === b.variable ? a.id < b.id : a.variable.order < b.variable.order;
}

function spend(): void {
  if (++work > workLimit) throw TOO_MANY_PATHS;
}

function isRemembered(slot: number, a: Bdd, b: Bdd): boolean {
  return operands[slot * 2] === a.id && operands[slot * 2 + 1] === b.id;
}

function remember<Result extends Bdd | undefined>(slot: number, a: Bdd, b: Bdd, result: Result): Result {
  operands[slot * 2] = a.id;
  operands[slot * 2 + 1] = b.id;
  results[slot] = result;
  return result;
}

function hash(a: Bdd, b: Bdd): number {
  const mixed = Math.imul(a.id, 0x9e3779b1) + Math.imul(b.id, 0x85ebca6b);
  return (mixed ^ (mixed >>> 15)) & 0x3fffffff;
}

function node(variable: Variable, low: Bdd, high: Bdd): Bdd {
  if (low === high) return low;
  if (high.id & 1) return node(variable, low.negation, high.negation).negation;
  for (let each = variable.buckets[hash(low, high) & (variable.buckets.length - 1)]; each; each = each.next) {
    if (each.low === low && each.high === high) return each;
  }
  if (++variable.count > variable.buckets.length * 2) grow(variable);
  return insert(variable, new Bdd(variable, low, high));
}

function insert({ buckets }: Variable, made: Bdd): Bdd {
  const slot = hash(made.low, made.high) & (buckets.length - 1);
  made.next = buckets[slot];
  buckets[slot] = made;
  return made;
}

function grow(variable: Variable): void {
  const old = variable.buckets;
  variable.buckets = new Array(old.length * 8).fill(undefined);
  for (let each of old) {
    while (each) {
      const { next } = each;
      insert(variable, each);
      each = next;
    }
  }
}
