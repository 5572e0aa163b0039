import type { Transition } from "@suss/behavioral-ir";
import { describeEffect, listOf } from "@suss/intent-ir";
import type { Access } from "../code/accesses.js";
import type { Comparison } from "./comparison.js";
import { accessesFor, producersOf } from "./matching.js";
import { nameEnding } from "./wording.js";

export function checkAlways(comparison: Comparison): void {
  const { intent, key, unit, report } = comparison;
  if (!intent.always?.length) return;
  const producers = new Map(intent.transitions.map((outcome) => [outcome, producersOf(outcome, comparison)]));

  for (const [index, line] of intent.always.entries()) {
    for (const transition of unit.transitions) {
      const outcomes = intent.transitions.filter((outcome) => producers.get(outcome)?.includes(transition));
      const [outcome] = outcomes;
      if (!outcome || outcomes.some(({ id }) => listOf(line.except).includes(id))) continue;
      const fault = faultOf(transition, accessesFor(line, transition, comparison));
      if (!fault) continue;

      const path = `the path of ${unit.identity.name} to ${nameEnding(outcome)} at line ${transition.location.start}`;
      if (unit.gaps.some(({ type }) => type === "unfollowedCall")) {
        report.unchecked(
          "unfollowedCall",
          `A call was not followed, so it is not known whether ${path} ${describeEffect(line)}.`,
        );
        continue;
      }
      const message = `Intent "${intent.name}" says ${key} always ${describeEffect(line)}; ${path} ${fault}.`;
      report.finding("pathWithoutEffect", message, { at: ["always", index], outcomeId: outcome.id });
    }
  }
}

function faultOf(transition: Transition, [first, ...others]: Access[]): string | undefined {
  if (!first) return "does not";
  // Several gated sites may between them cover the path, so only a lone one proves anything.
  if (others.length > 0 || first.effect.count) return undefined;
  const given = new Set(transition.conditions.map((condition) => JSON.stringify(condition)));
  const gated = first.effect.preconditions?.some((condition) => !given.has(JSON.stringify(condition)));
  return gated ? "does so only under a further condition" : undefined;
}
