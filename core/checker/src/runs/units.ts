import { type BehavioralSummary, summaryRef, type Transition } from "@suss/behavioral-ir";
import { ownBoundary, withoutHoleNames } from "../touches.js";
import { endingBehaviour, transitionBehaviour, unitBehaviour } from "./behaviour.js";
import { matchUp } from "./match-up.js";

export type Change = "added" | "removed" | "changed";

/** One thing in two runs. `now` is the later version, or the only one. */
export interface Versions<Item> {
  change: Change;
  now: Item;
  before?: Item;
  after?: Item;
}

export interface UnitChanges {
  changed: Versions<BehavioralSummary>[];
  /** The units whose own behaviour is as it was, wherever they are now. */
  same: [before: BehavioralSummary, after: BehavioralSummary][];
}

/** Follows each unit from one run to the next, also through a move to another file or a new name. */
export function compareUnits(before: readonly BehavioralSummary[], after: readonly BehavioralSummary[]): UnitChanges {
  const behaviours = new Map<BehavioralSummary, string>();
  const behaviour = (unit: BehavioralSummary): string => {
    if (!behaviours.has(unit)) behaviours.set(unit, unitBehaviour(unit));
    return behaviours.get(unit) ?? "";
  };
  const role = (unit: BehavioralSummary): string =>
    [unit.location.workspace, unit.kind, unit.confidence.source, withoutHoleNames(ownBoundary(unit) ?? "")].join("\n");
  // A resident process keeps the summaries that an edit left alone, so most are the very same object in both runs.
  const earlier = new Set(before);
  const shared = new Set(after.filter((unit) => earlier.has(unit)));
  const rest = (units: readonly BehavioralSummary[]): BehavioralSummary[] => units.filter((unit) => !shared.has(unit));
  const { pairs, removed, added } = matchUp(rest(before), rest(after), [
    (unit) => [role(unit), summaryRef(unit), behaviour(unit)].join("\n"),
    (unit) => [role(unit), summaryRef(unit)].join("\n"),
    (unit) => [role(unit), unit.identity.name, behaviour(unit)].join("\n"),
    (unit) => (ownBoundary(unit) ? [role(unit), behaviour(unit)].join("\n") : undefined),
    (unit) => (ownBoundary(unit) && unit.kind !== "client" ? role(unit) : undefined),
  ]);
  const differ = ([a, b]: [BehavioralSummary, BehavioralSummary]): boolean => behaviour(a) !== behaviour(b);
  return {
    changed: versions(pairs.filter(differ), removed, added),
    same: [
      ...pairs.filter((pair) => !differ(pair)),
      ...Array.from(shared, (unit): UnitChanges["same"][number] => [unit, unit]),
    ],
  };
}

/** The transitions that came, went or changed. Two that differ only in their guards are one change. */
export function compareTransitions({ before, after }: Versions<BehavioralSummary>): Versions<Transition>[] {
  const definitions = { before: before?.definitions, after: after?.definitions };
  const { pairs, removed, added } = matchUp(before?.transitions ?? [], after?.transitions ?? [], [
    (transition, side) => transitionBehaviour(transition, definitions[side]),
    ({ id }) => id,
    (transition, side) => endingBehaviour(transition, definitions[side]),
  ]);
  const changed = pairs.filter(
    ([a, b]) => transitionBehaviour(a, definitions.before) !== transitionBehaviour(b, definitions.after),
  );
  return versions(changed, removed, added);
}

function versions<Item>(changed: [Item, Item][], removed: Item[], added: Item[]): Versions<Item>[] {
  return [
    ...added.map((after) => ({ change: "added" as const, now: after, after })),
    ...changed.map(([before, after]) => ({ change: "changed" as const, now: after, before, after })),
    ...removed.map((before) => ({ change: "removed" as const, now: before, before })),
  ];
}
