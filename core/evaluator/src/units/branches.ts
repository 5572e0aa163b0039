import type { RawBranch } from "@suss/extractor";
import { groupBy } from "../group-by.js";
import { LIMITS } from "../limits.js";
import { refText } from "../logic/conditions.js";
import { roughJoin } from "../logic/path.js";
import { conditionsWithin } from "../logic/wording.js";
import { linesOf } from "../project/places.js";
import { type EffectGroup, effectsOn, groupEffects } from "./branch-effects.js";
import type { NotedEffect, Outcome, Segment } from "./state.js";

const REPEATS = 6;
/** With more outcomes from wrappers, a route lists them briefly. Each wrapper's own summary has the rest. */
const MOST_WRAPPER_OUTCOMES = 12;
/** Outcomes times effects, above which a unit lists its effects briefly. */
const MOST_EFFECTS = 150;
const MOST_OUTCOMES = 16;
/** How many tests an outcome spells out: as a rule, for a refusal among very many outcomes, and for a brief one. */
const TESTS = { usual: 24, crowded: 8, brief: 2 };

/** The outcomes of shared steps are listed by every route that takes those. */
const briefBranches = new WeakMap<Outcome, RawBranch>();
const merges = new WeakMap<Outcome, { group: readonly Outcome[]; merged: readonly Outcome[] }>();

/** The outcomes as branches: the wrappers' first, and each function's in the order of its source. */
export function branchesOf(
  outcomes: readonly Outcome[],
  effects: readonly NotedEffect[],
  segments: readonly Segment[],
): RawBranch[] {
  const answering = new Set(outcomes.map(({ segment }) => segment));
  const relevant = effects.filter(({ isInteraction, segment }) => isInteraction || answering.has(segment as Segment));
  return branchesWith(outcomes, groupEffects(relevant), segments);
}

/** The same, for effects that have been grouped. */
export function branchesWith(
  outcomes: readonly Outcome[],
  groups: readonly EffectGroup[],
  segments: readonly Segment[],
): RawBranch[] {
  const rank = ({ segment }: Outcome): number => (segment.wrapper ? segments.indexOf(segment) : segments.length);
  const position = ({ site, segment }: Outcome): number => site?.start ?? segment.focus.end;
  const fromWrappers = outcomes.filter(({ segment }) => segment.wrapper).length;
  for (const group of groups) group.isListed = false;
  const isCrowded = outcomes.length * groups.length > MOST_EFFECTS;
  const isWrappedMuch = (isCrowded || fromWrappers > MOST_WRAPPER_OUTCOMES) && fromWrappers < outcomes.length;
  const isBrief = ({ segment }: Outcome): boolean => isWrappedMuch && segment.wrapper !== undefined;
  const ordered = mergeRepeats(outcomes, isBrief).sort((a, b) => rank(a) - rank(b) || position(a) - position(b));
  const listed = withinLimit(ordered);
  const testsFor = (outcome: Outcome): number => {
    if (isBrief(outcome)) return TESTS.brief;
    return listed.length > MOST_OUTCOMES && isRefusal(outcome) ? TESTS.crowded : TESTS.usual;
  };
  const branchOf = (outcome: Outcome): RawBranch => {
    const known = isBrief(outcome) ? briefBranches.get(outcome) : undefined;
    if (known) return known;
    const { path, segment, output, site } = outcome;
    const { effects: own, provenance } = effectsOn(outcome, isBrief(outcome) ? [] : groups, isCrowded);
    const branch = {
      conditions: conditionsWithin(path, segment.base, testsFor(outcome)),
      output,
      effects: own,
      provenance,
      location: linesOf(site ?? segment.focus),
      from: segment.wrapper,
      metadata: outcome.isGuess ? { wrappers: { catchUncertain: true } } : undefined,
    };
    if (isBrief(outcome)) briefBranches.set(outcome, branch);
    return branch;
  };
  // The usual outcome is the last success, so it is the first to list an effect.
  const byWeight = listed.toReversed().sort((a, b) => Number(isRefusal(a)) - Number(isRefusal(b)));
  const branches = new Map(byWeight.map((outcome) => [outcome, branchOf(outcome)]));
  return listed.map((outcome) => branches.get(outcome) as RawBranch);
}

/** Of too many outcomes, the first with each status is kept whatever comes before it. */
function withinLimit(ordered: readonly Outcome[]): readonly Outcome[] {
  if (ordered.length <= LIMITS.transitions) return ordered;
  const firsts = groupBy(ordered, resultOf).flatMap((same) => same.slice(0, 1));
  const kept = new Set([...new Set([...firsts, ...ordered])].slice(0, LIMITS.transitions));
  return ordered.filter((outcome) => kept.has(outcome));
}

function resultOf({ output }: Outcome): string {
  const what =
    output.type === "response" ? output.statusCode : output.type === "throw" ? output.exceptionType : output.type;
  return (typeof what === "string" ? what : what && refText(what)) ?? "";
}

function isRefusal({ output }: Outcome): boolean {
  const status = output.type === "response" && output.statusCode;
  return output.type === "throw" || (status && status.type === "literal" ? Number(status.value) >= 400 : false);
}

/** One line of code that is reached in very many ways is one outcome. */
function mergeRepeats(outcomes: readonly Outcome[], isBrief: (outcome: Outcome) => boolean): Outcome[] {
  const byLine = groupBy(outcomes, (outcome) => {
    const { segment, site } = outcome;
    return `${segment.focus.module.file}:${segment.focus.start} ${segment.wrapper?.name} ${site?.start} ${resultOf(outcome)}`;
  });
  return byLine.flatMap((group) => (group.length <= (group.some(isBrief) ? 1 : REPEATS) ? group : mergeOnce(group)));
}

function mergeOnce(group: readonly Outcome[]): readonly Outcome[] {
  const first = group[0] as Outcome;
  const known = merges.get(first);
  if (known?.group.length === group.length && known.group.every((each, at) => each === group[at])) return known.merged;
  const merged = groupBy(group, ({ output }) => JSON.stringify(output)).map(asOne);
  merges.set(first, { group, merged });
  return merged;
}

function asOne(same: readonly Outcome[]): Outcome {
  const first = same[0] as Outcome;
  const paths = same.map(({ path }) => path);
  return { ...first, isGuess: same.every(({ isGuess }) => isGuess), path: roughJoin(first.segment.base, paths) };
}
