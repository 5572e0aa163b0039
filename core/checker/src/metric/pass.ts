import { type BehavioralSummary, boundaryKey, readMetadata } from "@suss/behavioral-ir";
import { semanticsOf } from "../deployed/sites.js";
import { type Finding, finding, sideOf } from "../finding.js";
import { type Pass, type PassResult, type UnmatchedUnit, unitOf } from "../pass.js";

export const metricPass: Pass = { checkAll, checkPair };

function checkAll(summaries: readonly BehavioralSummary[]): PassResult {
  const ends = summaries.flatMap((summary) => {
    const binding = summary.identity.boundaryBinding;
    const key = binding && semanticsOf(summary, "metric") && boundaryKey(binding);
    return key ? { summary, key } : [];
  });
  const metrics = ends.filter(({ summary }) => summary.kind === "library");
  const alerts = ends.filter(({ summary }) => summary.kind !== "library");
  const pairs = alerts.flatMap(({ summary: consumer, key }) =>
    metrics.filter((one) => one.key === key).map(({ summary: provider }) => ({ key, provider, consumer })),
  );
  const unmatched = (list: typeof ends): UnmatchedUnit[] =>
    list
      .filter(({ key }) => !pairs.some((pair) => pair.key === key))
      .map(({ summary, key }) => ({ ...unitOf(summary), key }));
  return {
    findings: pairs.flatMap(({ provider, consumer }) => checkPair(provider, consumer)),
    pairs: pairs.map(({ key, provider, consumer }) => ({
      key,
      semantics: "metric",
      provider: unitOf(provider),
      consumer: unitOf(consumer),
    })),
    unmatched: { providers: unmatched(metrics), consumers: unmatched(alerts) },
  };
}

function checkPair(provider: BehavioralSummary, consumer: BehavioralSummary): Finding[] {
  const boundary = provider.identity.boundaryBinding;
  const { values } = readMetadata(provider, "metricContract");
  const { comparesTo, reducesTo = values } = readMetadata(consumer, "metricReading");
  if (!boundary || !values || !comparesTo || comparesTo === reducesTo) return [];
  return [
    finding("boundaryShapeMismatch", {
      boundary,
      provider: sideOf(provider),
      consumer: sideOf(consumer),
      description: `${consumer.identity.name} compares ${provider.identity.name} with a ${comparesTo}, but its values are each a ${reducesTo}`,
    }),
  ];
}
