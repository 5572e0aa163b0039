import { type Finding, isCounted, type RunFinding, type RunKind, type Severity } from "@suss/checker";

export const THRESHOLDS = ["error", "warning", "info", "none"] as const;
export type Threshold = (typeof THRESHOLDS)[number];

const RUN_CODES: Partial<Record<RunKind, number>> = { nothingPaired: 3, noPackMatched: 4 };

/** Findings decide first, then the first error about the run. `--fail-on none` excuses no such error. */
export function exitCodeOf(
  { findings, run }: { findings: readonly Pick<Finding, "severity" | "suppressed">[]; run: readonly RunFinding[] },
  threshold: Threshold,
): number {
  const reaches = ({ severity }: { severity: Severity }): boolean =>
    threshold !== "none" && THRESHOLDS.indexOf(severity) <= THRESHOLDS.indexOf(threshold);
  if (findings.some((finding) => isCounted(finding) && reaches(finding))) return 1;
  const error = run.find(({ severity }) => severity === "error");
  if (error) return RUN_CODES[error.kind] ?? 1;
  return run.some((finding) => finding.kind !== "notCovered" && reaches(finding)) ? 1 : 0;
}
