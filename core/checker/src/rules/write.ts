import { groupBy } from "../collections.js";
import type { FindingSide } from "../finding.js";
import { findingIdentity } from "../identity.js";
import { type AnyFinding, boundaryOf, canonicalBoundary, isIntent, selects } from "./match.js";
import type { RuleSelector, SuppressionRule } from "./schema.js";

export interface RuleWriter {
  /** The shortest rule that accepts this finding and no other of the run. */
  ruleFor(finding: AnyFinding): RuleSelector;
  /** A rule that also leaves out the same fault in a consumer that is written later. */
  baselineRuleFor(finding: AnyFinding): RuleSelector;
}

export function ruleWriter(findings: readonly AnyFinding[]): RuleWriter {
  const placeOf = (finding: AnyFinding): string => `${finding.kind} ${canonicalBoundary(boundaryOf(finding))}`;
  const neighbours = groupBy(findings, placeOf);
  const firstExact = (finding: AnyFinding, rules: RuleSelector[]): RuleSelector => {
    const others = (neighbours.get(placeOf(finding)) ?? []).filter((other) => !isSame(other, finding));
    return rules.find((rule) => !others.some((other) => selects(rule, other))) ?? rules.at(-1) ?? {};
  };
  return {
    ruleFor: (finding) => firstExact(finding, everNarrower(finding)),
    baselineRuleFor: (finding) => firstExact(finding, everNarrower(finding).slice(1)),
  };
}

function isSame(a: AnyFinding, b: AnyFinding): boolean {
  return a === b || (!isIntent(a) && !isIntent(b) && findingIdentity(a) === findingIdentity(b));
}

function everNarrower(finding: AnyFinding): RuleSelector[] {
  const base = { kind: finding.kind, boundary: boundaryOf(finding) };
  if (isIntent(finding)) {
    const scoped = { ...base, ...(finding.scenario?.title && { scenario: finding.scenario.title }) };
    return [scoped, { ...scoped, description: finding.message }];
  }
  const sides = (provider: RuleSelector["provider"], consumer: RuleSelector["consumer"]): RuleSelector => ({
    ...base,
    ...(Object.keys(provider ?? {}).length > 0 && { provider }),
    ...(Object.keys(consumer ?? {}).length > 0 && { consumer }),
  });
  const { provider, consumer, description } = finding;
  const named = (side: FindingSide): RuleSelector["provider"] => ({ summary: side.summary, ...detailOf(side) });
  const full = sides(named(provider), named(consumer));
  return [
    sides(detailOf(provider), detailOf(consumer)),
    sides(detailOf(provider), named(consumer)),
    full,
    { ...full, description },
  ];
}

function detailOf({ transitionId, field }: FindingSide): RuleSelector["provider"] {
  return { ...(transitionId && { transitionId }), ...(field && { field }) };
}

/** A rule as an item of a YAML list, one line for each key. */
export function formatRule(rule: RuleSelector & Partial<SuppressionRule>): string[] {
  return Object.entries(rule)
    .filter(([, value]) => value !== undefined)
    .map(([key, value], index) => `${index === 0 ? "-" : " "} ${key}: ${yamlOf(value, key)}`);
}

function yamlOf(value: unknown, key: string): string {
  if (Array.isArray(value)) return `[${value.map((item) => yamlOf(item, "")).join(", ")}]`;
  if (typeof value === "object" && value !== null) {
    const entries = Object.entries(value).map(([name, item]) => `${name}: ${yamlOf(item, name)}`);
    return `{ ${entries.join(", ")} }`;
  }
  const text = String(value);
  if (key === "kind" || (key === "reason" && /^[a-z]+( [\w-]+)+$/i.test(text))) return text;
  // JSON's strings are YAML's too. These characters would act on a terminal, and JSON leaves them bare.
  return JSON.stringify(text).replace(
    /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
