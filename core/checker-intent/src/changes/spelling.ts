import { type BehavioralSummary, type BoundaryBinding, boundaryLabel, matchesSpelling } from "@suss/behavioral-ir";
import { plainLabel } from "../code/index.js";

/** The boundaries that a spelling could mean. One that it names exactly beats those that it names in part. */
export function boundariesSpelled(spelling: string, summaries: readonly BehavioralSummary[]): BoundaryBinding[] {
  const bindings = summaries
    .flatMap(({ identity }) => identity.boundaryBinding ?? [])
    .filter((binding) => binding.recognition !== "reachable" && matchesSpelling(spelling, binding));
  const distinct = [...new Map(bindings.map((binding) => [plainLabel(boundaryLabel(binding)), binding])).values()];
  const exact = distinct.filter((binding) => boundaryLabel(binding).toLowerCase() === spelling.trim().toLowerCase());
  const specific = distinct.filter(({ semantics }) => semantics.name !== "rest" || semantics.method !== "*");
  return [exact, specific].find((found) => found.length > 0) ?? distinct;
}

export function isAtBoundary({ identity }: BehavioralSummary, label: string): boolean {
  return identity.boundaryBinding !== null && plainLabel(boundaryLabel(identity.boundaryBinding)) === plainLabel(label);
}

export function ambiguity(spelling: string, found: readonly BoundaryBinding[]): string {
  const shown = found.slice(0, 5).map(boundaryLabel).join(", ");
  return `${spelling} could mean ${found.length} boundaries (${shown}${found.length > 5 ? ", ..." : ""}), so spell it in full.`;
}
