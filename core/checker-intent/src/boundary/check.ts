import { boundaryKey, boundaryLabel, summaryRef } from "@suss/behavioral-ir";
import { type BoundaryDoc, type IntentResult, type IntentSummary, toBinding } from "@suss/intent-ir";
import { type Code, implementationsOf } from "../code/index.js";
import { type Report, reportOn } from "../report.js";
import { checkAlways } from "./always.js";
import type { Comparison } from "./comparison.js";
import { whyNoKey } from "./keys.js";
import { checkOutcomes } from "./outcomes.js";
import { checkReceives } from "./receives.js";
import { followRenames } from "./renames.js";
import { checkUndeclared } from "./undeclared.js";

export function checkBoundary(intent: IntentSummary<BoundaryDoc>, code: Code, result: IntentResult): void {
  const binding = toBinding(intent.boundary);
  const key = boundaryKey(binding);
  const report = reportOn(intent, boundaryLabel(binding), result);
  if (key === null) {
    const why = whyNoKey(binding.semantics);
    report.finding("unkeyableBoundary", `Intent "${intent.name}" cannot be paired with code: ${why}.`, {
      at: ["boundary"],
    });
    report.unchecked("unkeyable", why);
    return;
  }

  const units = implementationsOf(binding, code);
  result.checked.push({ kind: "boundary", intent: intent.name, boundary: key, implementations: units.map(summaryRef) });
  if (units.length === 0) {
    const message = `Intent "${intent.name}" declares ${key}; no code that was read serves it.`;
    report.finding("unimplementedBoundary", message, { at: ["boundary"] });
  }
  for (const unit of units) compare({ intent, key, unit, code, report: about(summaryRef(unit), report) });
}

function compare(asWritten: Comparison): void {
  const comparison = followRenames(asWritten);
  checkOutcomes(comparison);
  checkAlways(comparison);
  checkReceives(comparison);
  checkUndeclared(comparison);
}

function about(code: string, report: Report): Report {
  return { ...report, finding: (kind, message, details) => report.finding(kind, message, { ...details, code }) };
}
