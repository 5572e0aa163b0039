// Which effects happen on the way to each outcome, and under which further conditions.
import type { Effect, Predicate, Transition } from "@suss/behavioral-ir";
import type { RawBranch } from "@suss/extractor";
import { brief, inWords, predicateOf } from "../logic/conditions.js";
import { isCertainOn, overlaps, type Path } from "../logic/path.js";
import { conditionsOnAny } from "../logic/wording.js";
import { contains, linesOf, siteKey } from "../project/places.js";
import { alternatives } from "../values/choice.js";
import { refOf } from "../values/refs.js";
import type { NotedEffect, Outcome } from "./state.js";

const MOST_PRECONDITIONS = 3;
const MOST_SOURCES = 4;

/** One effect, and every time that it happens. */
export interface EffectGroup {
  readonly effect: Effect;
  readonly times: readonly NotedEffect[];
  /** Some outcome lists it. */
  isListed: boolean;
}

export function groupEffects(effects: readonly NotedEffect[]): EffectGroup[] {
  const byIdentity = new Map<string, EffectGroup & { times: NotedEffect[] }>();
  for (const noted of effects) {
    const effect = noted.build();
    const key = noted.isInteraction ? identityOf(effect) : `${noted.segment?.focus.start} ${identityOf(effect)}`;
    const group = byIdentity.get(key);
    if (group) group.times.push(noted);
    else byIdentity.set(key, { effect, times: [noted], isListed: false });
  }
  return [...byIdentity.values()];
}

const UNPLACED = { location: undefined, groupId: undefined };
const identities = new WeakMap<Effect, string>();

/** All but its place. */
function identityOf(effect: Effect): string {
  if (effect.type === "invocation")
    return `${effect.callee} ${effect.async} ${effect.summary} ${JSON.stringify(effect.args)}`;
  const identity = identities.get(effect) ?? JSON.stringify(Object.assign({}, effect, UNPLACED));
  identities.set(effect, identity);
  return identity;
}

/** A brief list leaves out what other code only reads, or may not do at all, when another outcome lists that. */
export function effectsOn(
  { path, segment }: Outcome,
  groups: readonly EffectGroup[],
  isBrief: boolean,
): Pick<RawBranch, "effects" | "provenance"> {
  const provenance: NonNullable<Transition["provenance"]> = [];
  const effects: Effect[] = [];
  for (const group of groups) {
    const { effect, times: all } = group;
    const isOwn = all.some(({ site }) => contains(segment.focus, site.module, site));
    const isRepeat = isBrief && group.isListed;
    if (isRepeat && !isOwn && (onlyReads(effect) || !all.some((noted) => isCertainOn(path, noted.path)))) continue;
    const times = all.filter(
      (noted) => (noted.isInteraction || noted.segment === segment) && overlaps(noted.path, path),
    );
    const [first] = times;
    if (!first) continue;
    group.isListed = true;
    for (const { slot, name, value } of isRepeat ? [] : (first.sources ?? [])) {
      const from = [...new Set(alternatives(value))].slice(0, MOST_SOURCES).map(refOf);
      provenance.push({ at: { slot, effect: effects.length, name }, from });
    }
    const count = times.length > 1 ? new Set(times.map(({ site }) => siteKey(site))).size : 1;
    const gates = effect.type === "stateChange" ? [] : preconditions(times, path, isBrief && !isOwn);
    if (count === 1 && gates.length === 0 && first === all[0]) effects.push(effect);
    else effects.push(placed(effect, first, count, gates));
  }
  return { effects, provenance };
}

function placed(effect: Effect, { site }: NotedEffect, count: number, gates: Predicate[]): Effect {
  const copy: Effect & { preconditions?: Predicate[] } = Object.assign({}, effect);
  copy.location = linesOf(site);
  if (count > 1) copy.count = count;
  if (gates.length > 0) copy.preconditions = gates;
  return copy;
}

function onlyReads(effect: Effect): boolean {
  if (effect.type !== "interaction") return false;
  const { interaction } = effect;
  return interaction.class === "config-read" || (interaction.class === "storage-access" && interaction.kind === "read");
}

function preconditions(times: readonly NotedEffect[], outcome: Path, isBrief: boolean): Predicate[] {
  const paths = times.slice(0, MOST_PRECONDITIONS).map(({ path }) => path);
  const conditions = conditionsOnAny(outcome, paths, isBrief ? 1 : MOST_PRECONDITIONS);
  return conditions.map((each) => predicateOf(isBrief ? inWords(each) : brief(each)));
}
