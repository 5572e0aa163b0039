// Binary decision diagrams, which say whether a path is possible. The newest variable is on top, so that adding a
// test to a path costs one node.
import { Exhausted, LIMITS } from "../limits.js";
import {
  type Bdd,
  FALSE,
  hash,
  high,
  isLargerThan,
  isVariable,
  low,
  newVariable,
  node,
  not,
  printOf,
  resetNodes,
  TRUE,
  variableOf,
} from "./nodes.js";

export { type Bdd, FALSE, isLargerThan, not, TRUE };

// Recent conjunctions: two operands, a result and a round in each slot. A newer one takes the slot of an older one.
// What is forgotten counts as work, and work decides where a unit is approximated. So that a unit gives the same result
// whichever ran before it, slots go by print, a round knows only its own entries, and a nested unit has its own table.
const SLOTS = 1 << 13;
const tables: Int32Array[] = [new Int32Array(SLOTS * 4)];
let depth = 0;
let recent = tables[0] as Int32Array;
let rounds = 0;
let round = 0;
let ordinal = 0;
/** The result of a conjunction that is only known to be possible. */
const POSSIBLE = 0;
const FORGOTTEN = -1;

const TOO_MANY_PATHS = new Exhausted("it has too many paths");

let variables = 0;
let approximations = 0;
let work = 0;
let workLimit: number = LIMITS.logicNodes;
let standIns: Map<Bdd, Bdd> | undefined;

/** No diagram that was made before may be used afterwards. */
export function resetDiagrams(): void {
  resetNodes();
  resetWork();
  variables = 0;
}

export function resetWork(): void {
  work = ordinal = 0;
  round = ++rounds;
  standIns = undefined;
}

/** For a unit that is evaluated inside another. It gives what puts the outer one's count back. */
export function suspendWork(limit: number = LIMITS.logicNodes): () => void {
  const before = { work, workLimit, standIns, depth, recent, round, ordinal, variables, approximations };
  recent = tables[++depth] ?? new Int32Array(SLOTS * 4);
  tables[depth] = recent;
  workLimit = limit;
  return () => {
    ({ work, workLimit, standIns, depth, recent, round, ordinal, variables, approximations } = before);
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

/** The same, but the work is not held against the unit, whose budget of steps bounds how often this is called. */
export function withOwnWork<Result>(limit: number, body: () => Result): Result {
  const workBefore = work;
  const limitBefore = workLimit;
  workLimit = work + limit;
  try {
    return body();
  } finally {
    work = workBefore;
    workLimit = limitBefore;
  }
}

/** The same for a question about diagrams alone. Undefined when it takes more. */
export function unlessCostly<Result>(limit: number, question: () => Result): Result | undefined {
  try {
    return withOwnWork(limit, question);
  } catch (error) {
    if (error !== TOO_MANY_PATHS) throw error;
    return undefined;
  }
}

export function workDone(): number {
  return work;
}

/** Takes the count back to an earlier one, and far enough to leave room for more. */
export function forgiveWork(earlier: number): void {
  work = Math.min(earlier, workLimit >> 1);
}

export function fresh(): Bdd {
  variables++;
  return newVariable(++ordinal * 2);
}

/** How many variables have been made, those of nested units aside, to tell how many a piece of code added. */
export function variableCount(): number {
  return variables;
}

export function and(a: Bdd, b: Bdd): Bdd {
  if (a === b || b === TRUE) return a;
  if (a === TRUE) return b;
  if (a === FALSE || b === FALSE || a === not(b)) return FALSE;
  const top = variableOf(a);
  const other = variableOf(b);
  if (top < other || (top === other && a < b)) return and(b, a);
  if (top === a >> 1 && top > other) return a & 1 ? node(top, b, FALSE) : node(top, FALSE, b);
  const slot = slotOf(a, b);
  const known = recall(slot, a, b);
  if (known > POSSIBLE) return known as Bdd;
  if (++work > workLimit) throw TOO_MANY_PATHS;
  const lower = low(a);
  const upper = high(a);
  const whenFalse = and(lower, top === other ? low(b) : b);
  const whenTrue = and(upper, top === other ? high(b) : b);
  const result = whenFalse === lower && whenTrue === upper ? a : node(top, whenFalse, whenTrue);
  remember(slot, a, b, result);
  return result;
}

export function or(a: Bdd, b: Bdd): Bdd {
  return not(and(not(a), not(b)));
}

export function implies(a: Bdd, b: Bdd): boolean {
  return !meets(a, not(b));
}

/** Stops at the first run that both hold on, and makes no node. */
export function meets(a: Bdd, b: Bdd): boolean {
  if (a === FALSE || b === FALSE || a === not(b)) return false;
  if (a === b || a === TRUE || b === TRUE) return true;
  const top = variableOf(a);
  const other = variableOf(b);
  if (top < other || (top === other && a < b)) return meets(b, a);
  if (top === a >> 1 && top > other) return true;
  const slot = slotOf(a, b);
  const known = recall(slot, a, b);
  if (known !== FORGOTTEN) return known !== FALSE;
  if (++work > workLimit) throw TOO_MANY_PATHS;
  const isPossible = meets(low(a), top === other ? low(b) : b) || meets(high(a), top === other ? high(b) : b);
  remember(slot, a, b, isPossible ? POSSIBLE : FALSE);
  return isPossible;
}

/** Like `meets`, for a question whose answer may err towards yes. It costs little, and nothing of the unit's budget. */
export function mayMeet(a: Bdd, b: Bdd): boolean {
  const workBefore = work;
  const limitBefore = workLimit;
  workLimit = work + LIMITS.glanceNodes;
  try {
    return meets(a, b);
  } catch (error) {
    if (error !== TOO_MANY_PATHS) throw error;
    return true;
  } finally {
    work = workBefore;
    workLimit = limitBefore;
  }
}

/** Whether it is one variable that `b` knows nothing of, so that joining the two costs one node. */
export function isNewerThan(a: Bdd, b: Bdd): boolean {
  return isVariable(a) && a >> 1 > variableOf(b);
}

/** A new variable in place of a test. It forgets how the test relates to others, and so allows more paths. */
export function standIn(a: Bdd): Bdd {
  approximations++;
  standIns ??= new Map();
  const known = standIns.get(a);
  if (known) return known;
  const made = fresh();
  standIns.set(a, made).set(not(a), not(made));
  return made;
}

/** How often a stand-in has been used, those of nested units aside, to tell whether a piece of code was read exactly. */
export function approximationCount(): number {
  return approximations;
}

export function hasStandIn(a: Bdd): boolean {
  return standIns?.has(a) === true;
}

/** The variables that have one value on every run of `a`, with those values. */
export function certainties(a: Bdd): Bdd {
  const known = new Map<Bdd, readonly Bdd[]>([[TRUE, []]]);
  const factsOf = (each: Bdd): readonly Bdd[] => {
    const facts = known.get(each) ?? factsAt(each);
    known.set(each, facts);
    return facts;
  };
  const factsAt = (each: Bdd): readonly Bdd[] => {
    const holds = node(variableOf(each), FALSE, TRUE);
    if (low(each) === FALSE) return [...factsOf(high(each)), holds];
    if (high(each) === FALSE) return [...factsOf(low(each)), not(holds)];
    const [whenFalse, whenTrue] = [factsOf(low(each)), factsOf(high(each))];
    return whenFalse.filter((fact) => whenTrue.includes(fact));
  };
  return a === FALSE ? TRUE : factsOf(a).reduce(and, TRUE);
}

function slotOf(a: Bdd, b: Bdd): number {
  return (hash(printOf(a), printOf(b)) & (SLOTS - 1)) * 4;
}

function recall(slot: number, a: Bdd, b: Bdd): number {
  const table = recent;
  return table[slot] === a && table[slot + 1] === b && table[slot + 3] === round
    ? (table[slot + 2] as number)
    : FORGOTTEN;
}

function remember(slot: number, a: Bdd, b: Bdd, result: number): void {
  const table = recent;
  table[slot] = a;
  table[slot + 1] = b;
  table[slot + 2] = result;
  table[slot + 3] = round;
}
