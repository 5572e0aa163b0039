import {
  type CheckOptions,
  countBoundaries,
  FINDING_KINDS,
  type Finding,
  findingBoundaryKey,
  findingIdentity,
  isCounted,
} from "@suss/checker";
import type { CheckReport } from "../check/report.js";
import { compareText, groupBy, uniqueBy } from "../collections.js";
import { hashOf } from "../hash.js";
import { Codebase } from "../questions/codebase.js";
import { functionKey, placeOf } from "../questions/units.js";
import { commandOf, type ReadResult } from "../reads/result.js";
import type { SummarySet } from "../summaries/folder.js";
import { cardsOf } from "./cards.js";
import { entriesOf } from "./entries.js";
import { graphOf } from "./graph.js";
import type { MapData, MapFinding } from "./types.js";

export interface MapInput extends Pick<CheckOptions, "services"> {
  project: string;
  set: SummarySet;
  report: CheckReport;
  /** Empty when the summaries come from a folder. */
  results: readonly ReadResult[];
}

export function buildMap({ project, set, report, results, services }: MapInput): MapData {
  const codebase = new Codebase(set.summaries, report.pairs);
  const counted = report.findings.filter((finding) => isCounted(finding));
  const placed = entriesOf(codebase, counted, services);
  const entries = placed.map(({ entry }) => entry);
  const findings = counted.map(mapFinding);
  const notFollowed = unfollowedCalls(codebase);
  const count = (kind: string): number => entries.filter((entry) => entry.kind === kind).length;
  const { compared, total } = countBoundaries(report);
  const isBetweenCode = ({ provider, consumer, severity }: Finding): boolean =>
    severity !== "info" &&
    provider.summary !== consumer.summary &&
    Boolean(provider.location.span && consumer.location.span);
  return {
    version: 1,
    project,
    counts: {
      routes: count("route"),
      tables: count("table"),
      envVars: count("variable"),
      checked: compared,
      boundaries: total,
      notFollowed: notFollowed.length,
    },
    entries,
    findings,
    cards: cardsOf(entries, findings[counted.findIndex(isBetweenCode)]),
    graph: graphOf(placed, codebase),
    reads: results
      .filter(({ omitted }) => !omitted)
      .map(({ read, sources, count, failure, problems }) => ({
        command: commandOf(read),
        files: sources,
        summaries: count,
        failure,
        problems: problems.map(({ file, line, message }) => ({ file, line, message })),
      })),
    problems: [
      ...set.run.map(({ description }) => description),
      ...set.skipped.map(({ file, reason }) => `${file}: ${reason}`),
    ],
    notFollowed,
  };
}

function mapFinding(finding: Finding): MapFinding {
  const { kind, severity, description, provider, consumer } = finding;
  const side = (each: Finding["provider"]): MapFinding["provider"] => ({
    name: each.summary.slice(each.summary.indexOf("::") + 2),
    ...placeOf(each),
  });
  return {
    id: `finding/${hashOf(findingIdentity(finding)).slice(0, 10)}`,
    kind,
    severity,
    boundary: findingBoundaryKey(finding),
    description,
    help: FINDING_KINDS[kind].help,
    provider: side(provider),
    consumer: side(consumer),
  };
}

function unfollowedCalls({ units }: Codebase): MapData["notFollowed"] {
  const calls = uniqueBy(units, functionKey).flatMap((unit) =>
    unit.gaps.flatMap(({ type, callee }) => (type === "unfollowedCall" && callee ? { callee, unit } : [])),
  );
  return [...groupBy(calls, ({ callee }) => callee)]
    .map(([callee, found]) => ({ callee, units: found.length, place: placeOf(found[0].unit) }))
    .sort((a, b) => b.units - a.units || compareText(a.callee, b.callee));
}
