import type { BehavioralSummary, Effect, Interaction, Semantics, SemanticsOf, Transition } from "@suss/behavioral-ir";
import { groupBy } from "../collections.js";
import { type FindingSide, sideOf } from "../finding.js";

/** An interaction that a unit performs, itself or through its calls. */
export interface Site<Class extends Interaction["class"]> extends AnySite {
  interaction: Extract<Interaction, { class: Class }>;
}

export interface AnySite {
  summary: BehavioralSummary;
  transitions: Transition[];
  effect: Extract<Effect, { type: "interaction" }>;
}

export function sitesOf<Class extends Interaction["class"]>(
  summaries: readonly BehavioralSummary[],
  name: Class,
): Site<Class>[] {
  const all = summaries.flatMap((summary) => {
    // A test's queries and settings are not the product's.
    if (summary.kind === "test") return [];
    const sites = new Map<string, Site<Class>>();
    for (const transition of summary.transitions) {
      for (const effect of transition.effects) {
        if (effect.type !== "interaction" || effect.interaction.class !== name) continue;
        const interaction = effect.interaction as Site<Class>["interaction"];
        const key = JSON.stringify([effect.binding, interaction, effect.file, effect.location]);
        const site = sites.get(key) ?? { summary, transitions: [], effect, interaction };
        site.transitions.push(transition);
        sites.set(key, site);
      }
    }
    return [...sites.values()];
  });
  // A helper is summarised with unknown arguments, so its callers know better what it does.
  const called = new Set(all.filter((site) => !isWithinUnit(site)).map(placeOf));
  return all.filter((site) => site.summary.kind !== "library" || !isWithinUnit(site) || !called.has(placeOf(site)));
}

export const fileOf = ({ effect, summary }: AnySite): string => effect.file ?? summary.location.file;

const placeOf = (site: AnySite): string =>
  `${fileOf(site)}:${site.effect.location?.start ?? site.summary.identity.name}`;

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
  const side = sideOf(site.summary, site.transitions, field);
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
