import type { BehavioralSummary } from "@suss/behavioral-ir";
import { hashOf } from "../hash.js";
import type { ReadNotes } from "../reads/job.js";
import { LineParser } from "../summaries/lines.js";
import type { Store } from "./store.js";

/** A finished read, with what it depended on. */
export interface CachedRead {
  /** Covers the list of files and the sources among them. */
  layout: string;
  notes: ReadNotes;
  /** Names the read, its code and all that it read. */
  version: string;
  bytes: Buffer;
  summaries(): BehavioralSummary[];
}

type Header = Pick<CachedRead, "layout" | "notes">;

/** Enough for a branch, its base and a few edits to be undone. */
const VERSIONS_KEPT = 4;
const READS_KEPT = 1000;
const CHECKS_KEPT = 8;

/**
 * Whole reads, under the identity of the read and of the code that runs it. A read keeps its last few results,
 * and one is used when everything that it read still has the same content.
 */
export class ReadCache {
  readonly #latest = new Map<string, CachedRead>();
  readonly #parsers = new Map<string, LineParser>();

  constructor(private readonly store: Store | undefined) {}

  find(identity: string, isCurrent: (header: Header) => boolean): CachedRead | undefined {
    const latest = this.#latest.get(identity);
    if (latest && isCurrent(latest)) return latest;
    for (const version of this.store?.list(`reads/${identity}`) ?? []) {
      const header = this.store?.getJson<Header>(`${version}/inputs`);
      const bytes = header && isCurrent(header) ? this.store?.get(`${version}/summaries`) : undefined;
      if (!header || !bytes) continue;
      this.store?.touch(version);
      this.store?.touch(`reads/${identity}`);
      return this.#remember(identity, version, header, bytes);
    }
    return undefined;
  }

  add(identity: string, header: Header, bytes: Buffer): CachedRead {
    const inputs = JSON.stringify(header);
    const version = `reads/${identity}/${hashOf(inputs).slice(0, 20)}`;
    this.store?.set(`${version}/summaries`, bytes);
    this.store?.set(`${version}/inputs`, inputs);
    this.store?.prune(`reads/${identity}`, VERSIONS_KEPT);
    return this.#remember(identity, version, header, bytes);
  }

  prune(): void {
    for (const group of ["reads", "memos", "files"]) this.store?.prune(group, READS_KEPT);
    this.store?.prune("checks", CHECKS_KEPT);
  }

  #remember(identity: string, version: string, header: Header, bytes: Buffer): CachedRead {
    const parser = this.#parsers.get(identity) ?? new LineParser();
    this.#parsers.set(identity, parser);
    const entry = { ...header, version, bytes, summaries: lazilyParsed(bytes, parser) };
    this.#latest.set(identity, entry);
    return entry;
  }
}

export function lazilyParsed(bytes: Buffer, parser = new LineParser()): () => BehavioralSummary[] {
  let summaries: BehavioralSummary[] | undefined;
  return () => {
    summaries ??= parser.parse(bytes);
    return summaries;
  };
}
