import type { Effect, Predicate, Transition } from "@suss/behavioral-ir";
import type { RawBranch } from "@suss/extractor";
import { LIMITS } from "../limits.js";
import { brief, combine, needsSaying, predicateOf } from "../logic/conditions.js";
import { conditionsOf, onAny, overlaps, type Path, roughJoin } from "../logic/path.js";
import { linesOf, siteKey } from "../project/places.js";
import { alternatives } from "../values/choice.js";
import { refOf } from "../values/refs.js";
import type { NotedEffect, Outcome, Segment } from "./state.js";

const REPEATS = 6;
/** With more outcomes from wrappers, a route lists them briefly. Each wrapper's own summary has the rest. */
const MOST_WRAPPER_OUTCOMES = 16;
const MOST_CONDITIONS = 24;
const MOST_CONFIG_READS = 20;
const MOST_PRECONDITIONS = 4;

/** One effect, and every time that it happens. */
interface EffectGroup {
  readonly effect: Effect;
  readonly times: NotedEffect[];
}

/** The outcomes as branches: the wrappers' first, and each function's in the order of its source. */
export function branchesOf(
  outcomes: readonly Outcome[],
  effects: readonly NotedEffect[],
  segments: readonly Segment[],
): RawBranch[] {
  const rank = ({ segment }: Outcome): number => (segment.wrapper ? segments.indexOf(segment) : segments.length);
  const position = ({ site, segment }: Outcome): number => site?.start ?? segment.focus.end;
  const fromWrappers = outcomes.filter(({ segment }) => segment.wrapper).length;
  const isCrowded = fromWrappers > MOST_WRAPPER_OUTCOMES && fromWrappers < outcomes.length;
  const isBrief = ({ segment }: Outcome): boolean => isCrowded && segment.wrapper !== undefined;
  const ordered = mergeRepeats(outcomes, isBrief).sort((a, b) => rank(a) - rank(b) || position(a) - position(b));
  const answering = new Set(outcomes.map(({ segment }) => segment));
  const groups = groupEffects(
    effects.filter(({ isInteraction, segment }) => isInteraction || answering.has(segment as Segment)),
  );
  // Hundreds of settings would otherwise be repeated on every outcome.
  const readsConfig = ({ effect }: EffectGroup): boolean =>
    effect.type === "interaction" && effect.interaction.class === "config-read";
  const fewer =
    groups.filter(readsConfig).length > MOST_CONFIG_READS ? groups.filter((group) => !readsConfig(group)) : groups;
  const listed = ordered.slice(0, LIMITS.transitions);
  return listed.map((outcome) => {
    const { path, segment, output, site } = outcome;
    const all = conditionsOf(path, segment.base).filter(needsSaying);
    const earlier = all.length > MOST_CONDITIONS ? combine("and", all.slice(0, -MOST_CONDITIONS / 2)) : undefined;
    return {
      conditions: earlier ? [earlier, ...all.slice(-MOST_CONDITIONS / 2)] : all,
      output,
      ...effectsOn(outcome, isBrief(outcome) ? [] : outcome === listed.at(-1) ? groups : fewer),
      location: linesOf(site ?? segment.focus),
      ...(segment.wrapper && { from: segment.wrapper }),
    };
  });
}

/** One line of code that is reached in very many ways is one outcome. */
function mergeRepeats(outcomes: readonly Outcome[], isBrief: (outcome: Outcome) => boolean): Outcome[] {
  const byLine = groupBy(outcomes, ({ output, segment, site }) => {
    const what =
      output.type === "response" ? output.statusCode : output.type === "throw" ? output.exceptionType : output.type;
    return JSON.stringify([siteKey(segment.focus), segment.wrapper?.name, site?.start, what]);
  });
  return byLine.flatMap((group) => {
    if (group.length <= (group.some(isBrief) ? 1 : REPEATS)) return group;
    return groupBy(group, ({ output }) => JSON.stringify(output)).map((same) => {
      const first = same[0] as Outcome;
      return {
        ...first,
        path: roughJoin(
          first.segment.base,
          same.map(({ path }) => path),
        ),
      };
    });
  });
}

function groupEffects(effects: readonly NotedEffect[]): EffectGroup[] {
  const built = effects.map((noted) => ({ noted, effect: noted.build() }));
  const keyOf = ({ noted, effect }: (typeof built)[number]): string =>
    JSON.stringify([
      { ...effect, location: undefined, groupId: undefined },
      noted.isInteraction || noted.segment?.focus.start,
    ]);
  return groupBy(built, keyOf).map((same) => ({
    effect: same[0]?.effect as Effect,
    times: same.map(({ noted }) => noted),
  }));
}

function effectsOn(
  { path, segment }: Outcome,
  groups: readonly EffectGroup[],
): Pick<RawBranch, "effects" | "provenance"> {
  const provenance: NonNullable<Transition["provenance"]> = [];
  const effects: Effect[] = [];
  for (const { effect, times: all } of groups) {
    const times = all.filter(
      (noted) => (noted.isInteraction || noted.segment === segment) && overlaps(noted.path, path),
    );
    const [first] = times;
    if (!first) continue;
    for (const { slot, name, value } of first.sources ?? []) {
      provenance.push({ at: { slot, effect: effects.length, name }, from: alternatives(value).map(refOf) });
    }
    const count = times.length > 1 ? new Set(times.map(({ site }) => siteKey(site))).size : 1;
    const gates = effect.type === "stateChange" ? [] : preconditions(times, path);
    const isPlain = count === 1 && gates.length === 0 && first === all[0];
    effects.push(
      isPlain
        ? effect
        : {
            ...effect,
            location: linesOf(first.site),
            ...(count > 1 && { count }),
            ...(gates.length > 0 && { preconditions: gates }),
          },
    );
  }
  return { effects, provenance };
}

function preconditions(times: readonly NotedEffect[], outcome: Path): Predicate[] {
  const paths = times.slice(0, MOST_PRECONDITIONS).map(({ path }) => path);
  const conditions = onAny(outcome, paths).conditions().filter(needsSaying).slice(-MOST_PRECONDITIONS);
  return conditions.map((each) => predicateOf(brief(each)));
}

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}
