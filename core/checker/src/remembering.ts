// A resident process checks again after each edit, and most summaries are then the very same objects.

import type { BehavioralSummary, Effect } from "@suss/behavioral-ir";

const offered = new WeakMap<BehavioralSummary, () => Effect[]>();
let isRemembering = false;

/** Runs checks that may reuse what earlier ones worked out. No summary that those saw may have been changed since. */
export function remembering<Result>(check: () => Result): Result {
  const outer = isRemembering;
  isRemembering = true;
  try {
    return check();
  } finally {
    isRemembering = outer;
  }
}

/** Gives `remembering` checks a summary's distinct interactions, where that is quicker than reading its transitions. */
export function offerInteractions(summary: BehavioralSummary, interactions: () => Effect[]): void {
  offered.set(summary, interactions);
}

export function offeredInteractions(summary: BehavioralSummary): Effect[] | undefined {
  return isRemembering ? offered.get(summary)?.() : undefined;
}

/** A function that gives its last result for an object, while it gets the same other arguments too. */
export function remembered<Key extends object, Others extends unknown[], Result>(
  compute: (key: Key, ...others: Others) => Result,
): (key: Key, ...others: Others) => Result {
  const results = new WeakMap<Key, { others: Others; result: Result }>();
  return (key, ...others) => {
    if (!isRemembering) return compute(key, ...others);
    const known = results.get(key);
    if (known?.others.length === others.length && known.others.every((each, at) => each === others[at]))
      return known.result;
    const result = compute(key, ...others);
    results.set(key, { others, result });
    return result;
  };
}
