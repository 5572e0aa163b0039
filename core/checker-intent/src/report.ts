import {
  INTENT_KINDS,
  type IntentFinding,
  type IntentKind,
  type IntentResult,
  type IntentSeverity,
  type IntentSummary,
  type UncheckedIntent,
} from "@suss/intent-ir";

type Details = Pick<IntentFinding, "code" | "scenario"> & {
  /** The entry of the document that the finding is about, such as `["transitions", 0]`. */
  at: readonly (string | number)[];
  outcomeId?: string;
  severity?: IntentSeverity;
};

/** Collects what is found about one document. */
export interface Report {
  finding(kind: IntentKind, message: string, details: Details): void;
  unchecked(reason: UncheckedIntent["reason"], detail: string): void;
}

const LOWER = { error: "warning", warning: "info", info: "info" } as const;

export function reportOn(intent: IntentSummary, boundary: string, result: IntentResult): Report {
  const name = intent.kind === "prd" ? intent.title : intent.name;
  return {
    finding(kind, message, { at, outcomeId, severity = INTENT_KINDS[kind].severity, ...rest }) {
      result.findings.push({
        kind,
        severity: intent.source === "inferred" ? LOWER[severity] : severity,
        boundary,
        intent: { name, ...(outcomeId !== undefined && { outcomeId }) },
        ...rest,
        message,
        ...(intent.origin && { location: { file: intent.origin.file, line: lineOf(intent.origin.lines, at) } }),
      });
    },
    unchecked(reason, detail) {
      result.unchecked.push({ intent: name, reason, detail });
    },
  };
}

function lineOf(lines: Record<string, number>, path: Details["at"]): number {
  return path.length === 0 ? 1 : (lines[path.join(".")] ?? lineOf(lines, path.slice(0, -1)));
}
