import { type BehavioralSummary, CONSUMER_KINDS } from "@suss/behavioral-ir";
import {
  type CheckOptions,
  type CheckResult,
  checkPair,
  countBoundaries,
  type RunFinding,
  resolveDeployedNames,
  runFinding,
} from "@suss/checker";
import { checkIntentAgreement } from "@suss/checker-intent";
import type { IntentResult, IntentSummary } from "@suss/intent-ir";
import { checkCached } from "../cache/check-cache.js";
import type { SummarySet } from "../summaries/folder.js";

/** What `suss check --json` writes. */
export type CheckReport = CheckResult & Pick<SummarySet, "skipped"> & { intent?: IntentResult };

export interface ReportOptions extends CheckOptions {
  /** Lets a run that compared nothing pass. */
  allowEmpty?: boolean;
  /** How many boundaries may go unpaired, as a count or as a percentage of all. */
  failOnUnpaired?: { limit: number; isPercent: boolean };
  failOnUnreadable?: boolean;
  /** Documents to check the code against, as `loadIntentDirectory` gives them. */
  intents?: readonly IntentSummary[];
}

/** Pairs and compares a set of summaries, and adds the findings about the run itself. */
export function checkSummaries(set: SummarySet, options: ReportOptions = {}): CheckReport {
  const { summaries, run, skipped } = set;
  const incomplete = set.isIncomplete && !set.hasAllRoutes;
  const result = checkCached(summaries, { hosts: options.hosts, services: options.services, incomplete });
  const hasNoProject = run.some(({ kind }) => kind === "noPackMatched" || kind === "notCovered");
  // Where no pack reads the source, every boundary would only look unimplemented.
  const intents = run.some(({ kind }) => kind === "noPackMatched") ? undefined : options.intents;
  const intent = intents && checkIntentAgreement(intents, resolveDeployedNames(summaries));
  const isEmpty = result.pairs.length === 0 && !intent?.checked.length && !options.allowEmpty && !hasNoProject;
  const unreadable = options.failOnUnreadable ? skipped : [];
  return {
    ...result,
    run: [
      ...run,
      ...(isEmpty ? [nothingPaired(result, summaries)] : []),
      ...tooManyUnpaired(result, options),
      ...unreadable.map(({ file, reason }) => runFinding("unreadableInput", `${file}: ${reason}`)),
      ...result.run,
    ],
    skipped,
    ...(intent && { intent }),
  };
}

/** Compares every provider of one file with every consumer of another, without pairing them first. */
export function checkSides(
  providers: readonly BehavioralSummary[],
  consumers: readonly BehavioralSummary[],
  options: ReportOptions = {},
): Pick<CheckReport, "findings" | "run"> {
  const isConsumer = ({ kind }: BehavioralSummary): boolean => CONSUMER_KINDS.some((known) => known === kind);
  const serving = providers.filter((summary) => !isConsumer(summary));
  const findings = serving.flatMap((provider) => consumers.flatMap((consumer) => checkPair(provider, consumer)));
  const emptySide = serving.length === 0 ? "provider" : consumers.length === 0 && "consumer";
  if (!emptySide || options.allowEmpty) return { findings, run: [] };
  return {
    findings,
    run: [runFinding("nothingPaired", `Nothing was compared: the ${emptySide} file has no ${emptySide}`)],
  };
}

function nothingPaired({ unmatched }: CheckResult, summaries: readonly BehavioralSummary[]): RunFinding {
  const because = (cause: string, remedy: string): RunFinding =>
    runFinding("nothingPaired", `Nothing was compared: ${cause}`, `${remedy} Pass --allow-empty if this is expected.`);
  const hasRoutes = unmatched.providers.some(({ kind }) => kind === "handler");
  const hasRequests = unmatched.consumers.some(({ kind }) => kind === "client");
  const called = unmatched.consumers.length > 0;
  // A table serves no request.
  const served = hasRequests ? hasRoutes : unmatched.providers.length > 0;
  if (hasRoutes && called && !hasRequests) {
    return because(
      "there are routes, but no request to a server was found",
      "Run suss from a folder that also holds the clients. If this one does, suss extract --explain shows whether a pack matched their requests.",
    );
  }
  if (served && called) {
    return because(
      "no call goes to a boundary that was read",
      "Run with --all to see both lists. If the calls use a public host or a prefix, name it under hosts or services in suss.json.",
    );
  }
  if (served) {
    return because(
      "there are providers, but no client or contract for them",
      "Run suss from a folder that also holds the clients, or add a contract to suss.json.",
    );
  }
  if (called) {
    return because(
      "there are clients, but nothing that serves them",
      "Run suss from a folder that also holds the service, or add its contract to suss.json.",
    );
  }
  const cause = summaries.length === 0 ? "there are no summaries" : "no summary is on a boundary";
  return because(cause, "Run suss extract --explain to see what each pack matched.");
}

function tooManyUnpaired(result: CheckResult, { failOnUnpaired }: ReportOptions): RunFinding[] {
  if (!failOnUnpaired) return [];
  const { limit, isPercent } = failOnUnpaired;
  const { total, compared } = countBoundaries(result);
  const unpaired = total - compared;
  if (isPercent ? unpaired * 100 <= limit * total : unpaired <= limit) return [];
  const share = Math.round((unpaired / total) * 100);
  const description = `${unpaired} of ${total} boundaries (${share}%) went unpaired, and the limit is ${limit}${isPercent ? "%" : ""}`;
  return [runFinding("mostlyUnpaired", description)];
}
