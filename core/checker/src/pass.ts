import { type BehavioralSummary, type SourceLocation, summaryRef } from "@suss/behavioral-ir";
import type { Finding, RunFinding } from "./finding.js";

/** Says that calls to these base URLs go to the routes under `root`. A URL may be a path prefix, or `$NAME`. */
export interface Service {
  name: string;
  root: string;
  urls: readonly string[];
}

export interface CheckOptions {
  /** Public hosts that the project itself serves. */
  hosts?: readonly string[];
  services?: readonly Service[];
  /** Part of the project could not be read, so a route that no summary has may still exist. */
  incomplete?: boolean;
}

export interface Unit {
  /** `file::name` */
  summary: string;
  kind: string;
  location: SourceLocation;
}

export interface Pair {
  key: string;
  semantics: string;
  provider: Unit;
  consumer: Unit;
}

export type UnmatchedUnit = Unit & { key: string };

/** A read of the environment that would have been a finding, had a handler been known to reach it. */
export interface UncheckedRead {
  runtime: string;
  reader: string;
  variable: string;
  reason: "notReached" | "possibleCall";
}

/** A call that no route serves, and why that is not a finding. */
export type UncheckedCall = UnmatchedUnit & { reason: "serviceUnknown" | "urlUnread" | "routesUnread" };

/** The keys of the JSON report that follow from the summaries alone. */
export interface CheckResult {
  findings: Finding[];
  run: RunFinding[];
  pairs: Pair[];
  unmatched: { providers: UnmatchedUnit[]; consumers: UnmatchedUnit[] };
  unchecked: { runtimeConfig: UncheckedRead[]; routes: UncheckedCall[] };
  runtimeNamedCrossings: (Unit & { callee: string })[];
  summariesWithGaps: string[];
  collisions: { key: string; files: string[] }[];
}

export type PassResult = Partial<Omit<CheckResult, "unmatched" | "unchecked" | "summariesWithGaps">> & {
  unmatched?: Partial<CheckResult["unmatched"]>;
  unchecked?: Partial<CheckResult["unchecked"]>;
};

/** The checks of one kind of boundary. Each method picks out the summaries that concern it. */
export interface Pass {
  checkAll(summaries: readonly BehavioralSummary[], options: CheckOptions): PassResult;
  /** Compares two summaries without asking whether they pair. */
  checkPair?(provider: BehavioralSummary, consumer: BehavioralSummary): Finding[];
}

export function unitOf(summary: BehavioralSummary): Unit {
  return { summary: summaryRef(summary), kind: summary.kind, location: summary.location };
}
