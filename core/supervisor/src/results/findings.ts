import { type ComparedFinding, FINDING_KINDS, formatRule, ruleWriter } from "@suss/checker";
import { indent, paragraphs, printable } from "@suss/documents";
import type { Change } from "./change.js";

const MOST_IN_FULL = 6;
const MOST_NAMED = 5;

/** Findings that the agent has to deal with, each with the rule that would accept it. */
export function findingBlocks(findings: readonly ComparedFinding[], { after, suppressions }: Change): string[] {
  const { ruleFor } = ruleWriter(after.findings);
  const where = suppressions.rules.length > 0 ? suppressions.file : `${suppressions.file}, under "rules:",`;
  const blocks = findings.slice(0, MOST_IN_FULL).map((finding) => [
    heading(finding),
    ...indent([
      finding.description,
      ...(["provider", "consumer"] as const).map((side) => {
        const { summary, location, readAt, givenAt } = finding[side];
        const at = readAt ?? givenAt;
        const further = at ? `, ${readAt ? "read" : "given"} at ${at.file}:${at.line}` : "";
        return `${side}: ${summary} (${location.file}:${location.range.start})${further}`;
      }),
      `Fix it in the code. If the behavior is intended, add this rule to ${where} with the reason, and tell the developer:`,
      ...indent([...formatRule(ruleFor(finding)), "  reason: <why this is intended>"]),
      `About this kind of finding: ${FINDING_KINDS[finding.kind].help}`,
    ]).map(printable),
  ]);
  return paragraphs(...blocks, findingList(findings.slice(MOST_IN_FULL)));
}

/** One line for each finding. */
export function findingList(findings: readonly ComparedFinding[]): string[] {
  return findings.map((finding) => `${heading(finding)}: ${printable(finding.description)}`);
}

/** `a, b and c`, or `a, b and 7 more`. */
export function inWords(items: readonly string[]): string {
  const all = [...new Set(items)].map(printable);
  const shown = all.length > MOST_NAMED + 1 ? [...all.slice(0, MOST_NAMED), `${all.length - MOST_NAMED} more`] : all;
  return [shown.slice(0, -1).join(", "), shown.at(-1)].filter(Boolean).join(" and ");
}

export function kindsAndPlaces(findings: readonly ComparedFinding[]): string {
  return inWords(findings.map(({ kind, boundaryKey }) => `${kind} at ${boundaryKey}`));
}

function heading({ severity, kind, boundaryKey }: ComparedFinding): string {
  return `[${severity.toUpperCase()}] ${kind} at ${printable(boundaryKey)}`;
}
