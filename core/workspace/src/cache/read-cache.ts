import type { BehavioralSummary } from "@suss/behavioral-ir";
import { LineParser } from "../summaries/lines.js";
import { splitLines } from "../summaries/split-lines.js";
import { type Header, versionFor } from "./saved-read.js";
import type { Store } from "./store.js";

export interface CachedRead extends Header {
  version: string;
  lines: readonly Buffer[];
  summaries(): BehavioralSummary[];
}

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
      return this.#remember(identity, version, header, splitLines(bytes));
    }
    return undefined;
  }

  /** The thread that ran the read saves it. */
  add(identity: string, header: Header, lines: readonly Buffer[]): CachedRead {
    return this.#remember(identity, versionFor(identity, header), header, lines);
  }

  prune(): void {
    for (const group of ["reads", "memos", "files"]) this.store?.prune(group, READS_KEPT);
    this.store?.prune("checks", CHECKS_KEPT);
  }

  #remember(identity: string, version: string, header: Header, lines: readonly Buffer[]): CachedRead {
    const parser = this.#parsers.get(identity) ?? new LineParser();
    this.#parsers.set(identity, parser);
    const entry = { ...header, version, lines, summaries: lazilyParsed(lines, parser) };
    this.#latest.set(identity, entry);
    return entry;
  }
}

export function lazilyParsed(lines: readonly Buffer[], parser = new LineParser()): () => BehavioralSummary[] {
  let summaries: BehavioralSummary[] | undefined;
  return () => {
    summaries ??= parser.parse(lines);
    return summaries;
  };
}
