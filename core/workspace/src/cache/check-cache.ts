// Comparing a large project's summaries takes seconds, and gives the same result while none of them changes.
import type { BehavioralSummary } from "@suss/behavioral-ir";
import { type CheckOptions, type CheckResult, checkAll, remembering } from "@suss/checker";
import { hashOf } from "../hash.js";
import { type ReadResult, versionOf } from "../reads/result.js";
import type { Store } from "./store.js";

const sources = new WeakMap<
  readonly BehavioralSummary[],
  { store: Store; versions: string[]; given: BehavioralSummary[] }
>();

/** Lets `checkCached` know which results these summaries are. */
export function noteSource(
  summaries: readonly BehavioralSummary[],
  results: readonly ReadResult[],
  store: Store | undefined,
  code: string | undefined,
): void {
  if (store)
    sources.set(summaries, { store, versions: [String(code), ...results.map(versionOf)], given: [...summaries] });
}

export function checkCached(summaries: readonly BehavioralSummary[], options: CheckOptions): CheckResult {
  const source = sources.get(summaries);
  const isAsRead =
    source?.given.length === summaries.length && source.given.every((each, index) => each === summaries[index]);
  if (!source || !isAsRead) return checkAll(summaries, options);
  const name = `checks/${hashOf(JSON.stringify([source.versions, options])).slice(0, 20)}`;
  const known = source.store.getJson<CheckResult>(name);
  if (known) {
    source.store.touch(name);
    return known;
  }
  const result = remembering(() => checkAll(summaries, options));
  source.store.set(name, JSON.stringify(result));
  return result;
}
