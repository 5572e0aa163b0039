import type { BehavioralSummary, Effect, Interaction, Semantics, SemanticsOf, Transition } from "@suss/behavioral-ir";
import { groupBy, uniqueBy } from "../collections.js";
import { type FindingSide, sideOf } from "../finding.js";
import { offeredInteractions, remembered } from "../remembering.js";

/** An interaction that a unit performs, itself or through its calls. */
export interface Site<Class extends Interaction["class"]> extends AnySite {
  interaction: Extract<Interaction, { class: Class }>;
}

export interface AnySite {
  summary: BehavioralSummary;
  effect: Extract<Effect, { type: "interaction" }>;
}

export function sitesOf<Class extends Interaction["class"]>(
  summaries: readonly BehavioralSummary[],
  name: Class,
): Site<Class>[] {
  return sitesByUnit(summaries, name).flat();
}

/** A list for each unit. It is the list that the last check had, while it holds the same sites. */
export function sitesByUnit<Class extends Interaction["class"]>(
  summaries: readonly BehavioralSummary[],
  name: Class,
): Site<Class>[][] {
  const units = sitesByClass(summaries).get(name) ?? [];
  // A helper is summarised with unknown arguments, so its callers know better what it does.
  const called = new Set<string>();
  for (const own of units) for (const { place, isWithin } of own) if (!isWithin) called.add(place);
  const isToldBetter = ({ site, place, isWithin }: PlacedSite): boolean =>
    isWithin && site.summary.kind === "library" && called.has(place);
  return units.map((own) => without(own, ...own.filter(isToldBetter)) as Site<Class>[]);
}

const without = remembered((own: PlacedSite[], ...dropped: PlacedSite[]): AnySite[] =>
  own.filter((each) => !dropped.includes(each)).map(({ site }) => site),
);

interface PlacedSite {
  site: Site<Interaction["class"]>;
  place: string;
  isWithin: boolean;
}

const sitesByClass = remembered((summaries: readonly BehavioralSummary[]): Map<string, PlacedSite[][]> => {
  const byClass = new Map<string, PlacedSite[][]>();
  for (const summary of summaries) {
    // A test's queries and settings are not the product's.
    if (summary.kind === "test") continue;
    for (const [name, sites] of ownSites(summary)) if (!byClass.get(name)?.push(sites)) byClass.set(name, [sites]);
  }
  return byClass;
});

const ownSites = remembered((summary: BehavioralSummary): Map<string, PlacedSite[]> => {
  const effects = offeredInteractions(summary) ?? uniqueBy(summary.transitions.flatMap(interactionsOn), keyOf);
  const sites = effects.flatMap((effect) =>
    effect.type === "interaction" ? { summary, effect, interaction: effect.interaction } : [],
  );
  const placed = sites.map((site) => ({ site, place: placeOf(site), isWithin: isWithinUnit(site) }));
  return groupBy(placed, ({ site }) => site.interaction.class);
});

function interactionsOn({ effects }: Transition): AnySite["effect"][] {
  return effects.filter((effect) => effect.type === "interaction");
}

function keyOf({ binding, callee, interaction, file, location }: AnySite["effect"]): string {
  return JSON.stringify([binding, callee, interaction, file, location]);
}

export const fileOf = ({ effect, summary }: AnySite): string => effect.file ?? summary.location.file;

export function placeOf(site: AnySite): string {
  return `${fileOf(site)}:${site.effect.location?.start ?? site.summary.identity.name}`;
}

function isWithinUnit(site: AnySite): boolean {
  const { file, range } = site.summary.location;
  const line = site.effect.location?.start ?? range.start;
  return fileOf(site) === file && range.start <= line && line <= range.end;
}

/** Groups what several units found at one place in the source. The unit that holds the place comes first. */
export function byPlace<Item extends { site: AnySite }>(
  items: readonly Item[],
  subject: (item: Item) => string,
): [Item, ...Item[]][] {
  const ordered = items.toSorted((a, b) => Number(isWithinUnit(b.site)) - Number(isWithinUnit(a.site)));
  return [...groupBy(ordered, (item) => `${placeOf(item.site)} ${subject(item)}`).values()];
}

/** The unit's side of a finding, placed where the interaction is written. */
export function sideAt(site: AnySite, field?: string): FindingSide {
  const key = keyOf(site.effect);
  const isSame = (effect: AnySite["effect"]): boolean =>
    effect.location?.start === site.effect.location?.start && keyOf(effect) === key;
  const side = sideOf(
    site.summary,
    site.summary.transitions.filter((each) => interactionsOn(each).some(isSame)),
    field,
  );
  const { span: _, ...location } = side.location;
  return site.effect.location
    ? { ...side, location: { ...location, file: fileOf(site), range: site.effect.location } }
    : side;
}

export function semanticsOf<Name extends Semantics["name"]>(
  summary: BehavioralSummary,
  name: Name,
): SemanticsOf<Name> | undefined {
  const semantics = summary.identity.boundaryBinding?.semantics;
  return semantics?.name === name ? (semantics as SemanticsOf<Name>) : undefined;
}

/** Whether it was read from code, and not from a contract. */
export const isCode = ({ confidence }: BehavioralSummary): boolean => confidence.source.startsWith("inferred");
