import { type BehavioralSummary, boundaryLabel, readMetadata, summaryRef } from "@suss/behavioral-ir";
import { compareText, groupBy } from "../collections.js";
import { isConsumer, ownBoundary, touchesOf, withoutHoleNames } from "../touches.js";
import { compareTransitions, compareUnits, type Versions } from "./units.js";

export interface ChangedBoundary {
  key: string;
  /** What to show a person. Null for a boundary with no name, such as a call within the project. */
  label: string | null;
  /** The units that changed at it, as `file::name`. */
  units: string[];
}

type Crossing = Omit<ChangedBoundary, "units">;

/** The boundaries that a changed unit is on, or that a changed path of any unit crosses. */
export function changedBoundaries(
  before: readonly BehavioralSummary[],
  after: readonly BehavioralSummary[],
): ChangedBoundary[] {
  return boundariesOfChanges(compareUnits(before, after).changed, [...before, ...after]);
}

export function boundariesOfChanges(
  changes: readonly Versions<BehavioralSummary>[],
  summaries: readonly BehavioralSummary[],
): ChangedBoundary[] {
  const served = summaries.filter((summary) => !isConsumer(summary)).flatMap((summary) => ownBoundary(summary) ?? []);
  const providersSpelling = new Map(served.map((key) => [withoutHoleNames(key), key]));
  const crossings = changes.flatMap((change) =>
    crossingsOf(change).map(({ key, label }) => {
      const spelled = providersSpelling.get(withoutHoleNames(key)) ?? key;
      return { key: spelled, label: label === key ? spelled : label, unit: summaryRef(change.now) };
    }),
  );
  return [...groupBy(crossings, ({ key }) => key)]
    .map(([key, group]) => ({ key, label: group[0].label, units: [...new Set(group.map(({ unit }) => unit))].sort() }))
    .sort((a, b) => compareText(a.key, b.key));
}

function crossingsOf(change: Versions<BehavioralSummary>): Crossing[] {
  const { now, before, after } = change;
  const paths = compareTransitions(change).flatMap((versions) => [versions.before ?? [], versions.after ?? []].flat());
  const crossed = touchesOf(paths.flatMap(({ effects }) => effects))
    .filter(({ binding }) => binding.semantics.name !== "runtime-config")
    .map(({ boundary }) => boundary);
  const variables = moved(variablesRead(before), variablesRead(after)).map((name) => `runtime-config ${name}`);
  const named = [...crossed, ...variables].map((key) => ({ key, label: key }));
  const binding = now.identity.boundaryBinding;
  if (!binding) return named;
  const declared = moved(variablesDeclared(before), variablesDeclared(after));
  const label = [ownBoundary(now), declared.join(", ")].filter(Boolean).join(" ");
  return [{ key: boundaryLabel(binding), label: label || null }, ...named];
}

function variablesRead(summary?: BehavioralSummary): string[] {
  return touchesOf(summary?.transitions.flatMap(({ effects }) => effects) ?? [])
    .filter(({ binding }) => binding.semantics.name === "runtime-config")
    .flatMap(({ names }) => names);
}

function variablesDeclared(summary?: BehavioralSummary): string[] {
  const { envVars = [], envVarSources = {} } = readMetadata(summary ?? {}, "runtimeContract");
  return envVars.filter((name) => envVarSources[name] !== "platform");
}

function moved(before: string[], after: string[]): string[] {
  return [...new Set([...before, ...after])].filter((name) => before.includes(name) !== after.includes(name)).sort();
}
