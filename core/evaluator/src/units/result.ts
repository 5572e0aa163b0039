import type { RawCodeStructure } from "@suss/extractor";
import type { Origin } from "../project/origin.js";
import { siteKey, siteOf } from "../project/places.js";
import type { Run } from "../run.js";
import { rebound } from "../values/make.js";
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

/** The same as plain data, with each reached function as its key. */
export interface Stored {
  readonly structures: readonly RawCodeStructure[];
  readonly reached: readonly string[];
}

export function storable<Result extends Stored>(
  run: Run,
  { structures, reached, origin }: Evaluated,
  extra: Omit<Result, keyof Stored>,
): { result: Result; origin: Origin } {
  const keys = reached.map((fn) => {
    const key = siteKey(siteOf(fn));
    origin.files.add(fn.frame.module.file);
    if (!run.setUp.reached.has(key)) run.setUp.reached.set(key, fn.bound ? rebound(fn, undefined) : fn);
    return key;
  });
  return {
    result: { structures: structures.map(run.project.compact), reached: keys, ...extra } as unknown as Result,
    origin,
  };
}
