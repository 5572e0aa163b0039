import type { RawCodeStructure } from "@suss/extractor";
import type { Origin } from "../project/origin.js";
import type { Fn } from "../values/types.js";
import type { UnitState } from "./state.js";

/** What evaluating one unit gave. */
export interface Evaluated {
  readonly structures: RawCodeStructure[];
  readonly reached: readonly Fn[];
  readonly origin: Origin;
}

export function resultOf({ reached, origin }: UnitState, structures: RawCodeStructure[]): Evaluated {
  return { structures, reached: [...reached.values()], origin };
}
