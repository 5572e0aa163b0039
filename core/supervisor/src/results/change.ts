import { type ComparedFinding, compareRuns, isCounted, type RunComparison, remembering } from "@suss/checker";
import { acceptFindings, type Suppressions } from "@suss/workspace";
import type { Reading } from "../resident/readings.js";

/** Two readings of a project, and what is needed to judge the difference. */
export interface Change {
  before: Reading;
  after: Reading;
  suppressions: Suppressions;
  /** Whether code in these files was changed by another agent's session, and not by this one. */
  isAnotherSessions(files: readonly string[]): boolean;
}

export type Comparison = Pick<RunComparison, "findings" | "resolved" | "changedBoundaries">;

/** What this session changed. Both sides get today's rules, and a finding that a rule accepts is left out. */
export function compare({ before, after, suppressions, isAnotherSessions }: Change): Comparison {
  const accepted = (reading: Reading): Reading => acceptFindings(reading, suppressions.rules).report;
  const { findings, resolved, changedBoundaries } = remembering(() =>
    compareRuns(accepted(before), accepted(after), {
      skipsImpact: true,
    }),
  );
  const isOwn = (finding: ComparedFinding): boolean => {
    const { provider, consumer } = finding;
    const places = [provider.location, consumer.location, consumer.readAt ?? consumer.givenAt ?? consumer.location];
    return isCounted(finding) && !isAnotherSessions(filesOf(places.map(({ file }) => file)));
  };
  return {
    findings: findings.filter(isOwn),
    resolved: resolved.filter(isOwn),
    changedBoundaries: changedBoundaries.filter(({ units }) => !isAnotherSessions(filesOf(units))),
  };
}

/** The files of some `file::name` refs, without the label that a contract's has in front. */
export function filesOf(refs: readonly string[]): string[] {
  return refs.map((ref) => ref.replace(/::.*/, "").replace(/^[\w-]+:/, ""));
}
