import {
  type BehavioralSummary,
  type BoundaryBinding,
  type SourceLocation,
  summaryRef,
  type Transition,
} from "@suss/behavioral-ir";
import { FINDING_KINDS, type FindingKind, RUN_KINDS, type RunKind, type Severity } from "./catalog.js";

export interface FindingSide {
  /** `file::name` */
  summary: string;
  location: SourceLocation;
  transitionId?: string;
  /** Every transition that gives the finding, when there are several. `transitionId` is the first. */
  transitionIds?: string[];
  field?: string;
  /** Where the field is read, when the unit's own transitions do not show that. */
  readAt?: { file: string; line: number };
  /** Where the request's body is written, when the unit only sends what it is given. */
  givenAt?: { file: string; line: number };
}

export interface Suppressed {
  reason: string;
  effect: "mark" | "downgrade" | "hide";
  originalSeverity?: Severity;
}

/** One disagreement between the two sides of a boundary. */
export interface Finding {
  kind: FindingKind;
  severity: Severity;
  boundary: BoundaryBinding;
  provider: FindingSide;
  consumer: FindingSide;
  description: string;
  aspect?: "read" | "write" | "send" | "receive" | "construct" | "selector";
  /** The providers that gave this finding, when several were merged into it. */
  sources?: string[];
  suppressed?: Suppressed;
}

/** A finding about the run itself. */
export interface RunFinding {
  kind: RunKind;
  severity: Severity;
  description: string;
  remedy: string;
}

/** A finding with its kind's usual severity, unless `parts` gives another. */
export function finding(
  kind: FindingKind,
  parts: Omit<Finding, "kind" | "severity"> & { severity?: Severity },
): Finding {
  const { severity = FINDING_KINDS[kind].severity, ...rest } = parts;
  return { kind, severity, ...rest };
}

export function runFinding(kind: RunKind, description?: string, remedy?: string): RunFinding {
  const { severity, message, help } = RUN_KINDS[kind];
  return { kind, severity, description: description ?? message, remedy: remedy ?? help };
}

export function sideOf(
  summary: BehavioralSummary,
  transitions: readonly Transition[] = [],
  field?: string,
): FindingSide {
  const ids = [...new Set(transitions.map(({ id }) => id))];
  return {
    summary: summaryRef(summary),
    location: summary.location,
    ...(ids.length > 0 && { transitionId: ids[0] }),
    ...(ids.length > 1 && { transitionIds: ids }),
    ...(field !== undefined && { field }),
  };
}
