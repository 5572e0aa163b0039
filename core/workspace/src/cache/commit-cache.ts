// A commit never changes, so comparing with it a second time needs no copy of its files.

import path from "node:path";
import type { Read } from "../config/schema.js";
import { hashOf } from "../hash.js";
import type { Scope } from "../reads/prepare.js";
import { type ReadResult, resultOf, versionOf } from "../reads/result.js";
import type { ReadCache } from "./read-cache.js";
import type { Store } from "./store.js";

interface Entry {
  reads: { read: Read; version: string; sources: number }[];
  /** The hashes of the installed files that were read in place of the commit's, by their path from the root. */
  borrowed: [file: string, hash: string][];
}

const COMMITS_KEPT = 20;

export class CommitCache {
  constructor(
    private readonly store: Store | undefined,
    private readonly reads: ReadCache,
  ) {}

  /** `key` covers the commit, and all that the working tree decides about its reads. */
  find(key: string, { root, fingerprints }: Scope): ReadResult[] | undefined {
    const entry = this.store?.getJson<Entry>(nameOf(key));
    if (!entry?.borrowed.every(([file, hash]) => fingerprints.hash(path.resolve(root, file)) === hash))
      return undefined;
    const results = entry.reads.flatMap(({ read, version, sources }) => {
      const content = this.reads.get(version);
      return content ? resultOf(read, { ...content.notes, content, sources, isCached: true }) : [];
    });
    this.store?.touch(nameOf(key));
    return results.length === entry.reads.length ? results : undefined;
  }

  add(key: string, results: readonly ReadResult[], copy: Scope): void {
    const borrowed = results.flatMap(({ read, inputs }) => {
      const origin = read.kind === "extract" ? path.relative(copy.root, copy.tree.top) : ".";
      return Object.entries(inputs)
        .filter(([file]) => path.isAbsolute(file) || file.split("/").includes("node_modules"))
        .map(([file, hash]): Entry["borrowed"][number] => [
          path.isAbsolute(file) ? file : path.join(origin, file),
          hash,
        ]);
    });
    const reads = results.map((result) => ({ read: result.read, version: versionOf(result), sources: result.sources }));
    this.store?.set(nameOf(key), JSON.stringify({ reads, borrowed } satisfies Entry));
    this.store?.prune("commits", COMMITS_KEPT);
  }
}

function nameOf(key: string): string {
  return `commits/${hashOf(key).slice(0, 20)}`;
}
