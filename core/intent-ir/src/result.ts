import type { IntentKind, IntentSeverity } from "./catalog.js";

/** One way in which the code, or another document, falls short of a document. */
export interface IntentFinding {
  kind: IntentKind;
  severity: IntentSeverity;
  /** A boundary's key, or `prd:<title>`. */
  boundary: string;
  intent: { name: string; outcomeId?: string };
  /** The unit that was compared, as `file::name`. */
  code?: string;
  scenario?: { title?: string; link?: string; coveredBy?: string };
  message: string;
  /** The place in the document. */
  location?: { file: string; line: number };
  suppressed?: { reason: string; effect: "mark" | "downgrade" | "hide"; originalSeverity?: IntentSeverity };
}

export type CheckedIntent =
  | { kind: "boundary"; intent: string; boundary: string; implementations: string[] }
  | { kind: "prd"; intent: string; scenarios: number; resolved: number; covered: number; unlinked: number };

/** Something that a document states and the summaries neither confirm nor refute. */
export interface UncheckedIntent {
  intent: string;
  reason: "unkeyable" | "unreadValue" | "unfollowedCall" | "possibleCall";
  detail: string;
}

export interface IntentResult {
  findings: IntentFinding[];
  checked: CheckedIntent[];
  unchecked: UncheckedIntent[];
}
