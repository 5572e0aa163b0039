import type { Writes } from "@suss/syntax";
import type { Note } from "../project/origin.js";

/**
 * What one read leaves for the next, as plain JSON. It holds only for the same packs and options, and while no file
 * that the adapter resolves imports with has changed.
 */
export interface Memo {
  /** Covers the list of files. */
  readonly layout: string;
  /** The hash of each file, and the answer to each question about all files. */
  readonly states: (readonly [name: string, state: string] | null)[];
  readonly scans: Record<string, Scan>;
  /** What each search of the sources found, by file. */
  readonly searches: Record<string, Record<string, unknown>>;
  /** Here and among the states, null is a free place. */
  readonly origins: (StoredOrigin | null)[];
  readonly modules: Record<string, { readonly origin: number; readonly wasRun: boolean }>;
  readonly units: Record<
    string,
    { readonly origin: number; readonly result: unknown; readonly interacting: readonly Interacting[] }
  >;
  /** How often each row was used. */
  matches: number[];
}

/** What was found in a file's text without parsing it. */
export interface Scan {
  readonly hash: string;
  length?: number;
  names?: { present: string[]; absent: string[] };
  specifiers?: readonly string[];
  /** Where each specifier leads: a file's path, or another kind of answer after a NUL. */
  targets?: readonly string[];
  /** Covers its text and its targets. */
  state?: string;
  /** The same for its skeleton, and for the bodies that set-up ran. */
  parts?: Record<string, string>;
  writes?: Writes;
}

export type Interacting = readonly [pack: string, file: string, start: number, end: number];

export interface StoredOrigin {
  /** Positions in the memo's `states`. */
  readonly files: readonly number[];
  readonly uses: readonly number[];
  readonly notes: readonly Note[];
}

/** `earlier` is what the last memo has for the name. */
export type StateOf = (name: string, earlier?: string) => string;

/** The origins that read something which has changed, and all that used their values. */
export function changedOrigins({ states, origins }: Memo, stateOf: StateOf): Set<number> {
  const isEdited = states.map((entry) => entry !== null && entry[1] !== stateOf(entry[0], entry[1]));
  const isChanged = origins.map((origin) => origin?.files.some((file) => isEdited[file]) ?? false);
  const changed = new Set<number>();
  // An origin is most often before those that it uses, so a few rounds from the end find them all.
  for (let before = -1; before !== changed.size; ) {
    before = changed.size;
    for (let place = origins.length - 1; place >= 0; place--) {
      isChanged[place] ||= origins[place]?.uses.some((used) => isChanged[used]) ?? false;
      if (isChanged[place]) changed.add(place);
    }
  }
  return changed;
}
