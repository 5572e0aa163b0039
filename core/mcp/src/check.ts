import { existsSync } from "node:fs";
import path from "node:path";
import { countBoundaries, type Finding, isCounted, reportAt, type SuppressionRule } from "@suss/checker";
import { UserError } from "@suss/documents";
import {
  acceptFindings,
  compareWithEarlier,
  loadIntentDirectory,
  loadSuppressions,
  locateBase,
  type Snapshot,
} from "@suss/workspace";
import { shortened } from "./lists.js";

const GUIDE =
  "Only paired boundaries are compared. providerOnly has no caller that suss read, and consumerOnly no provider. " +
  "Give a key to suss_check as boundary, or use it in a suss_ask question.";

export async function check(
  snapshot: Snapshot,
  { boundary, base }: { boundary?: string; base?: string },
): Promise<Record<string, unknown>> {
  const { workspace, set, results } = snapshot;
  const { rules } = loadSuppressions({ cwd: workspace.root });
  const { report: whole } = acceptFindings(snapshot.report, rules);
  const reads = results.filter(({ failure }) => failure === undefined).map(({ read }) => read);
  const earlier = base === undefined ? undefined : await workspace.readBase(locateBase(workspace.root, base), reads);
  const { hosts, services } = workspace.config;
  const report = earlier ? compareWithEarlier(earlier, { set, report: whole }, { rules, hosts, services }) : whole;
  const run = report.run.length > 0 && { run: report.run };
  if (boundary !== undefined) {
    const target = reportAt(boundary, set.summaries, report);
    return target.matched ? { at: boundary, matched: true, ...listing(target.findings), ...run } : target;
  }
  return {
    ...listing(report.findings),
    ...run,
    ...(earlier ? { base: earlier.base } : await intentOf(snapshot, rules)),
  };
}

export function boundaries({ report }: Snapshot): Record<string, unknown> {
  const seen = new Set<string>();
  const newKeys = (units: readonly { key: string }[]): string[] =>
    units.map(({ key }) => key).filter((key) => !seen.has(key) && seen.add(key));
  const { compared, ...counts } = countBoundaries(report);
  const lists = {
    paired: newKeys(report.pairs),
    providerOnly: newKeys(report.unmatched.providers),
    consumerOnly: newKeys(report.unmatched.consumers),
  };
  return { ...shortened(lists), counts: { ...counts, paired: compared }, guide: GUIDE };
}

function listing(all: readonly Finding[]): Record<string, unknown> {
  const findings = all.filter((finding) => isCounted(finding));
  const findingCounts: Record<string, number> = {};
  for (const { kind } of findings) findingCounts[kind] = (findingCounts[kind] ?? 0) + 1;
  return { ...shortened({ findings }), findingCounts, total: findings.length };
}

async function intentOf({ workspace }: Snapshot, rules: SuppressionRule[]): Promise<{ intent?: unknown }> {
  const folder = path.join(workspace.root, "intent");
  if (!existsSync(folder)) return {};
  try {
    const { intent } = await workspace.check({ intents: loadIntentDirectory(folder, "intent"), rules });
    return intent ? { intent: { ...shortened({ findings: intent.findings }), checked: intent.checked.length } } : {};
  } catch (error) {
    if (error instanceof UserError) return { intent: { error: error.message } };
    throw error;
  }
}
