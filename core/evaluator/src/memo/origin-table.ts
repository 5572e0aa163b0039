// The origins and states of the next memo. Those of the last one keep their places, so an edit pays for its own alone.

import type { Note, Origin } from "../project/origin.js";
import type { Memo, StateOf, StoredOrigin } from "./stored.js";

/** An origin of this read, or the place of one in the last memo. */
export type Source = Origin | number;

/** A list whose items stay where they are. One that nothing asks for leaves a place for a later read to fill. */
class Slots<Item> {
  readonly items: (Item | null)[];
  readonly #isUsed: boolean[];
  readonly #free: number[] = [];

  constructor(earlier: readonly (Item | null)[] = []) {
    this.items = [...earlier];
    this.#isUsed = earlier.map(() => false);
    for (const [place, item] of earlier.entries()) if (item === null) this.#free.push(place);
  }

  add(): number {
    const place = this.#free.pop() ?? this.items.push(null) - 1;
    this.#isUsed[place] = false;
    return place;
  }

  /** True the first time. */
  use(place: number): boolean {
    if (this.#isUsed[place]) return false;
    this.#isUsed[place] = true;
    return true;
  }

  used(): (Item | null)[] {
    return this.items.map((item, place) => (this.#isUsed[place] ? item : null));
  }
}

export class OriginTable {
  readonly #origins: Slots<StoredOrigin>;
  readonly #states: Slots<readonly [name: string, state: string]>;
  readonly #places = new Map<Origin, number>();
  readonly #positions = new Map<string, number>();
  readonly #pending: Source[] = [];

  /** `stateOf` is asked once about each name that a kept origin read, and may keep more origins. */
  constructor(
    previous: Memo | undefined,
    private readonly stateOf: StateOf,
    private readonly complete: (origin: Origin) => { files: readonly string[]; notes: readonly Note[] },
  ) {
    this.#origins = new Slots(previous?.origins);
    this.#states = new Slots(previous?.states);
    for (const [position, state] of this.#states.items.entries()) if (state) this.#positions.set(state[0], position);
  }

  /** Keeps an origin with all that it used, and gives its place. */
  readonly keep = (source: Source): number => {
    const place = typeof source === "number" ? source : (this.#places.get(source) ?? this.#origins.add());
    if (!this.#origins.use(place)) return place;
    if (typeof source !== "number") this.#places.set(source, place);
    this.#pending.push(source);
    return place;
  };

  finish(): Pick<Memo, "origins" | "states"> {
    const { items } = this.#origins;
    for (const source of this.#pending) {
      if (typeof source === "number") {
        const { files, uses } = items[source] as StoredOrigin;
        for (const position of files) this.#keepState(position);
        for (const place of uses) this.keep(place);
      } else {
        const { files, notes } = this.complete(source);
        items[this.keep(source)] = {
          files: files.map(this.#positionOf),
          uses: Array.from(source.uses, this.keep),
          notes,
        };
      }
    }
    return { origins: this.#origins.used(), states: this.#states.used() };
  }

  readonly #positionOf = (name: string): number => {
    const position = this.#positions.get(name) ?? this.#states.add();
    this.#positions.set(name, position);
    this.#keepState(position, name);
    return position;
  };

  #keepState(position: number, given?: string): void {
    if (!this.#states.use(position)) return;
    const earlier = this.#states.items[position];
    const name = given ?? earlier?.[0] ?? "";
    const state = this.stateOf(name, earlier?.[1]);
    if (state !== earlier?.[1]) this.#states.items[position] = [name, state];
  }
}
