// The nodes of all diagrams, in one array of integers. As objects, the millions of them would be most of what the
// garbage collector has to copy.

/** Twice a node's number, plus one for its negation. It is never zero. */
export type Bdd = number & { readonly diagram: unique symbol };

export const TRUE = 2 as Bdd;
export const FALSE = 3 as Bdd;

// A node's fields. SIZES holds a lower and an upper bound on how many nodes its diagram has, and the last walk that
// came by. PRINT is a hash of its diagram that does not depend on how many nodes were made before its unit.
const VARIABLE = 0;
const LOW = 1;
const HIGH = 2;
const SIZES = 3;
const PRINT = 4;
// A node is listed with the newest of its variable and its children. That one is nearly always at the processor's hand,
// which a bucket of one large table would not be.
const FIRST_LISTED = 5;
const NEXT_LISTED = 6;
const WIDTH = 7;

const LARGE = 255;
const WALKS = 32_768;
const FIRST_SIZE = 16_384;

let fields = new Int32Array(FIRST_SIZE * WIDTH);
let count = 2;
let walk = 0;

export function resetNodes(): void {
  count = 2;
}

/** A new variable, on top of all others. Its number is that of its own node. */
export function newVariable(print: number): Bdd {
  return add(count, FALSE, TRUE, print);
}

export function printOf(a: Bdd): number {
  return (fields[(a >> 1) * WIDTH + PRINT] as number) + (a & 1);
}

export function isVariable(a: Bdd): boolean {
  return variableOf(a) === a >> 1;
}

export function not(a: Bdd): Bdd {
  return (a ^ 1) as Bdd;
}

/** Zero for `TRUE` and `FALSE`. */
export function variableOf(a: Bdd): number {
  return fields[(a >> 1) * WIDTH + VARIABLE] as number;
}

export function low(a: Bdd): Bdd {
  return ((fields[(a >> 1) * WIDTH + LOW] as number) ^ (a & 1)) as Bdd;
}

export function high(a: Bdd): Bdd {
  return ((fields[(a >> 1) * WIDTH + HIGH] as number) ^ (a & 1)) as Bdd;
}

export function node(variable: number, whenFalse: Bdd, whenTrue: Bdd): Bdd {
  if (whenFalse === whenTrue) return whenFalse;
  const negated = whenTrue & 1;
  const lower = (whenFalse ^ negated) as Bdd;
  const upper = (whenTrue ^ negated) as Bdd;
  if (lower === FALSE && upper === TRUE) return (variable * 2 + negated) as Bdd;
  const list = Math.max(variable, lower >> 1, upper >> 1) * WIDTH + FIRST_LISTED;
  const all = fields;
  for (let each = all[list] as number; each !== 0; each = all[each * WIDTH + NEXT_LISTED] as number) {
    const at = each * WIDTH;
    if (all[at + LOW] === lower && all[at + HIGH] === upper && all[at + VARIABLE] === variable)
      return (each * 2 + negated) as Bdd;
  }
  const print = hash(hash(printOf((variable * 2) as Bdd), printOf(lower)), printOf(upper));
  const made = add(variable, lower, upper, print >> 2);
  fields[(made >> 1) * WIDTH + NEXT_LISTED] = fields[list] as number;
  fields[list] = made >> 1;
  return (made + negated) as Bdd;
}

function add(variable: number, whenFalse: Bdd, whenTrue: Bdd, print: number): Bdd {
  const at = count * WIDTH;
  if (at === fields.length) grow();
  const all = fields;
  const left = all[(whenFalse >> 1) * WIDTH + SIZES] as number;
  const right = all[(whenTrue >> 1) * WIDTH + SIZES] as number;
  all[at + VARIABLE] = variable;
  all[at + LOW] = whenFalse;
  all[at + HIGH] = whenTrue;
  all[at + PRINT] = print;
  all[at + FIRST_LISTED] = 0;
  all[at + SIZES] = bounds(
    1 + Math.max(left & LARGE, right & LARGE),
    1 + ((left >> 8) & LARGE) + ((right >> 8) & LARGE),
  );
  return (count++ * 2) as Bdd;
}

export function hash(a: number, b: number): number {
  const mixed = (Math.imul(a, 0x9e3779b1) + Math.imul(b, 0x85ebca6b)) | 0;
  return mixed ^ (mixed >>> 15);
}

/** `limit` must be below 255. */
export function isLargerThan(a: Bdd, limit: number): boolean {
  if (most(a) <= limit || least(a) > limit) return least(a) > limit;
  startWalk();
  const size = limit + 1 - countDown(a, limit + 1);
  fields[(a >> 1) * WIDTH + SIZES] = bounds(size, size > limit ? most(a) : size);
  return size > limit;
}

/** Oldest first. */
export function variablesIn(a: Bdd): number[] {
  const used = new Set<number>();
  const collect = (each: Bdd): void => {
    if (!isNewToWalk(each)) return;
    used.add(variableOf(each));
    collect(low(each));
    collect(high(each));
  };
  startWalk();
  collect(a);
  return [...used].sort((x, y) => x - y);
}

function bounds(lower: number, upper: number): number {
  return Math.min(lower, LARGE) | (Math.min(upper, LARGE) << 8);
}

function least(a: Bdd): number {
  return (fields[(a >> 1) * WIDTH + SIZES] as number) & LARGE;
}

function most(a: Bdd): number {
  return ((fields[(a >> 1) * WIDTH + SIZES] as number) >> 8) & LARGE;
}

/** Takes one from `left` for each node that this walk has not seen, and stops at zero. */
function countDown(a: Bdd, left: number): number {
  return left > 0 && isNewToWalk(a) ? countDown(high(a), countDown(low(a), left - 1)) : left;
}

function startWalk(): void {
  if (++walk < WALKS) return;
  for (let at = SIZES; at < count * WIDTH; at += WIDTH) fields[at] = (fields[at] as number) & 0xffff;
  walk = 1;
}

function isNewToWalk(a: Bdd): boolean {
  const at = (a >> 1) * WIDTH + SIZES;
  const sizes = fields[at] as number;
  if (a <= FALSE || sizes >> 16 === walk) return false;
  fields[at] = (sizes & 0xffff) | (walk << 16);
  return true;
}

/** Pages that are never written take no memory. */
function grow(): void {
  const larger = new Int32Array(fields.length * 4);
  larger.set(fields);
  fields = larger;
}
