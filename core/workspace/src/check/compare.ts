import { type CheckOptions, compareRuns, type RunComparison, remembering, type SuppressionRule } from "@suss/checker";
import { areAsRead } from "../cache/check-cache.js";
import type { Base } from "../git/git.js";
import type { SummarySet } from "../summaries/folder.js";
import { type CheckReport, checkSummaries } from "./report.js";
import { acceptFindings } from "./rules.js";

/** What a run is compared with: a folder that the user named, or a commit. */
export interface Earlier {
  set: SummarySet;
  since?: string;
  base?: Base;
  changedFiles?: string[];
}

/** What `suss check --json` writes with `--since` or `--base`. */
export type ComparedReport = Omit<CheckReport, "findings"> & RunComparison & Pick<Earlier, "since" | "base">;

/** Narrows a report to what differs from an earlier run, which is checked with the same options and rules. */
export function compareWithEarlier(
  { set, changedFiles, ...origin }: Earlier,
  now: { set: SummarySet; report: CheckReport },
  { rules, hosts, services }: CheckOptions & { rules: readonly SuppressionRule[] },
): ComparedReport {
  const { findings } = acceptFindings(checkSummaries(set, { hosts, services }), rules).report;
  const compare = (): RunComparison =>
    compareRuns(
      { summaries: set.summaries, findings },
      { summaries: now.set.summaries, findings: now.report.findings },
      { hosts, services, changedFiles },
    );
  const comparison = areAsRead(set.summaries) && areAsRead(now.set.summaries) ? remembering(compare) : compare();
  const gaps = set.run
    .filter(({ kind }) => kind === "readFailed")
    .map((finding) => ({ ...finding, description: `In the earlier run: ${finding.description}` }));
  // What a change did is worth reporting even where nothing pairs, and that it does not pair is no news.
  const run = [...now.report.run.filter(({ kind }) => kind !== "nothingPaired"), ...gaps];
  return { ...now.report, run, ...origin, ...comparison };
}
