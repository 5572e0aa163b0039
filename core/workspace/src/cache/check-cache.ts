// Comparing a large project's summaries takes seconds, and gives the same result while none of them changes.
import type { BehavioralSummary } from "@suss/behavioral-ir";
import { type CheckOptions, type CheckResult, checkAll, remembering } from "@suss/checker";
import { hashOf } from "../hash.js";
import { type ReadResult, versionOf } from "../reads/result.js";
import type { Store } from "./store.js";

const sources = new WeakMap<
  readonly BehavioralSummary[],
  { store: Store; versions: string[]; given: BehavioralSummary[]; isResident: boolean }
>();

const CHECKS_KEPT = 8;
/** The working tree and its base. */
const SAVES_IN_A_RUN = 2;
const saves = new WeakMap<Store, number>();

/** Lets `checkCached` know which results these summaries are. */
export function noteSource(
  summaries: readonly BehavioralSummary[],
  results: readonly ReadResult[],
  store: Store | undefined,
  code: string | undefined,
  isResident = false,
): void {
  if (store)
    sources.set(summaries, {
      store,
      versions: [String(code), ...results.map(versionOf)],
      given: [...summaries],
      isResident,
    });
}

/** Whether these are the very summaries that reads gave, so that what was worked out about them still holds. */
export function areAsRead(summaries: readonly BehavioralSummary[]): boolean {
  const given = sources.get(summaries)?.given;
  return given?.length === summaries.length && given.every((each, index) => each === summaries[index]);
}

export function checkCached(summaries: readonly BehavioralSummary[], options: CheckOptions): CheckResult {
  const source = sources.get(summaries);
  if (!source || !areAsRead(summaries)) return checkAll(summaries, options);
  // What a resident process works out now makes its check of the next edit quick.
  if (source.isResident) return remembering(() => checkAll(summaries, options));
  const name = `checks/${hashOf(JSON.stringify([source.versions, options])).slice(0, 20)}`;
  const known = source.store.getJson<CheckResult>(name);
  if (known) {
    source.store.touch(name);
    return known;
  }
  const result = remembering(() => checkAll(summaries, options));
  // A resident process checks each edit once. The run that follows it can afford to check again.
  const count = saves.get(source.store) ?? 0;
  if (count === SAVES_IN_A_RUN) return result;
  saves.set(source.store, count + 1);
  source.store.set(name, JSON.stringify(result));
  source.store.prune("checks", CHECKS_KEPT);
  return result;
}
