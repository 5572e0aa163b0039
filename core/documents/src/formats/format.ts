import { createRequire } from "node:module";

export type KeyPath = readonly (string | number)[];

export interface Parsed {
  data: unknown;
  /** The offsets of the entry at a path, key included, or of its nearest parent. */
  spanOf(path: KeyPath): readonly [start: number, end: number];
}

export type Parser = (text: string, fail: (reason: string, offset?: number) => never) => Parsed;

/** Parsers load on first use, so that a run which reads no YAML does not pay for it. */
export const load = createRequire(import.meta.url);
