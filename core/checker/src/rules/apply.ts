import type { Severity } from "../catalog.js";
import { groupBy } from "../collections.js";
import { type AnyFinding, boundariesOf, canonicalBoundary, selects } from "./match.js";
import type { SuppressionRule } from "./schema.js";

export interface Suppression<Item> {
  /** Without the hidden ones. */
  findings: Item[];
  /** The positions of the rules that are in force and match no finding. */
  unused: number[];
  /** The positions of the rules whose date has passed. */
  expired: number[];
}

const LOWER: Record<Severity, Severity> = { error: "warning", warning: "info", info: "info" };

/** Applies the first matching rule to each finding. A rule holds until the end of its `expires` day. */
export function applySuppressions<Item extends AnyFinding>(
  findings: readonly Item[],
  rules: readonly SuppressionRule[],
  { today }: { today?: string } = {},
): Suppression<Item> {
  const isExpired = ({ expires }: SuppressionRule): boolean => Boolean(today && expires && expires < today);
  const placed = rules.map((rule, position) => ({ rule, position }));
  const live = placed.filter(({ rule }) => !isExpired(rule));
  const byBoundary = groupBy(live, ({ rule }) => rule.boundary && canonicalBoundary(rule.boundary));
  const used = new Set<number>();
  const kept = findings.flatMap((finding) => {
    const matching = [undefined, ...boundariesOf(finding)]
      .flatMap((boundary) => byBoundary.get(boundary) ?? [])
      .filter(({ rule }) => selects(rule, finding))
      .sort((a, b) => a.position - b.position);
    for (const { position } of matching) used.add(position);
    return matching[0] ? suppress(finding, matching[0].rule) : [finding];
  });
  return {
    findings: kept,
    unused: live.map(({ position }) => position).filter((position) => !used.has(position)),
    expired: placed.filter(({ rule }) => isExpired(rule)).map(({ position }) => position),
  };
}

function suppress<Item extends AnyFinding>(finding: Item, { reason, effect = "mark" }: SuppressionRule): Item[] {
  if (effect === "hide") return [];
  if (effect === "mark") return [{ ...finding, suppressed: { reason, effect } }];
  const { severity } = finding;
  return [{ ...finding, severity: LOWER[severity], suppressed: { reason, effect, originalSeverity: severity } }];
}

/** Whether a finding counts towards the totals and the exit code. */
export function isCounted({ suppressed }: Pick<AnyFinding, "suppressed">): boolean {
  return !suppressed || suppressed.effect === "downgrade";
}
