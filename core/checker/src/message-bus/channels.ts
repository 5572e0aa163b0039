import { type BehavioralSummary, type BoundaryBinding, type Metadata, readMetadata } from "@suss/behavioral-ir";
import { hasHole, namesMeet } from "../deployed/names.js";
import { own, type Runtimes } from "../deployed/runtimes.js";
import { type AnySite, isCode, type Site, semanticsOf, sitesOf } from "../deployed/sites.js";

/** One party on a channel: its declaration, a sender or a receiver. */
export interface End {
  summary: BehavioralSummary;
  binding: BoundaryBinding;
  system: string;
  bus: string | undefined;
  /** The name that its bus is deployed under, when `bus` is a resource's id. */
  busName?: string;
  /** Which declaration it means, when several stacks give a channel this id. */
  home?: BehavioralSummary;
  /** A declared channel's own id where one is known. `*` takes every subject, and null was not read. */
  subject: string | null;
  details: NonNullable<Metadata["messageBus"]>;
}

export type Send = End & { site: Site<"message-send"> };

export interface Ends {
  declared: End[];
  /** What a deployment subscribes, be it a function or more infrastructure. */
  subscriptions: End[];
  /** Code that takes messages. */
  receivers: End[];
  sends: Send[];
  /** Infrastructure that sends. */
  feeds: End[];
}

export function endsOf(summaries: readonly BehavioralSummary[], runtimes: Runtimes): Ends {
  const bound = summaries.flatMap((summary) => {
    const { boundaryBinding } = summary.identity;
    return boundaryBinding && semanticsOf(summary, "message-bus")
      ? endsAt(summary, boundaryBinding, (name) => [name])
      : [];
  });
  const declared = bound
    .filter(({ summary }) => summary.kind === "library")
    // A Cloudflare queue's name is the same in every configuration.
    .map((end) => (end.system.startsWith("aws") ? { ...end, home: end.summary } : end));
  const busNames = busNamesOf(bound, runtimes);
  const identify = (written: End): End => {
    const end = { ...written, busName: busNames.get(written.bus) };
    const { subject, system, summary } = end;
    if (!subject) return end;
    const ofSystem = declared.filter((channel) => channel.system === system);
    const sameId = ofSystem.filter((channel) => channel.subject === subject);
    const named = sameId[0] ?? ofSystem.find(({ details }) => namesMeet(details.physicalName ?? "", subject));
    const manifests = isCode(summary) ? runtimes.of(summary).map((runtime) => runtime.summary) : [summary];
    const [beside, other] = sameId.filter((channel) =>
      manifests.some((one) => stackOf(one) === stackOf(channel.summary)),
    );
    const home = sameId.length > 1 && !other ? beside?.home : undefined;
    return { ...end, home, subject: named ? named.subject : hasHole(subject) ? null : subject };
  };
  const reached = ({ summary, effect }: AnySite): End[] =>
    endsAt(summary, effect.binding, (name) => runtimes.resolve(name, summary)).map(identify);
  const ofKind = (kind: string, code: boolean): End[] =>
    bound.filter(({ summary }) => summary.kind === kind && isCode(summary) === code).map(identify);
  const polls = sitesOf(summaries, "message-receive").filter(({ summary }) => !semanticsOf(summary, "message-bus"));
  const subscriptions = ofKind("consumer", false);
  return {
    declared,
    subscriptions,
    receivers: [
      ...ofKind("consumer", true).map((end) => withRule(end, subscriptions)),
      ...ofKind("worker", true),
      ...polls.flatMap(reached),
    ],
    sends: sitesOf(summaries, "message-send").flatMap((site) => reached(site).map((end) => ({ ...end, site }))),
    feeds: ofKind("client", false),
  };
}

/** A handler takes only the events that its rule admits. */
function withRule(receiver: End, subscriptions: End[]): End {
  const rules = subscriptions
    .filter(({ bus, subject }) => bus && bus === receiver.bus && subject === receiver.subject)
    .filter((rule) => deployableOf(rule) === deployableOf(receiver))
    .map(({ details }) => details);
  if (rules.some((rule) => rule.patternResolution === "unresolvable"))
    return { ...receiver, details: { patternResolution: "unresolvable" } };
  if (rules.length === 0 || rules.some((rule) => !rule.eventPattern?.source)) return receiver;
  return {
    ...receiver,
    details: { eventPattern: { source: rules.flatMap((rule) => rule.eventPattern?.source ?? []) } },
  };
}

export const deployableOf = ({ summary }: End): string | undefined => summary.identity.deployableUnit?.instanceName;

/** A template, a service, or the folder of a Terraform module. */
const stackOf = ({ location }: BehavioralSummary): string => location.file.replace(/#.*$|[^/]+\.tf$/, "");

function busNamesOf(ends: End[], runtimes: Runtimes): Map<string | undefined, string> {
  const given = runtimes.all.flatMap(({ contract }) =>
    Object.entries(contract.envVarTargets ?? {}).map(([variable, { logicalId }]) => [
      logicalId,
      own(contract.envVarValues, variable),
    ]),
  );
  const wired = ends.map(({ bus, details }) => [bus, details.physicalName]);
  return new Map([...given, ...wired].flatMap(([id, name]) => (id && name ? [[id, name] as const] : [])));
}

function endsAt(summary: BehavioralSummary, binding: BoundaryBinding, resolve: (name: string) => string[]): End[] {
  if (binding.semantics.name !== "message-bus") return [];
  const { channel, messageBus: system } = binding.semantics;
  const end = { summary, binding, system, details: readMetadata(summary, "messageBus") };
  if (!channel) return [{ ...end, bus: undefined, subject: null }];
  const cut = channel.indexOf("#");
  const buses = cut < 0 ? [undefined] : resolve(channel.slice(0, cut));
  return buses.flatMap((bus) => resolve(channel.slice(cut + 1)).map((subject) => ({ ...end, bus, subject })));
}

/** Whether two ends are on one channel. It is `maybe` when a part of either was not read. */
export function meet(a: End | Send, b: End): "yes" | "maybe" | "no" {
  if (a.system !== b.system || (a.home && b.home && a.home !== b.home)) return "no";
  const subjects =
    a.subject && b.subject ? a.subject === b.subject || b.subject === "*" || a.subject === "*" : undefined;
  const source = "site" in a ? a.site.interaction.routingKey : undefined;
  const sources = b.details.eventPattern?.source;
  const tests = [
    subjects,
    sameBus(a, b),
    !sources || !("site" in a) || (source === undefined ? undefined : sources.includes(source)),
    b.details.patternResolution !== "unresolvable" || undefined,
  ];
  if (tests.includes(false)) return "no";
  return tests.includes(undefined) ? "maybe" : "yes";
}

export function sameBus(a: End, b: End): boolean | undefined {
  if (!a.bus || !b.bus || a.bus === b.bus) return true;
  const [one, other] = [a.busName ?? a.bus, b.busName ?? b.bus];
  if (namesMeet(one, other)) return true;
  // Two buses of the project are different ones, whatever they come to be called.
  if (a.busName && b.busName) return false;
  return hasHole(one) || hasHole(other) ? undefined : false;
}
