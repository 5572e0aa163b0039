import {
  type BehavioralSummary,
  boundaryLabel,
  type Gap,
  matchesSpelling,
  readMetadata,
  summaryRef,
  type Transition,
} from "@suss/behavioral-ir";
import { groupBy } from "./collections.js";
import type { Finding, FindingSide } from "./finding.js";
import type { CheckResult, Unit } from "./pass.js";
import { isConsumer, touchesOf } from "./touches.js";

export interface Target {
  kind: "summary" | "line" | "file" | "boundary";
  summaries: BehavioralSummary[];
  /** For a line: the branches that it falls in. Empty when it is in none of them. */
  transitions: Transition[];
}

/** What `check --at --json` writes. */
export type ReportAt =
  | { at: string; matched: false; message: string }
  | ({
      at: string;
      matched: true;
      target: { kind: Target["kind"]; summaries: string[]; files: string[] };
      touches: { boundary: string; relations: string[]; unit: string; via?: string }[];
      gaps: (Gap & { summary: string })[];
    } & Pick<CheckResult, "findings" | "pairs" | "unmatched">);

/** Reads what a person typed as a summary's id, else a file and line, else a file, else a boundary. */
export function resolveTarget(typed: string, summaries: readonly BehavioralSummary[]): Target | undefined {
  const text = typed.trim().replaceAll("\\", "/").replace(/^\.\//, "");
  const inFile = (file: string): BehavioralSummary[] => {
    const plain = (summary: BehavioralSummary): string => summary.location.file.replace(/^[\w-]+:/, "");
    const exact = summaries.filter((summary) => summary.location.file === file || plain(summary) === file);
    return exact.length > 0 ? exact : summaries.filter((summary) => plain(summary).endsWith(`/${file}`));
  };
  const named = text.includes("::") ? summaries.filter((summary) => hasId(summary, text)) : [];
  if (named.length > 0) return { kind: "summary", summaries: named, transitions: [] };

  const [, file = "", digits] = /^(.+?):(\d+)(?::\d+)?$/.exec(text) ?? [];
  const covers = ({ start, end }: Transition["location"]): boolean => start <= Number(digits) && Number(digits) <= end;
  if (digits && inFile(file).length > 0) {
    const units = inFile(file).filter(({ location }) => covers(location.range));
    const own = units.flatMap(({ transitions }) => transitions).filter((each) => !readMetadata(each, "wrappers").from);
    const transitions = own.filter(({ location }) => covers(location));
    return units.length > 0 ? { kind: "line", summaries: units, transitions } : undefined;
  }
  const whole = inFile(text);
  if (whole.length > 0) return { kind: "file", summaries: whole, transitions: [] };
  const crossing = summaries.filter((summary) =>
    crossings(summary).some(({ binding }) => matchesSpelling(typed, binding)),
  );
  return crossing.length > 0 ? { kind: "boundary", summaries: crossing, transitions: [] } : undefined;
}

function hasId(summary: BehavioralSummary, tail: string): boolean {
  return [summary.identity.id ?? "", summaryRef(summary)].some(
    (id) => id === tail || id.endsWith(`::${tail}`) || id.endsWith(`/${tail}`),
  );
}

type Crossing = Omit<ReturnType<typeof touchesOf>[number], "relation" | "names"> & { relation: string };

function crossings(summary: BehavioralSummary, transitions = summary.transitions): Crossing[] {
  const binding = summary.identity.boundaryBinding;
  const relation = isConsumer(summary) ? "consumes" : "provides";
  const own = binding ? [{ relation, boundary: boundaryLabel(binding), binding }] : [];
  return [...own, ...touchesOf(transitions.flatMap(({ effects }) => effects))];
}

/** The part of a run's result that is about one target. */
export function reportAt(at: string, summaries: readonly BehavioralSummary[], result: CheckResult): ReportAt {
  const target = resolveTarget(at, summaries);
  if (!target) return { at, matched: false, message: `No summary, file, line or boundary matches "${at}"` };
  const idOf = (summary: BehavioralSummary): string => summary.identity.id ?? summaryRef(summary);
  const touched = target.summaries.flatMap((summary) => {
    const branches = summary.transitions.filter((each) => target.transitions.includes(each));
    return crossings(summary, branches.length > 0 ? branches : undefined)
      .filter(({ binding }) => target.kind !== "boundary" || matchesSpelling(at, binding))
      .map((crossing) => ({ ...crossing, unit: idOf(summary) }));
  });
  const holds = membership(target, new Set(touched.map(({ boundary }) => boundary)));
  return {
    at,
    matched: true,
    target: {
      kind: target.kind,
      summaries: target.summaries.map(idOf),
      files: [...new Set(target.summaries.map(({ location }) => location.file))],
    },
    touches: [...groupBy(touched, ({ boundary, unit }) => `${boundary}\n${unit}`).values()].map((group) => {
      const { boundary, unit, via } = group[0];
      return { boundary, relations: [...new Set(group.map(({ relation }) => relation))], unit, via };
    }),
    findings: result.findings.filter((finding) => concerns(finding, at, target, holds)),
    pairs: result.pairs.filter(({ key, provider, consumer }) => holds(provider, key) || holds(consumer, key)),
    unmatched: {
      providers: result.unmatched.providers.filter((unit) => holds(unit, unit.key)),
      consumers: result.unmatched.consumers.filter((unit) => holds(unit, unit.key)),
    },
    gaps: target.summaries.flatMap((summary) => summary.gaps.map((gap) => ({ summary: idOf(summary), ...gap }))),
  };
}

type Holds = (unit: Pick<Unit, "summary" | "location">, key?: string) => boolean;

function membership({ kind, summaries }: Target, boundaries: Set<string>): Holds {
  const places = new Set(summaries.map((summary) => `${summaryRef(summary)}:${summary.location.range.start}`));
  return ({ summary, location }, key) =>
    places.has(`${summary}:${location.range.start}`) && (kind !== "boundary" || boundaries.has(key ?? ""));
}

function concerns(finding: Finding, at: string, { kind, transitions }: Target, holds: Holds): boolean {
  if (kind === "boundary") return matchesSpelling(at, finding.boundary);
  const onBranch = ({ transitionId, transitionIds = [transitionId ?? ""] }: FindingSide): boolean =>
    !transitionId || transitions.length === 0 || transitions.some(({ id }) => transitionIds.includes(id));
  return [finding.provider, finding.consumer].some((side) => holds(side) && onBranch(side));
}
