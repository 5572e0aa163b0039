// Says what holds on a path in the program's own words. It runs only for the few paths that end up in a summary.
import type { RawCondition } from "@suss/extractor";
import { mayMeet, not, TRUE } from "./bdd.js";
import { CUT_SHORT, combine, condition, denial, inWords, needsSaying, opaque, sizeOf } from "./conditions.js";
import { lastShared, overlaps, type Path, stepsBelow } from "./path.js";

const MOST_WAYS = 24;

/** What holds on `path` and is not already known on `from`. */
function conditionsOf(path: Path, from: Path): RawCondition[] {
  return stepsBelow(from, path).flatMap((step) => (isNews(step, from) ? wordingOf(step) : []));
}

/** The latest of the conditions that need saying. One condition stands for those that would exceed `tests`. */
export function conditionsWithin(path: Path, from: Path, tests: number): RawCondition[] {
  const said: RawCondition[] = [];
  let left = tests;
  let isCut = false;
  latestFirst(path, from, (each) => {
    isCut = left <= 0;
    if (isCut) return false;
    const size = sizeOf(each.predicate, left);
    said.push(size > left ? inWords(each) : each);
    left -= size;
    return true;
  });
  if (isCut) said.push(EARLIER);
  return said.reverse();
}

/** The latest few conditions under which someone who is on `from` is also on one of the paths. */
export function conditionsOnAny(from: Path, paths: readonly Path[], count: number): RawCondition[] {
  const latest = (path: Path): RawCondition[] => {
    const said: RawCondition[] = [];
    latestFirst(path, from, (each) => said.push(each) < count);
    return said.reverse();
  };
  return eitherOf(sampleOf(paths).map(latest));
}

const EARLIER: RawCondition = { ...condition(opaque(CUT_SHORT)), positive: false };

/** Goes through the conditions that need saying, for as long as `take` wants more. */
function latestFirst(path: Path, from: Path, take: (condition: RawCondition) => boolean): void {
  const shared = lastShared(from, path);
  for (let step = path; step !== shared && step.parent; step = step.parent) {
    const words = isNews(step, from) ? wordingOf(step) : [];
    for (let at = words.length - 1; at >= 0; at--) {
      const each = words[at] as RawCondition;
      if (needsSaying(each) && !take(each)) return;
    }
  }
}

function isNews({ guard, taken }: Path, from: Path): boolean {
  const own = guard?.local?.() ?? guard?.bdd ?? TRUE;
  return mayMeet(from.bdd, taken ? not(own) : own);
}

function wordingOf(step: Path): RawCondition[] {
  step.wording ??= wording(step);
  return step.wording;
}

function wording({ guard, taken }: Turn): RawCondition[] {
  if (!guard) return [];
  return taken ? guard.conditions() : denial(guard.conditions());
}

export function conditionsOfAny(from: Path, paths: readonly Path[]): RawCondition[] {
  return eitherOf(sampleOf(paths, (path) => overlaps(from, path)).map((path) => conditionsOf(path, from)));
}

/** So many ways are one opaque condition, whose text only quotes the first. The last is often the usual one. */
function sampleOf<Way>(ways: readonly Way[], counts: (way: Way) => boolean = () => true): Way[] {
  const sample: Way[] = [];
  for (const way of ways) if (counts(way) && sample.push(way) === MOST_WAYS) break;
  const last = sample.length === MOST_WAYS ? ways.findLast(counts) : undefined;
  return last ? sample.with(-1, last) : sample;
}

function eitherOf(alternatives: readonly RawCondition[][]): RawCondition[] {
  if (alternatives.length === 1) return alternatives[0] as RawCondition[];
  const each = alternatives.flatMap((conditions) => combine("and", conditions) ?? []);
  const either = each.length < alternatives.length ? undefined : combine("or", each);
  return either ? [either] : [];
}

/** Says which ways out were not taken, since `if (a) { if (b) return }` reads best as `!(a && b)`. */
export function unionConditions(start: Path, paths: readonly Path[]): RawCondition[] {
  const ways = paths.map((path) => stepsBelow(start, path));
  return waysOut(ways, 0)?.flatMap(deny) ?? eitherOf(sampleOf(ways).map((steps) => steps.flatMap(wordingOf)));
}

type Turn = Pick<Path, "guard" | "taken">;

function deny(turns: readonly Turn[]): RawCondition[] {
  const [only] = turns;
  return only && turns.length === 1
    ? wording({ guard: only.guard, taken: !only.taken })
    : denial(turns.flatMap(wording));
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
