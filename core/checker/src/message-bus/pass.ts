import { type BehavioralSummary, boundaryLabel } from "@suss/behavioral-ir";
import type { FindingKind } from "../catalog.js";
import { uniqueBy } from "../collections.js";
import { Runtimes } from "../deployed/runtimes.js";
import { byPlace, sideAt, sitesOf } from "../deployed/sites.js";
import { type Finding, finding, sideOf } from "../finding.js";
import { type Pass, type PassResult, type UnmatchedUnit, unitOf } from "../pass.js";
import { type End, type Ends, endsOf, meet, sameBus } from "./channels.js";
import { checkHandlers } from "./handlers.js";

/** Channels that code makes by naming them, so that nothing declares them. */
const JOB_SYSTEMS = new Set(["bullmq"]);

export const messageBusPass: Pass = { checkAll };

function checkAll(summaries: readonly BehavioralSummary[]): PassResult {
  const runtimes = new Runtimes(summaries);
  const all = endsOf(summaries, runtimes);
  const disabled = all.subscriptions.filter(({ details }) => details.enabled === false);
  const isOff = ({ summary, subject }: End): boolean =>
    disabled.some(
      (off) =>
        off.subject === subject &&
        off.summary.identity.deployableUnit?.instanceName === summary.identity.deployableUnit?.instanceName,
    );
  const ends = {
    ...all,
    subscriptions: all.subscriptions.filter(
      ({ details }) => details.enabled !== false && details.patternResolution !== "schedule",
    ),
    receivers: all.receivers.filter((end) => !isOff(end)),
  };
  const takers = [...ends.subscriptions, ...ends.receivers];
  const pairs = ends.sends.flatMap((send) => {
    const met = (others: End[]): End[] => others.filter((other) => meet(send, other) === "yes");
    const others = [met(ends.receivers), met(ends.subscriptions), met(ends.declared)].find(({ length }) => length > 0);
    return (others ?? []).map((other) => ({ send, other }));
  });
  const paired = new Set(pairs.flatMap(({ send, other }) => [keyOf(send), keyOf(other)]));
  const unmatched = (list: End[]): UnmatchedUnit[] =>
    list
      .filter((end) => end.subject && !paired.has(keyOf(end)))
      .map((end) => ({ ...unitOf(end.summary), key: keyOf(end) }));
  return {
    findings: [
      ...disabled.map((end) =>
        about(
          "messageBusConsumerDisabled",
          end,
          `${end.summary.identity.name} is deployed switched off, so it receives nothing`,
        ),
      ),
      ...ends.subscriptions
        .filter(({ details }) => details.patternResolution === "unresolvable")
        .map((end) =>
          about(
            "unsupportedSemantics",
            end,
            `The filter of ${end.summary.identity.name} is not a list of literal values, so no send is compared with it`,
          ),
        ),
      ...(runtimes.all.length + ends.declared.length > 0 ? orphanedSends(ends, takers) : []),
      // Senders are missed only in a project whose handlers, or some of whose sends, were read.
      ...(ends.sends.length > 0 || runtimes.all.some(({ mentions }) => mentions)
        ? idleChannels(ends, [...takers, ...disabled], runtimes)
        : []),
      ...checkHandlers(ends, runtimes),
    ],
    pairs: uniqueBy(
      pairs.map(({ send, other }) => ({
        key: keyOf(send),
        semantics: "message-bus",
        provider: unitOf(send.summary),
        consumer: unitOf(other.summary),
      })),
      (pair) => JSON.stringify(pair),
    ),
    unmatched: { providers: unmatched([...ends.declared, ...ends.sends]), consumers: unmatched(takers) },
    runtimeNamedCrossings: ends.sends
      .filter(({ subject }) => !subject)
      .map(({ summary, site, binding }) => ({
        ...unitOf(summary),
        callee: site.effect.callee ?? boundaryLabel(binding),
      })),
  };
}

function orphanedSends({ sends, declared, subscriptions }: Ends, takers: End[]): Finding[] {
  // A bus with no rule here is one whose subscribers are deployed elsewhere.
  const isLocal = (send: End): boolean =>
    !send.bus ||
    subscriptions.some(
      (rule) => rule.bus && rule.system === send.system && (rule.details.wiring !== "aws" || sameBus(send, rule)),
    );
  const others = [...declared, ...takers];
  const orphans = sends.filter(
    (send) =>
      send.subject &&
      isLocal(send) &&
      !JOB_SYSTEMS.has(send.system) &&
      others.every((other) => meet(send, other) === "no"),
  );
  return byPlace(orphans, keyOf).map(([{ site, binding, subject }]) =>
    finding("messageBusProducerOrphan", {
      boundary: binding,
      provider: sideAt(site),
      consumer: sideAt(site),
      aspect: "send",
      description: `Code sends to "${subject}", which nothing here declares or receives`,
    }),
  );
}

function idleChannels(ends: Ends, takers: End[], runtimes: Runtimes): Finding[] {
  // Anything in an account may use its default bus, so only a project that does so itself is expected to feed a rule.
  const isShared = ({ bus, system }: End): boolean =>
    bus === "default" && !ends.sends.some((send) => send.system === system);
  const isFed = (end: End): boolean =>
    isShared(end) ||
    [...ends.sends, ...ends.feeds].some((sender) => meet(sender, end) !== "no") ||
    mayBeUsedUnseen(end, runtimes);
  const orphans = ends.subscriptions.filter(
    (end) => end.subject && !end.details.wiring && end.details.patternResolution !== "unresolvable" && !isFed(end),
  );
  const unused = ends.declared.filter(
    (end) => !end.details.wiring && !isFed(end) && takers.every((taker) => meet(end, taker) === "no"),
  );
  return [
    ...orphans.map((end) => {
      const name = end.summary.identity.deployableUnit?.instanceName ?? end.summary.identity.name;
      const channel = end.subject === "*" ? `events on "${end.bus}"` : `"${end.subject}"`;
      return about("messageBusConsumerOrphan", end, `${name} receives ${channel}, but nothing here sends to it`);
    }),
    ...unused.map((end) =>
      about("messageBusUnused", end, `"${end.subject}" is declared, but nothing here sends to it or receives from it`),
    ),
  ];
}

/** A runtime is handed the channel, and its code was not read, or takes the name and makes no send that suss knows. */
function mayBeUsedUnseen(end: End, runtimes: Runtimes): boolean {
  return runtimes.all.some(({ contract, units, mentions }) => {
    const variables = Object.entries(contract.envVarTargets ?? {}).filter(
      ([, { logicalId }]) => logicalId === (end.bus ?? end.subject),
    );
    if (!mentions) return variables.length > 0 || end.bus === "default";
    const sendsOnBus = end.bus !== undefined && sitesOf(units, "message-send").length > 0;
    return !sendsOnBus && variables.some(([name]) => mentions.has(name));
  });
}

function about(kind: FindingKind, { summary, binding }: End, description: string): Finding {
  return finding(kind, { boundary: binding, provider: sideOf(summary), consumer: sideOf(summary), description });
}

const keyOf = ({ system, subject }: End): string => `bus:${system} ${subject}`;
