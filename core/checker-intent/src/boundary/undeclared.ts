import { allAccessesOf, isWorthListing, satisfies } from "../code/accesses.js";
import type { Comparison } from "./comparison.js";
import { statusOf } from "./matching.js";
import { usesIn } from "./uses.js";

/** Reports the statuses that the unit sends, and the boundaries that it uses, beyond what the document lists. */
export function checkUndeclared({ intent, key, unit, report }: Comparison): void {
  const declared = new Set(intent.transitions.map(({ response }) => response?.status));
  const sent =
    intent.boundary.semantics === "rest" ? unit.transitions.flatMap(({ output }) => statusOf(output) ?? []) : [];
  const statuses = sent.filter((status) => !declared.has(status)).map((status) => `produces status ${status}`);

  const uses = usesIn(intent).map(({ reads, writes, invokes }) => ({ reads, writes, invokes }));
  const accesses = allAccessesOf(unit)
    .filter((access) => isWorthListing(access) && !uses.some((line) => satisfies(access, line)))
    .map(({ verbs: [verb], label }) => `${verb} ${label}`);

  for (const does of new Set([...statuses, ...accesses])) {
    const message = `${unit.identity.name} ${does} at ${key}; intent "${intent.name}" does not declare it.`;
    report.finding("undeclaredOutcome", message, { at: ["transitions"] });
  }
}
