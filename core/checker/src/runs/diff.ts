import { type BehavioralSummary, readMetadata, summaryRef } from "@suss/behavioral-ir";
import { compareText, groupBy, uniqueBy } from "../collections.js";
import { describeTransition } from "../describe.js";
import { isConsumer, ownBoundary, withoutHoleNames } from "../touches.js";
import { moduleCrossings } from "./modules.js";
import { type OutcomeChange, outcomeChanges } from "./outcomes.js";
import { CallGraph, type Reached } from "./reach.js";
import { type Change, compareTransitions, compareUnits, type Versions } from "./units.js";

/** What `inspect --diff --json` writes. */
export interface SummaryDiff {
  version: 1;
  /** How many units were added, removed or changed. */
  changed: number;
  summaries: SummaryChange[];
  boundaries: BoundaryChange[];
  causes: SharedOutcome[];
  /** Stores that a module starts to write, and new calls past a module's public exports. */
  modules?: string[];
}

export interface SummaryChange {
  change: Change;
  /** `file::name` */
  summary: string;
  kind: string;
  file: string;
  boundary: string | null;
  transitions: { change: Change; id: string; outcome: string; was?: string }[];
}

export interface BoundaryChange {
  change: Change;
  does: "serves" | "calls";
  boundary: string;
  unit: string;
  file: string;
  outcomes: OutcomeChange[];
  effects: EffectChange[];
}

export interface EffectChange {
  change: "added" | "removed";
  effect: string;
  through: string[];
  relation: string;
  boundary: string;
  /** The columns or the variable. */
  detail?: string;
}

/** One wrapper's outcome that came, went or changed at several boundaries. */
export interface SharedOutcome {
  from: { file: string; name: string };
  change: Change;
  outcome: string;
  at: string[];
  /** The boundaries behind the wrapper that did not get the change. */
  notAt: string[];
  /** How many boundaries are behind the wrapper. */
  covered: number;
}

export function diffSummaries(before: readonly BehavioralSummary[], after: readonly BehavioralSummary[]): SummaryDiff {
  const { changed, same } = compareUnits(before, after);
  const graphs = { before: new CallGraph(before), after: new CallGraph(after) };
  const reachChanges = new Set([
    ...graphs.before.reaching(changed.flatMap((unit) => unit.before ?? [])),
    ...graphs.after.reaching(changed.flatMap((unit) => unit.after ?? [])),
  ]);
  const indirect = same
    .filter((pair) => pair.some((unit) => reachChanges.has(unit)))
    .map(([was, now]): Versions<BehavioralSummary> => ({ change: "changed", now, before: was, after: now }));
  const boundaries = [...changed, ...indirect]
    .flatMap((unit) => boundaryChange(unit, graphs) ?? [])
    .sort((a, b) => compareText(a.boundary, b.boundary) || compareText(b.does, a.does) || compareText(a.unit, b.unit));
  const known = moduleCrossings(before, graphs.before);
  const modules = [...moduleCrossings(after, graphs.after)].filter((crossing) => !known.has(crossing)).sort();
  return {
    version: 1,
    changed: changed.length,
    summaries: changed.map(summaryChange).sort((a, b) => compareText(a.summary, b.summary)),
    boundaries,
    causes: sharedOutcomes(boundaries, [...before, ...after]),
    ...(modules.length > 0 && { modules }),
  };
}

function summaryChange(unit: Versions<BehavioralSummary>): SummaryChange {
  const { change, now } = unit;
  const transitions = compareTransitions(unit).map((each) => ({
    change: each.change,
    id: each.now.id,
    outcome: describeTransition(each.now),
    ...(each.before && each.after && { was: describeTransition(each.before) }),
  }));
  const boundary = ownBoundary(now) ?? null;
  return { change, summary: summaryRef(now), kind: now.kind, file: now.location.file, boundary, transitions };
}

function boundaryChange(
  unit: Versions<BehavioralSummary>,
  graphs: Record<"before" | "after", CallGraph>,
): BoundaryChange | undefined {
  const { change, now, before, after } = unit;
  const boundary = ownBoundary(now);
  if (!boundary) return undefined;
  const elsewhere = (reached: Reached): boolean => withoutHoleNames(reached.boundary) !== withoutHoleNames(boundary);
  const earlier = before ? graphs.before.reachedFrom(before).filter(elsewhere) : [];
  const later = after ? graphs.after.reachedFrom(after).filter(elsewhere) : [];
  const effects = [...onlyIn(later, earlier, "added"), ...onlyIn(earlier, later, "removed")];
  const outcomes = outcomeChanges(unit);
  if (change === "changed" && outcomes.length + effects.length === 0) return undefined;
  const does = isConsumer(now) && now.kind !== "consumer" ? "calls" : "serves";
  return { change, does, boundary, unit: summaryRef(now), file: now.location.file, outcomes, effects };
}

function onlyIn(these: Reached[], those: Reached[], change: EffectChange["change"]): EffectChange[] {
  const textOf = ({ relation, boundary, names }: Reached): string =>
    `${relation} ${boundary}${names.length > 0 ? ` [${names.join(", ")}]` : ""}`;
  const known = new Set(those.map((reached) => withoutHoleNames(textOf(reached))));
  return uniqueBy(these, textOf)
    .filter((reached) => !known.has(withoutHoleNames(textOf(reached))))
    .map((reached) => {
      const { through, relation, boundary, names } = reached;
      const detail = names.length > 0 && { detail: names.join(", ") };
      return { change, effect: textOf(reached), through, relation, boundary, ...detail };
    });
}

function sharedOutcomes(boundaries: BoundaryChange[], summaries: BehavioralSummary[]): SharedOutcome[] {
  const lines = boundaries
    .filter(({ change }) => change === "changed")
    .flatMap(({ boundary, outcomes }) =>
      outcomes.flatMap(({ from, change, outcome }) => (from ? [{ from, change, outcome, boundary }] : [])),
    );
  const groups = [...groupBy(lines, ({ from, change, outcome }) => JSON.stringify([from, change, outcome])).values()];
  const shared = groups.filter((group) => group.length > 1);
  const uses = (shared.length > 0 ? summaries : []).flatMap((summary) =>
    (readMetadata(summary, "wrappers").applied ?? []).map(({ file, name }) => ({ file, name, summary })),
  );
  const behind = groupBy(uses, ({ file, name }) => `${file}::${name}`);
  return shared.map((group) => {
    const { from, change, outcome } = group[0];
    const at = new Set(group.map(({ boundary }) => boundary));
    const wrapped = (behind.get(`${from.file}::${from.name}`) ?? []).flatMap((use) => ownBoundary(use.summary) ?? []);
    const notAt = [...new Set(wrapped)].filter((boundary) => !at.has(boundary)).sort();
    return { from, change, outcome, at: [...at], notAt, covered: at.size + notAt.length };
  });
}
