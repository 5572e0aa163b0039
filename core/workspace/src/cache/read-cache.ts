import type { BehavioralSummary } from "@suss/behavioral-ir";
import { hashOf } from "../hash.js";
import type { ReadNotes } from "../reads/job.js";
import { splitSummaryLines } from "../summaries/file.js";
import type { Store } from "./store.js";

/** A finished read, with what it depended on. */
export interface CachedRead {
  /** Covers the list of files and the sources among them. */
  layout: string;
  notes: ReadNotes;
  text: string;
  summaries(): BehavioralSummary[];
}

type Header = Pick<CachedRead, "layout" | "notes">;

/** Enough for a branch, its base and a few edits to be undone. */
const VERSIONS_KEPT = 4;
const READS_KEPT = 1000;

/**
 * Whole reads, under the identity of the read and of the code that runs it. A read keeps its last few results,
 * and one is used when everything that it read still has the same content.
 */
export class ReadCache {
  readonly #latest = new Map<string, CachedRead>();
  readonly #lines = new Map<string, Map<string, BehavioralSummary>>();

  constructor(private readonly store: Store | undefined) {}

  find(identity: string, isCurrent: (header: Header) => boolean): CachedRead | undefined {
    const latest = this.#latest.get(identity);
    if (latest && isCurrent(latest)) return latest;
    for (const version of this.store?.list(`reads/${identity}`) ?? []) {
      const header = this.store?.getJson<Header>(`${version}/inputs`);
      const text = header && isCurrent(header) ? this.store?.get(`${version}/summaries`) : undefined;
      if (!header || text === undefined) continue;
      this.store?.touch(version);
      this.store?.touch(`reads/${identity}`);
      return this.#remember(identity, header, text);
    }
    return undefined;
  }

  add(identity: string, header: Header, text: string): CachedRead {
    const inputs = JSON.stringify(header);
    const version = `reads/${identity}/${hashOf(inputs).slice(0, 20)}`;
    this.store?.set(`${version}/summaries`, text);
    this.store?.set(`${version}/inputs`, inputs);
    this.store?.prune(`reads/${identity}`, VERSIONS_KEPT);
    return this.#remember(identity, header, text);
  }

  prune(): void {
    for (const group of ["reads", "memos", "files"]) this.store?.prune(group, READS_KEPT);
  }

  #remember(identity: string, header: Header, text: string): CachedRead {
    const known = this.#lines.get(identity) ?? new Map();
    this.#lines.set(identity, known);
    const entry = { ...header, text, summaries: lazilyParsed(text, known) };
    this.#latest.set(identity, entry);
    return entry;
  }
}

/** Parses on first use. `known` holds the lines of the read's last result, which an edit mostly leaves as they were. */
export function lazilyParsed(text: string, known = new Map<string, BehavioralSummary>()): () => BehavioralSummary[] {
  let summaries: BehavioralSummary[] | undefined;
  return () => {
    if (summaries) return summaries;
    const parsed = splitSummaryLines(text).map((line): [string, BehavioralSummary] => [
      line,
      known.get(line) ?? JSON.parse(line),
    ]);
    known.clear();
    for (const [line, summary] of parsed) known.set(line, summary);
    summaries = parsed.map(([, summary]) => summary);
    return summaries;
  };
}
