import type { BehavioralSummary } from "@suss/behavioral-ir";
import { hashOf } from "../hash.js";
import type { ReadNotes } from "../reads/job.js";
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
    const entry = { ...header, text, summaries: lazilyParsed(text) };
    this.#latest.set(identity, entry);
    return entry;
  }
}

export function lazilyParsed(text: string): () => BehavioralSummary[] {
  let summaries: BehavioralSummary[] | undefined;
  return () => {
    summaries ??= JSON.parse(text) as BehavioralSummary[];
    return summaries;
  };
}
