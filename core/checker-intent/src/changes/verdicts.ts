import { type BehavioralSummary, boundaryLabel, spelledRoute, summaryRef } from "@suss/behavioral-ir";
import { describeEffect, type EffectLine, listOf } from "@suss/intent-ir";
import { allAccessesOf, satisfies } from "../code/accesses.js";
import { type Code, plainLabel, reachedFrom } from "../code/index.js";
import { type Entry, isListed, nameOutcome } from "./entries.js";
import type { Line, Runs } from "./lines.js";
import { ambiguity, boundariesSpelled, isAtBoundary } from "./spelling.js";

export interface Judgement {
  verdict: "done" | "notDone" | "unchecked";
  /** Why it is not done, or not checked. */
  reason: string | null;
  /** The units that show it, as `file::name`. */
  units: string[];
}

export interface Evidence {
  runs: Runs;
  before: Code;
  after: Code;
  lines: readonly Line[];
}

/** The label of the one boundary that an entry is about, if it names one that either run has. */
export function labelOf({ boundary }: Entry, { before, after }: Runs): string | undefined {
  const [only, ...others] = boundary === undefined ? [] : boundariesSpelled(boundary, [...before, ...after]);
  return only && others.length === 0 ? boundaryLabel(only) : undefined;
}

export function judge(entry: Entry, evidence: Evidence): Judgement {
  const { boundary, effect } = entry;
  const { runs } = evidence;
  const label = labelOf(entry, runs);
  if (effect && (label !== undefined || boundary === undefined)) return judgeEffect(entry, effect, label, evidence);
  if (label !== undefined) return judgeBoundary(entry, label, evidence);

  const spelling = boundary ?? "";
  const found = boundariesSpelled(spelling, [...runs.before, ...runs.after]);
  if (found.length > 1) return notDone(ambiguity(spelling, found));
  if (spelledRoute(spelling) || /^(\/|[\w.-]+:(?!:)\S)/.test(spelling))
    return notDone(`Nothing serves ${spelling}, before or after.`);
  return {
    verdict: "unchecked",
    reason: `suss has no boundary spelled ${spelling}, so it cannot check this entry.`,
    units: [],
  };
}

function judgeBoundary({ verb, outcomes }: Entry, label: string, evidence: Evidence): Judgement {
  const [was, now] = [serving(label, evidence.before), serving(label, evidence.after)];
  const units = now.length > 0 ? now : was;
  const lacking = (among: BehavioralSummary[], outcome: Entry["outcomes"][number]): boolean =>
    !among.some(({ transitions }) => transitions.some(({ output }) => isListed(output, outcome)));
  const unless = (faulty: Entry["outcomes"], fault: string): Judgement | undefined =>
    faulty.length > 0 ? notDone(`${label} ${fault} ${faulty.map(nameOutcome).join(", ")}.`, units) : undefined;

  if (verb === "removes") {
    if (outcomes.length === 0 && now.length > 0) return notDone(`${label} is still served.`, units);
    const never = unless(
      outcomes.filter((outcome) => lacking(was, outcome)),
      "never had",
    );
    const still = unless(
      outcomes.filter((outcome) => !lacking(now, outcome)),
      "still has",
    );
    return never ?? still ?? (hasChanged(label, evidence) ? done(units) : notDone(`${label} did not change.`, units));
  }
  const isRoute = spelledRoute(label) !== undefined;
  if (verb === "adds" && isRoute && now.length === 0) return notDone(`Nothing serves ${label}.`);
  if (!hasChanged(label, evidence)) return notDone(`${label} did not change.`, units);
  if (verb === "adds")
    return (
      unless(
        outcomes.filter((outcome) => lacking(now, outcome)),
        "does not have",
      ) ?? done(units)
    );

  const fresh = evidence.lines.filter(
    ({ block, change }) =>
      block.does === "serves" && change !== "removed" && plainLabel(block.boundary) === plainLabel(label),
  );
  const stale = outcomes.filter((outcome) => !fresh.some(({ output }) => output && isListed(output, outcome)));
  return unless(stale, "has no new or changed") ?? done(units);
}

function judgeEffect({ verb }: Entry, effect: EffectLine, label: string | undefined, evidence: Evidence): Judgement {
  const [was, now] = [reaching(effect, label, evidence.before), reaching(effect, label, evidence.after)];
  const [where, does] = [label ?? "the code", describeEffect(effect)];
  // An access that names no columns may have any, but one that names them is the better witness.
  const isIn = ({ place, named }: Reacher, others: Reacher[]): boolean =>
    others.some((other) => other.place === place && (other.named || !named));
  const unitsOf = (reachers: Reacher[]): BehavioralSummary[] => reachers.map(({ unit }) => unit);

  if (verb === "removes") {
    const gone = was.filter((reacher) => !isIn(reacher, now));
    if (gone.length > 0) return done(unitsOf(gone));
    return was.length > 0
      ? notDone(`${where} still ${does}.`, unitsOf(now))
      : notDone(`Nothing in ${where} ${does} in the earlier run.`);
  }
  if (now.length === 0) return notDone(`Nothing in ${where} ${does}.`);
  const fresh = now.filter((reacher) => (verb === "adds" ? !isIn(reacher, was) : hasChanged(reacher.place, evidence)));
  if (fresh.length > 0) return done(unitsOf(fresh));
  return notDone(
    verb === "adds" ? `It is not new that ${where} ${does}.` : `${where} ${does}, but did not change.`,
    unitsOf(now),
  );
}

interface Reacher {
  unit: BehavioralSummary;
  /** Its boundary, or its name when it serves none. */
  place: string;
  /** Whether the accesses name the effect's columns. */
  named: boolean;
}

/** The units that have the effect, themselves or through their calls. Helpers count when no boundary leads to them. */
function reaching(effect: EffectLine, label: string | undefined, code: Code): Reacher[] {
  const parts = effect.fields?.length ? effect.fields.map((field) => ({ ...effect, fields: [field] })) : [effect];
  const among = (units: readonly BehavioralSummary[], placeOf: (unit: BehavioralSummary) => string): Reacher[] =>
    units.flatMap((unit) => {
      const accesses = reachedFrom([unit], code).flatMap(allAccessesOf);
      const witnesses = parts.map((part) => accesses.filter((access) => satisfies(access, part)));
      const named =
        listOf(effect.fields).length === 0 ||
        witnesses.every((some) => some.some(({ fields }) => fields.length > 0 && !fields.includes("*")));
      return witnesses.every((some) => some.length > 0) ? [{ unit, place: placeOf(unit), named }] : [];
    });
  if (label !== undefined) return among(serving(label, code), () => plainLabel(label));

  const entries = code.providers.filter(({ identity }) => identity.boundaryBinding?.recognition !== "reachable");
  const behind = new Set(reachedFrom(entries, code));
  const loose = code.units.filter((unit) => !behind.has(unit) && unit.kind !== "test");
  const boundaryOf = ({ identity }: BehavioralSummary): string =>
    identity.boundaryBinding ? plainLabel(boundaryLabel(identity.boundaryBinding)) : "";
  return [...among(entries, boundaryOf), ...among(loose, summaryRef)];
}

function serving(label: string, code: Code): BehavioralSummary[] {
  return code.providers.filter((unit) => isAtBoundary(unit, label));
}

function hasChanged(label: string, { runs: { diff } }: Evidence): boolean {
  return [...diff.boundaries, ...diff.summaries].some(
    ({ boundary }) => plainLabel(boundary ?? "") === plainLabel(label),
  );
}

function done(units: readonly BehavioralSummary[]): Judgement {
  return { verdict: "done", reason: null, units: [...new Set(units.map(summaryRef))] };
}

function notDone(reason: string, units: readonly BehavioralSummary[] = []): Judgement {
  return { ...done(units), verdict: "notDone", reason };
}
