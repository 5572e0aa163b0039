import { boundaryLabel } from "@suss/behavioral-ir";
import {
  type BoundaryDoc,
  type IntentResult,
  type IntentSummary,
  listOf,
  type Outcome,
  type PrdDoc,
  toBinding,
} from "@suss/intent-ir";
import type { Code } from "../code/index.js";
import { reportOn } from "../report.js";
import { type CoverageJudge, coverageJudge } from "./coverage.js";
import { resolveLink } from "./links.js";

export function checkPrds(
  prds: readonly IntentSummary<PrdDoc>[],
  boundaries: readonly IntentSummary<BoundaryDoc>[],
  code: Code,
  result: IntentResult,
): void {
  if (prds.length === 0) return;
  const judge = coverageJudge(code);
  for (const prd of prds) checkPrd(prd, boundaries, judge, result);

  const described = new Set<Outcome>(prds.flatMap(linksIn).flatMap((link) => resolveLink(link, boundaries).outcomes));
  for (const intent of boundaries) {
    const report = reportOn(intent, boundaryLabel(toBinding(intent.boundary)), result);
    for (const [index, outcome] of intent.transitions.entries()) {
      if (described.has(outcome)) continue;
      const details = { at: ["transitions", index], outcomeId: outcome.id };
      report.finding("undescribedOutcome", `No scenario links to ${intent.name}.${outcome.id}.`, details);
    }
  }
}

export function linksIn({ scenarios }: PrdDoc): string[] {
  return scenarios.flatMap(({ link }) => listOf(link));
}

function checkPrd(
  prd: IntentSummary<PrdDoc>,
  boundaries: readonly BoundaryDoc[],
  judge: CoverageJudge,
  result: IntentResult,
): void {
  const report = reportOn(prd, `prd:${prd.title}`, result);
  const linked = [...new Set(linksIn(prd).flatMap((link) => resolveLink(link, boundaries).documents))];
  const counts = { scenarios: prd.scenarios.length, resolved: 0, covered: 0, unlinked: 0 };

  for (const [index, { title, link, coveredBy, about }] of prd.scenarios.entries()) {
    const name = `Scenario ${title === undefined ? `#${index + 1}` : `"${title}"`} of "${prd.title}"`;
    const titled = title === undefined ? {} : { title };
    if (link === undefined && coveredBy === undefined) {
      counts.unlinked += 1;
      const message = `${name} links to no outcome and lists no test.`;
      report.finding("unlinkedScenario", message, { at: ["scenarios", index], scenario: titled });
    }

    const links = listOf(link).map((link) => ({ link, fault: resolveLink(link, boundaries).fault }));
    for (const { link, fault } of links) {
      const details = { at: ["scenarios", index, "link"], scenario: { ...titled, link } };
      if (fault) report.finding(fault.kind, `${name} links to ${link}; ${fault.reason}.`, details);
    }
    if (links.length > 0 && links.every(({ fault }) => !fault)) counts.resolved += 1;

    const subjects = about === undefined ? linked.map(({ boundary }) => toBinding(boundary)) : listOf(about);
    const tests = listOf(coveredBy).map((coveredBy) => ({ coveredBy, verdict: judge(coveredBy, subjects) }));
    for (const { coveredBy, verdict } of tests) {
      if (verdict === "covered") continue;
      const message = `${name} is covered by ${coveredBy}; ${verdict.reason}.`;
      const details = { at: ["scenarios", index, "coveredBy"], scenario: { ...titled, coveredBy } };
      if ("kind" in verdict) report.finding(verdict.kind, message, details);
      else report.unchecked(verdict.unchecked, message);
    }
    if (tests.length > 0 && tests.every(({ verdict }) => verdict === "covered")) counts.covered += 1;
  }
  result.checked.push({ kind: "prd", intent: prd.title, ...counts });
}
