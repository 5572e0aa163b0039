import type { BehavioralSummary } from "@suss/behavioral-ir";
import { type Finding, type RunComparison, type RunFinding, reportAt } from "@suss/checker";
import type { IntentFinding, IntentResult, IntentSummary } from "@suss/intent-ir";
import {
  acceptFindings,
  type Config,
  checkSides,
  checkSummaries,
  compareWithEarlier,
  type Earlier,
  type SummarySet,
  type Suppressions,
} from "@suss/workspace";
import { paragraphs } from "../output/text.js";
import { exitCodeOf } from "../report/exit-code.js";
import type { TextOptions } from "../report/findings.js";
import { intentLines } from "../report/intent.js";
import { staleRuleLines } from "../report/rules.js";
import { comparedReport, sidesReport, targetReport, wholeReport } from "../report/text.js";
import type { CheckFlags } from "./flags.js";

/** The outcome of one form of `check`, ready for any format. */
export interface Verdict {
  report: { findings: Finding[]; run: RunFinding[]; intent?: IntentResult } & Partial<
    Pick<RunComparison, "resolved" | "changes">
  >;
  json: unknown;
  text(style: Pick<TextOptions, "paint" | "excerpt">): string[];
  summaries: readonly BehavioralSummary[];
  exitCode: number;
}

interface Settings {
  flags: CheckFlags;
  suppressions: Suppressions;
  intents?: readonly IntentSummary[];
}

/** Checks a set of summaries, and narrows the report to an earlier run or a target if there is one. */
export function judgeSet(set: SummarySet, earlier: Earlier | undefined, config: Config, settings: Settings): Verdict {
  const { flags, suppressions } = settings;
  const { hosts, services } = config;
  const { rules } = suppressions;
  const { summaries } = set;
  const { report, ...stale } = acceptFindings(
    checkSummaries(set, {
      hosts,
      services,
      allowEmpty: flags["allow-empty"] || flags.at !== undefined,
      failOnUnpaired: flags["fail-on-unpaired"],
      failOnUnreadable: flags["fail-on-unreadable"],
      intents: settings.intents,
    }),
    rules,
  );
  const options = textOptions(summaries, report.findings, settings);
  const codeOf = (judged: Verdict["report"]): number =>
    exitCodeOf({ ...judged, findings: everyFinding(judged) }, flags["fail-on"]);
  const whole: Verdict = {
    report,
    json: report,
    text: (style) =>
      paragraphs(
        wholeReport(report, options(style)),
        report.intent ? intentLines(report.intent, options(style)) : [],
        staleRuleLines(stale, suppressions, set),
      ),
    summaries,
    exitCode: codeOf(report),
  };
  if (report.run.some(({ kind }) => kind === "noPackMatched" || kind === "notCovered")) {
    return { ...whole, json: { findings: [], run: report.run, intent: report.intent } };
  }
  if (earlier) {
    const compared = compareWithEarlier(earlier, { set, report }, { hosts, services, rules });
    const breaks = flags["fail-on-breaking"] && compared.changes.some(({ impact }) => impact === "breaking");
    const text: Verdict["text"] = (style) => comparedReport(compared, earlier.set.summaries, options(style));
    return { report: compared, json: compared, text, summaries, exitCode: breaks ? 1 : codeOf(compared) };
  }
  if (flags.at === undefined) return whole;
  const target = reportAt(flags.at, summaries, report);
  const run = report.run.filter(({ severity }) => severity !== "info");
  const narrowed = { findings: target.matched ? target.findings : [], run };
  const text: Verdict["text"] = (style) => targetReport(target, run, options(style));
  return { report: narrowed, json: target, text, summaries, exitCode: target.matched ? codeOf(narrowed) : 1 };
}

export function everyFinding({ findings, intent }: Verdict["report"]): (Finding | IntentFinding)[] {
  return [...findings, ...(intent?.findings ?? [])];
}

export function judgeSides(
  providers: BehavioralSummary[],
  consumers: BehavioralSummary[],
  settings: Settings,
): Verdict {
  const { flags, suppressions } = settings;
  const checked = checkSides(providers, consumers, { allowEmpty: flags["allow-empty"] });
  const { report } = acceptFindings(checked, suppressions.rules);
  const summaries = [...providers, ...consumers];
  return {
    report,
    json: report.run.length > 0 ? report : report.findings,
    text: (style) => sidesReport(report, textOptions(summaries, report.findings, settings)(style)),
    summaries,
    exitCode: exitCodeOf(report, flags["fail-on"]),
  };
}

function textOptions(
  summaries: readonly BehavioralSummary[],
  allFindings: readonly Finding[],
  { flags, suppressions }: Settings,
): (style: Pick<TextOptions, "paint" | "excerpt">) => TextOptions {
  return (style) => ({ summaries, allFindings, listsAll: flags.all, rulesFile: suppressions.file, ...style });
}
