import { type BehavioralSummary, boundaryLabel, summaryRef } from "@suss/behavioral-ir";
import { SEVERITIES } from "./catalog.js";
import { compareText, uniqueBy } from "./collections.js";
import type { Finding } from "./finding.js";
import type { CheckOptions, CheckResult, Unit } from "./pass.js";
import { PASSES } from "./passes.js";

/** Pairs the summaries by boundary and compares each pair. The order of the summaries does not matter. */
export function checkAll(summaries: readonly BehavioralSummary[], options: CheckOptions = {}): CheckResult {
  const ordered = summaries.toSorted(byPlace);
  const parts = PASSES.map((pass) => pass.checkAll(ordered, options));
  return {
    findings: inReportOrder(parts.flatMap(({ findings = [] }) => findings)),
    run: parts.flatMap(({ run = [] }) => run),
    pairs: parts.flatMap(({ pairs = [] }) => pairs).sort(byKey),
    unmatched: {
      providers: parts.flatMap(({ unmatched }) => unmatched?.providers ?? []).sort(byKey),
      consumers: parts.flatMap(({ unmatched }) => unmatched?.consumers ?? []).sort(byKey),
    },
    unchecked: {
      runtimeConfig: parts.flatMap(({ unchecked }) => unchecked?.runtimeConfig ?? []),
      routes: parts.flatMap(({ unchecked }) => unchecked?.routes ?? []).sort(byKey),
    },
    runtimeNamedCrossings: parts.flatMap(({ runtimeNamedCrossings = [] }) => runtimeNamedCrossings),
    summariesWithGaps: ordered.filter(({ gaps }) => gaps.length > 0).map((s) => s.identity.id ?? summaryRef(s)),
    collisions: parts.flatMap(({ collisions = [] }) => collisions).sort(byKey),
  };
}

/** Compares one provider with one consumer, whether or not their boundaries have the same key. */
export function checkPair(provider: BehavioralSummary, consumer: BehavioralSummary): Finding[] {
  return inReportOrder(PASSES.flatMap((pass) => pass.checkPair?.(provider, consumer) ?? []));
}

export interface BoundaryCounts {
  total: number;
  compared: number;
  providerOnly: number;
  consumerOnly: number;
}

/** Counts boundaries rather than units: a route that two summaries serve counts once. */
export function countBoundaries({ pairs, unmatched }: Pick<CheckResult, "pairs" | "unmatched">): BoundaryCounts {
  const keys = new Set<string>();
  const countNew = (units: readonly { key: string }[]): number => {
    const before = keys.size;
    for (const { key } of units) keys.add(key);
    return keys.size - before;
  };
  const compared = countNew(pairs);
  const providerOnly = countNew(unmatched.providers);
  const consumerOnly = countNew(unmatched.consumers);
  return { total: keys.size, compared, providerOnly, consumerOnly };
}

function inReportOrder(findings: Finding[]): Finding[] {
  // A wrapper that tries again sends one call twice, and each has a summary.
  const keyOf = (finding: Finding): string =>
    JSON.stringify(
      finding.boundary.semantics.name === "rest"
        ? { ...finding, consumer: { ...finding.consumer, transitionId: undefined } }
        : finding,
    );
  return uniqueBy(findings, keyOf)
    .map((finding) => ({ finding, rank: SEVERITIES.indexOf(finding.severity), key: boundaryLabel(finding.boundary) }))
    .sort((a, b) => a.rank - b.rank || byKey(a, b) || byLocation(a.finding.consumer, b.finding.consumer))
    .map(({ finding }) => finding);
}

function byKey(a: { key: string }, b: { key: string }): number {
  return compareText(a.key, b.key);
}

function byLocation({ location: a }: Pick<Unit, "location">, { location: b }: Pick<Unit, "location">): number {
  return (
    compareText(a.workspace ?? "", b.workspace ?? "") || compareText(a.file, b.file) || a.range.start - b.range.start
  );
}

function byPlace(a: BehavioralSummary, b: BehavioralSummary): number {
  return byLocation(a, b) || compareText(a.identity.id ?? a.identity.name, b.identity.id ?? b.identity.name);
}
