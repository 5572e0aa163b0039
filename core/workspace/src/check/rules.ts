import { applySuppressions, type Finding, type SuppressionRule } from "@suss/checker";

/** A report after its rules were applied, with the positions of the rules that did nothing. */
export interface Accepted<Report> {
  report: Report;
  unused: number[];
  expired: number[];
}

export function acceptFindings<Report extends { findings: Finding[] }>(
  report: Report,
  rules: readonly SuppressionRule[],
): Accepted<Report> {
  const today = new Date().toISOString().slice(0, 10);
  const { findings, unused, expired } = applySuppressions(report.findings, rules, { today });
  return { report: { ...report, findings }, unused, expired };
}
