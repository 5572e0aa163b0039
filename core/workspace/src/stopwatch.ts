/** Adds up the time of named stages. A stage inside another is counted once, for the inner one. */
export class Stopwatch {
  readonly totals: Record<string, number> = {};
  #counted = 0;

  time<Result>(stage: string, action: () => Result): Result {
    const stop = this.start(stage);
    try {
      return action();
    } finally {
      stop();
    }
  }

  start(stage: string): () => void {
    const [began, countedBefore] = [performance.now(), this.#counted];
    return () => {
      const own = performance.now() - began - (this.#counted - countedBefore);
      this.totals[stage] = (this.totals[stage] ?? 0) + own;
      this.#counted += own;
    };
  }
}
