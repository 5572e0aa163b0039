import { hashOf } from "../hash.js";
import type { ReadNotes } from "../reads/job.js";
import type { Store } from "./store.js";

/** What a finished read depended on. */
export interface Header {
  /** Covers the list of files and the sources among them. */
  layout: string;
  notes: ReadNotes;
}

/** Enough for a branch, its base and a few edits to be undone. */
const VERSIONS_KEPT = 4;

/** Names the read, its code and all that it read. */
export function versionFor(identity: string, header: Header): string {
  return `reads/${identity}/${hashOf(JSON.stringify(header)).slice(0, 20)}`;
}

export function saveRead(store: Store, identity: string, header: Header, lines: readonly Buffer[]): void {
  const version = versionFor(identity, header);
  store.set(`${version}/summaries`, lines);
  store.set(`${version}/inputs`, JSON.stringify(header));
  store.prune(`reads/${identity}`, VERSIONS_KEPT);
}
