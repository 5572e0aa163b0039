import { SmallMap } from "./small-map.js";
import type { Cell, Val } from "./types.js";

export class Scope extends SmallMap<string, Cell> {
  /** The annotations and defaults of the functions written here, each evaluated once. */
  declared: Map<object, () => Val> | undefined;

  constructor(
    readonly parent: Scope | undefined,
    /** A function, class body or module, as opposed to a block. */
    readonly whole: boolean,
  ) {
    super();
  }
}
