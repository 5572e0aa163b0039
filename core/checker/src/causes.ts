import { type BehavioralSummary, readMetadata, summaryRef } from "@suss/behavioral-ir";
import { groupBy, uniqueBy } from "./collections.js";
import type { Finding } from "./finding.js";
import { findingBoundaryKey } from "./identity.js";
import { selects } from "./rules/match.js";
import type { RuleSelector } from "./rules/schema.js";

const MISFIT = /\bbody does not fit\b/;
const UNDECLARED = /^Handler produces status \d+ which the \w+ document\b/;
const MOST_LISTED_APART = 5;

export interface Origin {
  name: string;
  file: string;
  line: number;
}

type Source = { origin: Origin; isWrapper: boolean };

/** Findings that one piece of provider code gives. */
export interface Cause {
  findings: [Finding, ...Finding[]];
  /** Set when there are several findings. */
  shared?: {
    origin: Origin;
    /** Accepts every finding of the group. Absent when they cite no common transition. */
    rule?: RuleSelector;
    /** How many findings outside the group the rule would accept too. */
    alsoAccepts: number;
  };
}

/** Groups the findings in the order of their first members. `all` is the whole run, when they are a part of it. */
export function groupByCause(
  findings: readonly Finding[],
  summaries: readonly BehavioralSummary[],
  all: readonly Finding[] = findings,
): Cause[] {
  const byPlace = groupBy(summaries, (summary) => `${summaryRef(summary)}:${summary.location.range.start}`);
  const originsOf = ({ provider, consumer }: Finding): Source[] => {
    if (consumer.transitionId || !provider.transitionId) return [];
    const units = byPlace.get(`${provider.summary}:${provider.location.range.start}`) ?? [];
    const origins = (provider.transitionIds ?? [provider.transitionId]).flatMap((id) =>
      units.flatMap((unit) => originOf(unit, id) ?? []).slice(0, 1),
    );
    return uniqueBy(origins, (origin) => JSON.stringify(origin));
  };
  const hasWrapper = (finding: Finding): boolean => originsOf(finding).some(({ isWrapper }) => isWrapper);
  const repeated = new Map([
    ...repeatedInDocument(findings, MISFIT, "a body that the document repeats"),
    ...repeatedInDocument(
      findings.filter((each) => !hasWrapper(each)),
      UNDECLARED,
      "a status that the document often leaves out",
    ),
  ]);
  const groups = groupBy(findings, (finding) => {
    const { kind, severity, description, suppressed } = finding;
    if (repeated.has(finding)) return repeated.get(finding);
    // A library's wrapper has no place of its own, and is given its route's.
    const { file, range } = finding.provider.location;
    const origins = originsOf(finding).map(({ origin, isWrapper }) =>
      isWrapper && origin.file === file && origin.line === range.start ? origin.name : origin,
    );
    return origins.length > 0 ? JSON.stringify([kind, severity, description, suppressed, origins]) : finding;
  });
  return [...groups.values()].flatMap((group): Cause[] => {
    const origin = repeated.get(group[0]) ?? originsOf(group[0])[0]?.origin;
    if (!origin || new Set(group.map(findingBoundaryKey)).size < 2) return group.map((one) => ({ findings: [one] }));
    const { kind, provider } = group[0];
    const rule = (provider.transitionIds ?? [provider.transitionId])
      .map((transitionId) => ({ kind, provider: { transitionId } }))
      .find((candidate) => group.every((member) => selects(candidate, member)));
    const alsoAccepts = rule ? all.filter((other) => selects(rule, other)).length - group.length : 0;
    return [{ findings: group, shared: { origin, rule, alsoAccepts } }];
  });
}

/**
 * Many routes that miss one document in the same way share an envelope or a habit, in the code or in the document. Their
 * summaries do not say where it is, so the origin is the first of the operations.
 */
function repeatedInDocument(findings: readonly Finding[], way: RegExp, name: string): Map<Finding, Origin> {
  const misfits = findings.filter(
    ({ kind, description }) => kind === "providerContractViolation" && way.test(description),
  );
  const alike = groupBy(misfits, ({ severity, description, suppressed, consumer }) =>
    JSON.stringify([severity, description, suppressed, consumer.location.file]),
  );
  return new Map(
    [...alike.values()].flatMap((group) => {
      const { file, range } = group[0].consumer.location;
      const origin = { name, file, line: range.start };
      return group.length > MOST_LISTED_APART ? group.map((finding) => [finding, origin] as const) : [];
    }),
  );
}

function originOf({ transitions, identity, location }: BehavioralSummary, id: string): Source | undefined {
  const transition = transitions.find((each) => each.id === id);
  if (!transition) return undefined;
  const { from } = readMetadata(transition, "wrappers");
  const { name = identity.name, file = location.file, line } = from ?? {};
  return { origin: { name, file, line: line ?? transition.location.start }, isWrapper: from !== undefined };
}
