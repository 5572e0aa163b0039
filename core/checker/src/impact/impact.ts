import type { BehavioralSummary } from "@suss/behavioral-ir";
import { compareText, uniqueBy } from "../collections.js";
import type { CheckOptions } from "../pass.js";
import { memberImpacts } from "./members.js";
import { routeImpacts } from "./routes.js";
import type { Impact } from "./verdict.js";

export type { Impact };

const WORST_FIRST = ["breaking", "risky", "safe"];

/** How each change to a provider bears on the consumers as they are after it. */
export function impactOf(
  before: readonly BehavioralSummary[],
  after: readonly BehavioralSummary[],
  options: CheckOptions = {},
): Impact[] {
  const impacts = [...routeImpacts(before, after, options), ...memberImpacts(before, after, options)].sort(
    (a, b) => WORST_FIRST.indexOf(a.impact) - WORST_FIRST.indexOf(b.impact) || compareText(a.boundary, b.boundary),
  );
  return uniqueBy(impacts, ({ boundary, description }) => `${boundary}\n${description}`);
}
