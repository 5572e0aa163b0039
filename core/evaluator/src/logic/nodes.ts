// The nodes of all diagrams, in one array of integers. As objects, the millions of them would be most of what the
// garbage collector has to copy.

/** Twice a node's number, plus one for its negation. It is never zero. */
export type Bdd = number & { readonly diagram: unique symbol };

export const TRUE = 2 as Bdd;
export const FALSE = 3 as Bdd;

// A node's fields. SIZES holds a lower and an upper bound on how many nodes its diagram has, and the last walk that
// came by.
const [VARIABLE, LOW, HIGH, NEXT, SIZES, WIDTH] = [0, 1, 2, 3, 4, 5] as const;
const LARGE = 255;
const WALKS = 1 << 15;
const FIRST_SIZE = 1 << 14;

let buckets = new Int32Array(FIRST_SIZE);
let fields = new Int32Array(FIRST_SIZE * WIDTH);
let count = 2;

let walk = 0;

export function resetNodes(): void {
  fields = new Int32Array(FIRST_SIZE * WIDTH);
  buckets = new Int32Array(FIRST_SIZE);
  count = 2;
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
  if (whenTrue & 1) return not(node(variable, not(whenFalse), not(whenTrue)));
  if (count * WIDTH === fields.length) grow();
  const bucket = bucketOf(variable, whenFalse, whenTrue);
  for (let each = buckets[bucket] as number; each > 0; each = fields[each * WIDTH + NEXT] as number) {
    const at = each * WIDTH;
    if (fields[at + VARIABLE] === variable && fields[at + LOW] === whenFalse && fields[at + HIGH] === whenTrue)
      return (each * 2) as Bdd;
  }
  const at = count * WIDTH;

  fields[at + VARIABLE] = variable;
  fields[at + LOW] = whenFalse;
  fields[at + HIGH] = whenTrue;
  fields[at + NEXT] = buckets[bucket] as number;
  fields[at + SIZES] = bounds(1 + Math.max(least(whenFalse), least(whenTrue)), 1 + most(whenFalse) + most(whenTrue));
  buckets[bucket] = count;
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

function grow(): void {
  const larger = new Int32Array(fields.length * 2);
  larger.set(fields);
  fields = larger;
  buckets = new Int32Array(buckets.length * 2);
  for (let each = 2; each < count; each++) {
    const own = (each * 2) as Bdd;
    const bucket = bucketOf(variableOf(own), low(own), high(own));
    fields[each * WIDTH + NEXT] = buckets[bucket] as number;
    buckets[bucket] = each;
  }
}

/** The nodes of one unit have neighbouring variables, and so share a stretch of the table. */
function bucketOf(variable: number, whenFalse: Bdd, whenTrue: Bdd): number {
  return (variable * 4 + (hash(whenFalse, whenTrue) & 0x1ffff)) & (buckets.length - 1);
}
