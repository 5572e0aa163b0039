import { applySuppressions, type Finding, type SuppressionRule } from "@suss/checker";
import { INTENT_KINDS, type IntentResult } from "@suss/intent-ir";

/** A report after its rules were applied, with the positions of the rules that did nothing. */
export interface Accepted<Report> {
  report: Report;
  unused: number[];
  expired: number[];
}

export function acceptFindings<Report extends { findings: Finding[]; intent?: IntentResult }>(
  report: Report,
  rules: readonly SuppressionRule[],
): Accepted<Report> {
  const today = new Date().toISOString().slice(0, 10);
  const { findings, unused, expired } = applySuppressions(report.findings, rules, { today });
  if (!report.intent) {
    const isForIntent = (position: number): boolean => Object.hasOwn(INTENT_KINDS, rules[position]?.kind ?? "");
    return { report: { ...report, findings }, unused: unused.filter((position) => !isForIntent(position)), expired };
  }
  const stated = applySuppressions(report.intent.findings, rules, { today });
  return {
    report: { ...report, findings, intent: { ...report.intent, findings: stated.findings } },
    unused: unused.filter((position) => stated.unused.includes(position)),
    expired,
  };
}
