import { PathIndex, pathCovers } from "@suss/behavioral-ir";

/** Positions in the list of paths. */
interface Matches {
  /** Those that some request to the path would reach. */
  meeting: number[];
  /** Those that every request would reach. */
  covering: number[];
}

/** Which of a list of paths match a given one. Each is worked out once. */
export class PathMatches {
  readonly #index = new PathIndex<number>();
  readonly #known = new Map<string, Matches>();

  constructor(readonly paths: readonly string[]) {
    for (const [position, path] of paths.entries()) this.#index.add(path, position);
  }

  at(path: string): Matches {
    let matches = this.#known.get(path);
    if (!matches) {
      const meeting = this.#index.meeting(path);
      matches = { meeting, covering: meeting.filter((position) => pathCovers(this.paths[position] as string, path)) };
      this.#known.set(path, matches);
    }
    return matches;
  }
}

/** A check has a table of the code's routes, and may have one that adds what is only declared. */
const KEPT = 2;
let recent: PathMatches[] = [];

/** Most edits leave a project's paths as they were, so the next check gets the same matches. */
export function matchesOf(paths: readonly string[]): PathMatches {
  const isSame = (known: PathMatches): boolean =>
    known.paths.length === paths.length && known.paths.every((path, at) => path === paths[at]);
  const matches = recent.find(isSame) ?? new PathMatches(paths);
  recent = [matches, ...recent.filter((other) => other !== matches)].slice(0, KEPT);
  return matches;
}
