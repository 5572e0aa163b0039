import { type BehavioralSummary, type SourceLocation, summaryRef } from "@suss/behavioral-ir";
import { uniqueBy } from "../collections.js";

/** One change to what a boundary offers, and whom it reaches. */
export interface Impact {
  boundary: string;
  impact: "breaking" | "risky" | "safe";
  description: string;
  /** For `breaking`, the consumers that depend on what changed. For `risky`, those that may. */
  affected: { summary: string; location: SourceLocation }[];
}

/** Whether one consumer depends on what changed. */
export type Reliance = "yes" | "perhaps" | "no";

export interface Dependent {
  summary: string;
  location: SourceLocation;
  relies: Reliance;
}

export function dependent(unit: BehavioralSummary, relies: Reliance): Dependent {
  return { summary: summaryRef(unit), location: unit.location, relies };
}

export function compatible(boundary: string, description: string): Impact {
  return { boundary, impact: "safe", description, affected: [] };
}

/** A change that could break a consumer. It is safe only when there are known consumers and none is affected. */
export function incompatible(boundary: string, description: string, consumers: readonly Dependent[]): Impact {
  const that = (reliance: Reliance): Impact["affected"] =>
    uniqueBy(
      consumers.filter(({ relies }) => relies === reliance).map(({ summary, location }) => ({ summary, location })),
      (unit) => JSON.stringify(unit),
    );
  const [broken, unsure] = [that("yes"), that("perhaps")];
  if (broken.length > 0) return { boundary, impact: "breaking", description, affected: broken };
  const impact = unsure.length > 0 || consumers.length === 0 ? "risky" : "safe";
  return { boundary, impact, description, affected: unsure };
}
