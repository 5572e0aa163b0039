// Route paths as patterns. Holes: {x} one segment, {x?} zero or one, {x+} one or more, {x*} or * any number.
// (a|b/c) is a choice. `:x` is another spelling of {x}.

/** One segment. `parts` is its fixed text, split where it has holes; a bare hole is `["", ""]`. */
export interface Segment {
  parts: string[];
  repeats: boolean;
}

const MAX_SPELLINGS = 64;
const HOLE = /\{[^{}]*\}|\*/;
const ANY: Segment = { parts: ["", ""], repeats: false };
const MANY: Segment = { parts: ["", ""], repeats: true };

/** The spelling used in keys: holes in braces, fixed text in lower case, no trailing slash. */
export function normalizePath(path: string): string {
  return normalised(path);
}

const normalised = memoised((path) => {
  const normal = path
    .replace(/\{[^{}]*\}|(?<=^|[/.@(|-]):(\w+)([?*+]?)/g, (all, name, mark) => (name ? `{${name}${mark}}` : all))
    .replace(/(\{[^{}]*\})|[^{]+/g, (all, hole) => hole ?? all.toLowerCase());
  return normal.length > 1 ? normal.replace(/\/$/, "") : normal;
});

/** Whether one request fits both paths. */
export function pathsMeet(a: string, b: string): boolean {
  return spellings(a).some((left) => spellings(b).some((right) => align(left, right, segmentsMeet, true)));
}

/** Whether every request that fits `inner` also fits `outer`. */
export function pathCovers(outer: string, inner: string): boolean {
  return spellings(inner).every((right) => spellings(outer).some((left) => align(left, right, segmentCovers, false)));
}

/** Negative when `a` is the more specific path, zero for a tie. */
export function comparePathSpecificity(a: string, b: string): number {
  const other = specificity(b);
  return specificity(a).reduce((order, score, index) => order || (other[index] ?? 0) - score, 0);
}

function specificity(path: string): number[] {
  const normal = normalizePath(path);
  const segments = spellings(path)[0] ?? [];
  return [
    segments.filter(({ parts }) => parts.length === 1).length,
    segments.filter(({ parts }) => parts.length > 1 && parts.some(Boolean)).length,
    -(normal.match(/[?+]\}|\*/g)?.length ?? 0),
    -(normal.match(/\|/g)?.length ?? 0),
  ];
}

export const spellings = memoised((path): Segment[][] => expandChoices(normalizePath(path)).flatMap(expandSegments));

/** Pairing asks about the same few paths over and over. */
function memoised<Result>(compute: (path: string) => Result): (path: string) => Result {
  const results = new Map<string, Result>();
  return (path) => {
    const known = results.get(path);
    if (known !== undefined) return known;
    if (results.size > 50_000) results.clear();
    const result = compute(path);
    results.set(path, result);
    return result;
  };
}

/** The paths that a path with choices stands for. */
export function expandChoices(path: string): string[] {
  const pending = [path];
  const plain: string[] = [];
  for (let next = pending.pop(); next !== undefined && plain.length < MAX_SPELLINGS; next = pending.pop()) {
    const text = next;
    const choice = /\(([^()|]*\|[^()]*)\)/.exec(text);
    const options = choice?.[1]?.split("|").reverse() ?? [];
    if (choice) pending.push(...options.map((option) => text.replace(choice[0], () => option)));
    else plain.push(text);
  }
  return plain;
}

function expandSegments(path: string): Segment[][] {
  let heads: Segment[][] = [[]];
  for (const text of path.split("/").filter(Boolean)) {
    heads = heads.flatMap((head) => readings(text).map((tail) => [...head, ...tail])).slice(0, MAX_SPELLINGS);
  }
  return heads;
}

function readings(text: string): Segment[][] {
  if (/^(\*\w*|\{[^{}]*\*\})$/.test(text)) return [[MANY]];
  if (/^\{[^{}]*\+\}$/.test(text)) return [[ANY, MANY]];
  if (/^\{[^{}]*\?\}$/.test(text)) return [[ANY], []];
  const segment = { parts: text.split(HOLE), repeats: false };
  return [/(\*|[*+]\})$/.test(text) ? [segment, MANY] : [segment]];
}

type Fits = (left: Segment, right: Segment) => boolean;

/** Matches two segment lists. A repeating segment on the right absorbs the left only when `symmetric`. */
function align(left: Segment[], right: Segment[], fits: Fits, symmetric: boolean): boolean {
  const failed = new Set<number>();
  const from = (i: number, j: number): boolean => {
    const a = left[i];
    const b = right[j];
    const state = i * (right.length + 1) + j;
    if (!a && !b) return true;
    if (failed.has(state)) return false;
    failed.add(state);
    if (a?.repeats && (from(i + 1, j) || (b && from(i, j + 1)))) return true;
    if (b?.repeats) return symmetric && (from(i, j + 1) || (a !== undefined && from(i + 1, j)));
    return a !== undefined && b !== undefined && fits(a, b) && from(i + 1, j + 1);
  };
  return from(0, 0);
}

function segmentsMeet(a: Segment, b: Segment): boolean {
  if (a.parts.length === 1) return segmentCovers(b, a);
  if (b.parts.length === 1) return segmentCovers(a, b);
  const [headA = "", headB = ""] = [a.parts[0], b.parts[0]];
  const [tailA = "", tailB = ""] = [a.parts.at(-1), b.parts.at(-1)];
  return (headA.startsWith(headB) || headB.startsWith(headA)) && (tailA.endsWith(tailB) || tailB.endsWith(tailA));
}

function segmentCovers({ parts }: Segment, inner: Segment): boolean {
  const text = inner.parts.join("\0");
  if (parts.length === 1) return parts[0] === text;
  let at = 0;
  for (const [index, part] of parts.slice(0, -1).entries()) {
    const found = text.indexOf(part, at);
    if (found < 0 || (index === 0 && found > 0)) return false;
    at = found + part.length;
  }
  return text.slice(at).endsWith(parts.at(-1) ?? "");
}
