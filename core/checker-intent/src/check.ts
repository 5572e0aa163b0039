import type { BehavioralSummary } from "@suss/behavioral-ir";
import type { IntentResult, IntentSummary } from "@suss/intent-ir";
import { checkBoundary } from "./boundary/check.js";
import { indexCode } from "./code/index.js";
import { checkPrds } from "./prd/check.js";

const SEVERITY_ORDER = ["error", "warning", "info"];

/** Compares each boundary document with the code that serves it, and each PRD with the documents and tests. */
export function checkIntentAgreement(
  intents: readonly IntentSummary[],
  code: readonly BehavioralSummary[],
): IntentResult {
  const result: IntentResult = { findings: [], checked: [], unchecked: [] };
  const index = indexCode(code);
  const boundaries = intents.filter((intent) => intent.kind === "boundary");
  const prds = intents.filter((intent) => intent.kind === "prd");
  for (const intent of boundaries) checkBoundary(intent, index, result);
  checkPrds(prds, boundaries, index, result);
  result.findings.sort((a, b) => SEVERITY_ORDER.indexOf(a.severity) - SEVERITY_ORDER.indexOf(b.severity));
  return result;
}
