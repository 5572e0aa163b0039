import { bodyShapesMatch, inlineDefinitions, type Transition } from "@suss/behavioral-ir";
import {
  type Clause,
  describeClause,
  describeEffect,
  type EffectLine,
  type Outcome,
  targetOf,
  toTypeShape,
} from "@suss/intent-ir";
import { accessesOf, hasUnnamedAccess, satisfies } from "../code/accesses.js";
import { hasUnreadGuard } from "../code/guards.js";
import type { Comparison } from "./comparison.js";
import {
  accessesFor,
  bodyOf,
  boundaryClauses,
  guardsAt,
  meets,
  producersOf,
  statusOf,
  withEnding,
} from "./matching.js";
import { checkSources } from "./sources.js";
import { mayEndSoUnfollowed } from "./unfollowed.js";
import { describeDifference, nameEnding } from "./wording.js";

/** Judges each outcome in steps: its ending, its boundary clauses, its body, then its results. */
export function checkOutcomes(comparison: Comparison): void {
  for (const outcome of comparison.intent.transitions) {
    const ending = withEnding(outcome, comparison.unit);
    if (ending.length === 0) {
      reportMissingEnding(outcome, comparison);
      continue;
    }
    const producers = producersOf(outcome, comparison);
    if (producers.length === 0 && !onlyLostAnothersGuard(outcome, ending, comparison)) {
      reportMissingCondition(outcome, ending, comparison);
      continue;
    }
    checkBody(outcome, producers, comparison);
    checkResults(outcome, ending, comparison);
  }
}

function reportMissingEnding(outcome: Outcome, comparison: Comparison): void {
  const { unit, key, report } = comparison;
  const dynamic = unit.transitions.some(({ output }) => output.type === "response" && statusOf(output) === undefined);
  if (mayEndSoUnfollowed(outcome, comparison)) {
    report.unchecked(
      "unfollowedCall",
      `A call of ${unit.identity.name} was not followed, and may lead to ${nameEnding(outcome)} at ${key}.`,
    );
    return;
  }
  if ((outcome.response && dynamic) || unit.gaps.some(({ type }) => type === "unreadOutcome")) {
    const detail = `${unit.identity.name} has an outcome that could not be read, which may be ${nameEnding(outcome)} at ${key}.`;
    report.unchecked("unreadValue", detail);
    return;
  }
  uncovered(outcome, comparison, nameEnding(outcome), "has no transition that produces it");
}

function reportMissingCondition(outcome: Outcome, ending: Transition[], comparison: Comparison): void {
  const clauses = boundaryClauses(outcome);
  const unmetOn = (path: Transition): Clause[] => clauses.filter((clause) => !meets(path, clause, comparison));
  const declared = `${nameEnding(outcome)} when ${clauses.map(describeClause).join(" and ")}`;
  const mayHaveIt = (path: Transition): boolean =>
    hasUnreadGuard(path) &&
    unmetOn(path).every(
      (clause) =>
        guardsAt(path, clause, comparison).length === 0 && accessesOf(path).some((access) => satisfies(access, clause)),
    );
  if (ending.some(mayHaveIt)) {
    const detail = `A condition of ${comparison.unit.identity.name} could not be read, so ${declared} is not confirmed.`;
    comparison.report.unchecked("unreadValue", detail);
    return;
  }
  uncovered(outcome, comparison, declared, "has that ending, but on no path with that condition");
}

function onlyLostAnothersGuard(outcome: Outcome, ending: Transition[], comparison: Comparison): boolean {
  const isExcused = (clause: Clause): boolean => lostWithAnother(clause, outcome, comparison);
  return ending.some((path) =>
    boundaryClauses(outcome).every((clause) => meets(path, clause, comparison) || isExcused(clause)),
  );
}

/**
 * Taking a branch out also takes its condition, negated, off every later path. That is one fault, and it is
 * reported on the outcome of the branch itself.
 */
function lostWithAnother(clause: Clause, outcome: Outcome, comparison: Comparison): boolean {
  const { intent, unit } = comparison;
  const target = JSON.stringify(targetOf(clause));
  const neverTested = unit.transitions.every((path) => guardsAt(path, clause, comparison).every(({ deep }) => deep));
  const rivals = intent.transitions.filter(
    (other) =>
      boundaryClauses(other).some((theirs) => JSON.stringify(targetOf(theirs)) === target) &&
      producersOf(other, comparison).length === 0,
  );
  if (rivals.some((other) => withEnding(other, unit).length === 0)) return true;
  return neverTested && rivals[0] !== outcome;
}

function checkBody(outcome: Outcome, producers: Transition[], { intent, key, unit, report }: Comparison): void {
  const stated = outcome.response?.body ?? outcome.returns?.body;
  if (!stated) return;
  const declared = toTypeShape(stated);
  const bodies = producers
    .flatMap(({ output }) => bodyOf(output) ?? [])
    .map((body) => inlineDefinitions(body, unit.definitions));
  const [first] = bodies;
  if (!first || bodies.some((body) => bodyShapesMatch(body, declared) !== "nomatch")) return;
  report.finding(
    "outcomeShapeMismatch",
    `Intent "${intent.name}" declares a body for ${nameEnding(outcome)} at ${key}; in the one from ${unit.identity.name}, ${describeDifference(first, declared)}.`,
    { at: ["transitions", intent.transitions.indexOf(outcome)], outcomeId: outcome.id },
  );
}

function checkResults(outcome: Outcome, ending: Transition[], comparison: Comparison): void {
  const { intent, unit, report } = comparison;
  for (const [index, line] of (outcome.results ?? []).entries()) {
    const at = ["transitions", intent.transitions.indexOf(outcome), "results", index];
    const declared = `that "${outcome.id}" ${describeEffect(line)}`;
    if (ending.some((path) => accessesFor(line, path, comparison).length > 0)) {
      checkSources(line, ending, comparison, { at, outcomeId: outcome.id });
      continue;
    }
    if (wentWithABranch(line, comparison)) continue;
    if (unit.gaps.some(({ type }) => type === "unfollowedCall" || type === "unreadOutcome")) {
      report.unchecked(
        "unfollowedCall",
        `${unit.identity.name} was not read in full, so it is not confirmed ${declared}.`,
      );
    } else {
      const hint = hasUnnamedAccess(unit) ? ", though it uses a boundary whose name could not be read" : "";
      uncovered(outcome, comparison, declared, `has no transition with that ending that does so${hint}`, at);
    }
  }
}

/** Whether the access only served a branch that is gone, which is reported itself. */
function wentWithABranch(line: EffectLine, comparison: Comparison): boolean {
  const { intent, unit } = comparison;
  const isSame = (other: EffectLine): boolean => JSON.stringify(targetOf(other)) === JSON.stringify(targetOf(line));
  const tested = intent.transitions.filter((outcome) => boundaryClauses(outcome).some(isSame));
  const isUnused = !unit.transitions
    .flatMap(accessesOf)
    .some((access) => satisfies(access, { ...line, fields: [], by: [] }));
  return isUnused && tested.some((outcome) => producersOf(outcome, comparison).length === 0);
}

function uncovered(
  outcome: Outcome,
  { intent, key, unit, report }: Comparison,
  declared: string,
  fault: string,
  at: (string | number)[] = ["transitions", intent.transitions.indexOf(outcome)],
): void {
  const message = `Intent "${intent.name}" declares ${declared} at ${key}; ${unit.identity.name} ${fault}.`;
  report.finding("uncoveredOutcome", message, { at, outcomeId: outcome.id });
}
