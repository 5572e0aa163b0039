// Middleware asks about a path that has parameters, as in `/^\/admin/.test(path)`. A parameter is taken to hold an id, and
// no word that code looks for, so a test is decided when it gives one answer for every kind of id.

const IDS = ["8315", "e3b0c442-98fc-4c14-9afb-f4c8996fb924", "5f8d0d55b54764421b7156c3", "zq"];
const QUERY = /\?\*$/;
/** A wildcard, an optional parameter, and one that has a pattern or takes several segments. */
const IRREGULAR = /[*+?(]|.:/;

/**
 * Paths that a route's own stands for. None when a hole may be anything, as the first segment of `/:page` may, or when
 * the question spells out a value for it, as `/users/me` does for `/users/:id`.
 */
export function samplePaths(path: string, holes: RegExp, question = ""): string[] {
  const every = new RegExp(holes, "g");
  const bare = path.replace(QUERY, "");
  const isSpelledOut = (at: number): boolean =>
    question
      .replaceAll("\\/", "/")
      .split(/[^/]*\/$/.exec(bare.slice(0, at))?.[0] ?? "/")
      .some((after, piece) => piece > 0 && /^[(?:]*[\w-]/.test(after));
  const isPlain = ({ 0: hole, index }: RegExpExecArray): boolean =>
    index > 1 && !IRREGULAR.test(hole) && !isSpelledOut(index);
  if (bare.includes("(") || ![...bare.matchAll(every)].every(isPlain)) return [];
  return IDS.map((id, at) => bare.replace(every, id) + (bare !== path && at % 2 ? "?zq=1" : ""));
}

export function hasQuery(path: string): boolean {
  return QUERY.test(path);
}
