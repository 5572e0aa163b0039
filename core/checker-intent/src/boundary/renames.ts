import { type BoundaryDoc, type EffectLine, targetOf } from "@suss/intent-ir";
import { type Access, accessesOf, allAccessesOf, isAt, satisfies } from "../code/accesses.js";
import type { Comparison } from "./comparison.js";
import { withEnding } from "./matching.js";
import { usesIn } from "./uses.js";

/**
 * Reports each declared store that the code has swapped for another, and gives the comparison with the new
 * names, so that the swap is not reported again by every line that mentions the store.
 */
export function followRenames(comparison: Comparison): Comparison {
  const { key, unit, report } = comparison;
  const stores = allAccessesOf(unit).filter(({ effect }) => effect.binding.semantics.name === "storage");
  let { intent } = comparison;
  for (const declared of spellingsIn(intent)) {
    if (!declared.includes(":") || stores.some((access) => isAt(access, declared))) continue;
    const [label, ...rivals] = standInsFor(declared, stores, { ...comparison, intent });
    if (label === undefined || rivals.length > 0) continue;
    report.finding(
      "renamedBoundary",
      `Intent "${intent.name}" says ${key} uses ${declared}; ${unit.identity.name} never does, and uses ${label} in the same way.`,
      { at: ["transitions", intent.transitions.findIndex((outcome) => JSON.stringify(outcome).includes(declared))] },
    );
    intent = renamed(intent, declared, label);
  }
  return { ...comparison, intent };
}

function standInsFor(declared: string, stores: Access[], { intent, unit }: Comparison): string[] {
  const system = declared.slice(0, declared.indexOf(":"));
  const listed = spellingsIn(intent);
  const candidates = stores.filter((access) => isAt(access, system) && !listed.some((name) => isAt(access, name)));
  return [...new Set(candidates.map(({ label }) => label))].filter((label) => {
    const rewritten = renamed(intent, declared, label);
    const isUse = (line: EffectLine): boolean => targetOf(line)?.boundary === label;
    const uses = usesIn(rewritten).filter(isUse);
    const accesses = candidates.filter((access) => access.label === label);
    const resultsHold = rewritten.transitions.every((outcome) => {
      const reached = withEnding(outcome, unit).flatMap(accessesOf);
      return (outcome.results ?? []).filter(isUse).every((line) => reached.some((access) => satisfies(access, line)));
    });
    return (
      resultsHold &&
      uses.every((line) => accesses.some((access) => satisfies(access, line))) &&
      accesses.every(({ verbs: [verb] }) => uses.some((line) => line[verb] !== undefined))
    );
  });
}

function spellingsIn(intent: BoundaryDoc): string[] {
  return [...new Set(usesIn(intent).flatMap((line) => targetOf(line)?.boundary ?? []))];
}

function renamed(intent: BoundaryDoc, from: string, to: string): BoundaryDoc {
  const copy = structuredClone(intent);
  for (const line of usesIn(copy)) {
    const target = targetOf(line);
    if (target?.boundary === from) line[target.verb] = to;
  }
  return copy;
}
