import type { SmallMap } from "./values/small-map.js";

/** Exchanges a state with the one before it, so it both undoes and redoes a change. */
export type Swap = () => void;

/** What the running units have changed in values that outlive them: those of set-up, and of shared steps. */
export class Journal {
  private readonly swaps: Swap[] = [];

  get length(): number {
    return this.swaps.length;
  }

  /** Call it before changing these properties. */
  save<Target extends object>(target: Target, keys: readonly (keyof Target)[]): void {
    const other = keys.map((key) => target[key]);
    this.swaps.push(() => {
      for (let index = 0; index < keys.length; index++) {
        const key = keys[index] as keyof Target;
        const current = target[key];
        target[key] = other[index] as Target[keyof Target];
        other[index] = current;
      }
    });
  }

  /** Call it before changing this entry. */
  saveEntry<Key, Value>(map: Map<Key, Value> | SmallMap<Key, Value>, key: Key): void {
    let other = map.get(key);
    this.swaps.push(() => {
      const current = map.get(key);
      if (other === undefined) map.delete(key);
      else map.set(key, other);
      other = current;
    });
  }

  /** For a change that swaps itself, or for whatever is worked out from the changed values. */
  whenSwapped(forget: () => void): void {
    this.swaps.push(forget);
  }

  since(length: number): Swap[] {
    return this.swaps.slice(length);
  }

  redo(swaps: readonly Swap[]): void {
    for (const swap of swaps) {
      swap();
      this.swaps.push(swap);
    }
  }

  undoTo(length: number): void {
    for (const swap of this.swaps.splice(length).reverse()) swap();
  }

  /** Runs `body` on the values as set-up left them, so that its result is the same whichever unit asks for it. */
  aside<Result>(body: () => Result): Result {
    const swaps = this.swaps.splice(0);
    for (const swap of swaps.toReversed()) swap();
    try {
      return body();
    } finally {
      this.redo(swaps);
    }
  }
}
