import { type BehavioralSummary, summaryRef } from "@suss/behavioral-ir";
import type { Finding } from "../finding.js";
import { findingBoundaryKey, findingIdentity, oneLine } from "../identity.js";
import { type Impact, impactOf } from "../impact/impact.js";
import type { CheckOptions } from "../pass.js";
import type { RuleSelector } from "../rules/schema.js";
import { ruleWriter } from "../rules/write.js";
import { withoutHoleNames } from "../touches.js";
import { boundariesOfChanges, type ChangedBoundary } from "./changed-boundaries.js";
import { matchUp } from "./match-up.js";
import { compareUnits } from "./units.js";

export interface Run {
  summaries: readonly BehavioralSummary[];
  findings: readonly Finding[];
}

type Part = "provider" | "consumer" | "boundary";

export interface ComparedFinding extends Finding {
  identity: string;
  boundaryKey: string;
  atChangedBoundary: boolean;
  /** Absent when the finding points at no transition. */
  rule?: RuleSelector;
  touchedByChange?: Part[];
}

/** The keys that `--since` and `--base` put in the report. The last three come with a list of changed files. */
export interface RunComparison {
  findings: ComparedFinding[];
  resolved: ComparedFinding[];
  changedBoundaries: ChangedBoundary[];
  changes: Impact[];
  changedFiles?: string[];
  addedElsewhere?: ComparedFinding[];
  resolvedElsewhere?: ComparedFinding[];
}

export function compareRuns(
  before: Run,
  after: Run,
  options: CheckOptions & { changedFiles?: readonly string[]; skipsImpact?: boolean } = {},
): RunComparison {
  const units = compareUnits(before.summaries, after.summaries);
  const changedBoundaries = boundariesOfChanges(units.changed, [...before.summaries, ...after.summaries]);
  const kept = [...units.same, ...units.changed.map((each) => [each.before, each.after])];
  const renamed = new Map(kept.flatMap(([was, now]) => (was && now ? [[placeOf(was), summaryRef(now)]] : [])));
  const { added, resolved } = findingsSince(before.findings, after.findings, renamed);
  const comparison = {
    findings: annotated(added, after, changedBoundaries),
    resolved: annotated(resolved, before, changedBoundaries),
    changedBoundaries,
    changes:
      units.changed.length > 0 && !options.skipsImpact ? impactOf(before.summaries, after.summaries, options) : [],
  };
  if (!options.changedFiles) return comparison;
  const changedFiles = [...options.changedFiles];
  const changedUnits = units.changed.map(({ now }) => summaryRef(now));
  return { ...comparison, changedFiles, ...changesWithin(comparison, changedFiles, changedUnits) };
}

/**
 * The findings that only one of two runs has. One that differs only in how its guards are written is the same
 * finding, and so is one whose unit is in `renamed`, a map from an earlier `file::name:line` to the later `file::name`.
 */
export function findingsSince(
  before: readonly Finding[],
  after: readonly Finding[],
  renamed: ReadonlyMap<string, string> = new Map(),
): { added: Finding[]; resolved: Finding[] } {
  const loosely = (finding: Finding, side: "before" | "after"): string => {
    const refs = [finding.provider, finding.consumer].map(
      ({ summary, location }) => (side === "before" && renamed.get(`${summary}:${location.range.start}`)) || summary,
    );
    // The provider of a call that nothing serves is only a hint.
    const rest = finding.kind === "restMethodOnUnknownPath" ? [refs[1]] : [...refs, oneLine(finding.description)];
    return JSON.stringify([finding.kind, withoutHoleNames(findingBoundaryKey(finding)), ...rest]);
  };
  const { added, removed } = matchUp(before, after, [findingIdentity, loosely]);
  return { added, resolved: removed };
}

/** Splits what moved into the findings that a change touched and the rest. */
export function changesWithin(
  { findings, resolved, changedBoundaries }: Pick<RunComparison, "findings" | "resolved" | "changedBoundaries">,
  changedFiles: readonly string[],
  changedUnits: readonly string[] = changedBoundaries.flatMap(({ units }) => units),
): Required<Pick<RunComparison, "findings" | "resolved" | "addedElsewhere" | "resolvedElsewhere">> {
  const [files, units] = [new Set(changedFiles), new Set(changedUnits)];
  const mark = (finding: ComparedFinding): ComparedFinding => {
    const sides = (["provider", "consumer"] as const).filter((side) => {
      const { summary, location, readAt, givenAt } = finding[side];
      const { file } = readAt ?? givenAt ?? location;
      return units.has(summary) || files.has(file) || files.has(location.file.replace(/^[\w-]+:/, ""));
    });
    return { ...finding, touchedByChange: [...sides, ...(finding.atChangedBoundary ? ["boundary" as const] : [])] };
  };
  const isTouched = ({ touchedByChange = [] }: ComparedFinding): boolean => touchedByChange.length > 0;
  const [added, gone] = [findings.map(mark), resolved.map(mark)];
  return {
    findings: added.filter(isTouched),
    resolved: gone.filter(isTouched),
    addedElsewhere: added.filter((finding) => !isTouched(finding)),
    resolvedElsewhere: gone.filter((finding) => !isTouched(finding)),
  };
}

function annotated(findings: Finding[], run: Run, changed: ChangedBoundary[]): ComparedFinding[] {
  const keys = new Set(changed.map(({ key }) => withoutHoleNames(key)));
  const { ruleFor } = ruleWriter(run.findings);
  return findings.map((finding) => {
    const boundaryKey = findingBoundaryKey(finding);
    const { semantics } = finding.boundary;
    const runtime = semantics.name === "runtime-config" && keys.has(`runtime-config:${semantics.instanceName}`);
    return {
      ...finding,
      identity: findingIdentity(finding),
      boundaryKey,
      atChangedBoundary: runtime || keys.has(withoutHoleNames(boundaryKey)),
      ...((finding.provider.transitionId ?? finding.consumer.transitionId) && { rule: ruleFor(finding) }),
    };
  });
}

function placeOf(summary: BehavioralSummary): string {
  return `${summaryRef(summary)}:${summary.location.range.start}`;
}
