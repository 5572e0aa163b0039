import { type BehavioralSummary, boundaryLabel } from "@suss/behavioral-ir";
import { countBoundaries, diffSummaries, type ReportAt, type RunFinding } from "@suss/checker";
import { type CheckReport, type ComparedReport, diffLines } from "@suss/workspace";
import { counted, indent, paragraphs, printable, section } from "../output/text.js";
import { impactLines } from "../reporters/impact.js";
import { findingLines, placeOf, runFindingLines, type TextOptions } from "./findings.js";
import { pairingLines, pairLines } from "./pairing.js";

const CHANGES_SHOWN = 10;

export function wholeReport(report: CheckReport, options: TextOptions): string[] {
  const nothingRead = report.run.filter(({ kind }) => kind === "notCovered" || kind === "noPackMatched");
  if (nothingRead[0]?.kind === "notCovered") {
    return ["suss does not cover this project: it has no TypeScript, JavaScript, Python or Ruby source."];
  }
  return paragraphs(
    nothingRead.length > 0 ? [] : pairingLines(report, options.listsAll),
    report.findings.length > 0 ? findingLines(report.findings, options) : verdictLines(report),
    runFindingLines(report.run, options.paint),
  );
}

/** "Everything agreed" is said only when everything was compared. */
function verdictLines(report: CheckReport): string[] {
  const { total, compared } = countBoundaries(report);
  if (compared === 0 || report.intent?.findings.length) return [];
  if (compared < total) return [`No findings. ${counted(total - compared, "boundary")} went unchecked.`];
  const isPartial = report.skipped.length > 0 || report.run.some(({ severity }) => severity !== "info");
  return [isPartial ? "No findings in what was read." : "No findings. Every compared boundary agreed."];
}

export function sidesReport({ findings, run }: Pick<CheckReport, "findings" | "run">, options: TextOptions): string[] {
  const body = paragraphs(findingLines(findings, options), runFindingLines(run, options.paint));
  return body.length > 0 ? body : ["No findings."];
}

export function targetReport(report: ReportAt, run: readonly RunFinding[], options: TextOptions): string[] {
  if (!report.matched) return paragraphs([`${printable(report.message)}.`], runFindingLines(run, options.paint));
  const { at, target, touches, pairs, unmatched, gaps, findings } = report;
  const place = target.files.length > 2 ? counted(target.files.length, "file") : target.files.join(", ");
  const touchLines = [...new Set(touches.map(({ boundary }) => boundary))].flatMap((boundary) => [
    boundary,
    ...touches
      .filter((touch) => touch.boundary === boundary)
      .map(({ relations, unit, via }) => `  ${relations.join(", ")} ${unit}${via ? `  via ${via}` : ""}`),
  ]);
  const overview = paragraphs(
    [`${at} (${place}, ${counted(target.summaries.length, "summary")})`],
    section("What it touches:", touchLines),
    section(`Compared ${counted(new Set(pairs.map(({ key }) => key)).size, "boundary")} here:`, pairLines(pairs)),
    section("Nothing to compare against:", [
      ...unmatched.providers.map(({ key, summary }) => `${key}  ${summary} has no client`),
      ...unmatched.consumers.map(({ key, summary }) => `${key}  ${summary} has no provider`),
    ]),
  );
  return paragraphs(
    overview.map(printable),
    findings.length > 0 ? findingLines(findings, { ...options, listsAll: true }) : ["No findings here."],
    runFindingLines(run, options.paint),
    section(
      "suss could not read all of this, so there may be findings that it cannot see:",
      gaps.map(({ summary, description }) => printable(`${summary}: ${description}`)),
    ),
  );
}

export function comparedReport(
  report: ComparedReport,
  before: readonly BehavioralSummary[],
  options: TextOptions,
): string[] {
  const { findings, resolved, changedBoundaries, changedFiles, addedElsewhere = [], resolvedElsewhere = [] } = report;
  const labels = changedBoundaries.flatMap(({ label }) => label ?? []);
  const shown = options.listsAll ? labels : labels.slice(0, CHANGES_SHOWN);
  const names = [
    ...shown,
    ...(shown.length < changedBoundaries.length ? [`${changedBoundaries.length - shown.length} more`] : []),
  ];
  const hasLeftOut = addedElsewhere.length + resolvedElsewhere.length > 0;
  const summary = [
    `${counted(changedBoundaries.length, "boundary")} changed${shown.length > 0 ? `: ${names.join(", ")}` : "."}`,
    `${counted(findings.length, "new finding")}, ${resolved.length} resolved.`,
    ...(hasLeftOut
      ? [
          `Left out: ${addedElsewhere.length} new and ${resolvedElsewhere.length} resolved, which touch nothing that the change edited.`,
        ]
      : []),
  ];
  const gone = resolved.map(
    ({ kind, boundary, description, provider, consumer }) =>
      `${kind} at ${boundaryLabel(boundary)}: ${description} (${placeOf(provider)}, ${placeOf(consumer)})`,
  );
  return paragraphs(
    changedFiles ? [] : pairingLines(report, options.listsAll),
    [openingOf(report), ...indent(summary)].map(printable),
    // Where nothing pairs no finding can be new, so the changes themselves are the report.
    report.pairs.length === 0 && changedBoundaries.length > 0
      ? diffLines(diffSummaries(before, options.summaries))
      : [],
    impactLines(report.changes, options.listsAll),
    section("Resolved:", gone.map(printable)),
    findingLines(findings, options),
    runFindingLines(report.run, options.paint),
  );
}

function openingOf({ base, since, changedFiles }: ComparedReport): string {
  const files = changedFiles && `${counted(changedFiles.length, "file")} changed:`;
  if (!base) return files ? `Since ${since}. ${files}` : `Since ${since}:`;
  const which = base.branchPoint
    ? `where this branch left ${base.ref}`
    : `the tip of ${base.ref}, because git could not find where this branch left it (is the clone shallow?)`;
  return `Compared with ${base.commit.slice(0, 7)}, ${which}. ${files}`;
}
