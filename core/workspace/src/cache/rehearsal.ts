import { checkAll, remembering } from "@suss/checker";
import type { CachedRead } from "./read-cache.js";
import { quietly } from "./store.js";

/**
 * Checks what the reads gave last time, while their threads work on an edit. Most summaries will be the same objects,
 * and the real check then starts with those parsed and judged.
 */
export class Rehearsal {
  readonly #earlier: (() => CachedRead | undefined)[] = [];
  #timer: NodeJS.Immediate | undefined;

  add(earlier: () => CachedRead | undefined): void {
    this.#earlier.push(earlier);
  }

  /** It starts once every read that can has been handed to a thread. */
  schedule(): void {
    this.#timer ??= setImmediate(() => {
      const summaries = this.#earlier.flatMap((earlier) => earlier()?.summaries() ?? []);
      quietly(() => remembering(() => checkAll(summaries)));
    });
  }
}
