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

/**
 * Whole reads, under the identity of the read and of the code that runs it. A read keeps its last few results,
 * and one is used when everything that it read still has the same content.
 */
export class ReadCache {
  readonly #latest = new Map<string, CachedRead>();
  /** Those of the saved versions of each read. A version is named after its header, so they never change. */
  readonly #headers = new Map<string, Map<string, Header>>();
  readonly #parsers = new Map<string, LineParser>();

  constructor(private readonly store: Store | undefined) {}

  find(identity: string, isCurrent: (header: Header) => boolean): CachedRead | undefined {
    const latest = this.#latest.get(identity);
    if (latest && isCurrent(latest)) return latest;
    const headers = new Map<string, Header>();
    for (const version of this.store?.list(`reads/${identity}`) ?? []) {
      const header = this.#headers.get(identity)?.get(version) ?? this.store?.getJson<Header>(`${version}/inputs`);
      if (header) headers.set(version, header);
      const found = header && isCurrent(header) && this.get(version, header);
      if (found) return found;
    }
    this.#headers.set(identity, headers);
    return undefined;
  }

  lastVersion(identity: string): string | undefined {
    return this.store?.list(`reads/${identity}`)[0];
  }

  get(version: string, header = this.store?.getJson<Header>(`${version}/inputs`)): CachedRead | undefined {
    const bytes = header && this.store?.get(`${version}/summaries`);
    if (!header || !bytes) return undefined;
    const [, identity = ""] = version.split("/");
    this.store?.touch(version);
    this.store?.touch(`reads/${identity}`);
    return this.#remember(identity, version, header, splitLines(bytes));
  }

  /** The thread that ran the read saves it. */
  add(identity: string, header: Header, lines: readonly Buffer[]): CachedRead {
    const version = versionFor(identity, header);
    this.#headers.get(identity)?.set(version, header);
    return this.#remember(identity, version, header, lines);
  }

  prune(): void {
    for (const group of ["reads", "memos", "files"]) this.store?.prune(group, READS_KEPT);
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
