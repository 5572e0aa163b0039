import type { Read } from "../config/schema.js";

/** One of `count` shares of a project's reads. `index` counts from 1. */
export interface Shard {
  index: number;
  count: number;
}

/** Deals the reads out in turn. The contracts of one reader stay together, since one may include another. */
export function readsOfShard(reads: readonly Read[], { index, count }: Shard): Read[] {
  const groupOf = (read: Read): unknown => (read.kind === "contract" ? read.from : read);
  const groups = [...new Set(reads.map(groupOf))];
  return reads.filter((read) => groups.indexOf(groupOf(read)) % count === index - 1);
}
