import { type BehavioralSummary, type BoundaryBinding, type Metadata, readMetadata } from "@suss/behavioral-ir";
import { hasHole, namesMeet } from "../deployed/names.js";
import type { Runtimes } from "../deployed/runtimes.js";
import { type AnySite, isCode, type Site, semanticsOf, sitesOf } from "../deployed/sites.js";

/** One party on a channel: its declaration, a sender or a receiver. */
export interface End {
  summary: BehavioralSummary;
  binding: BoundaryBinding;
  system: string;
  bus: string | undefined;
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
  const declared = bound.filter(({ summary }) => summary.kind === "library");
  const identify = (end: End): End => {
    const { subject, system } = end;
    const ofSystem = declared.filter((channel) => channel.system === system);
    const named =
      subject &&
      (ofSystem.find((channel) => channel.subject === subject) ??
        ofSystem.find(({ details }) => namesMeet(details.physicalName ?? "", subject)));
    return { ...end, subject: named ? named.subject : subject && !hasHole(subject) ? subject : null };
  };
  const reached = ({ summary, effect }: AnySite): End[] =>
    endsAt(summary, effect.binding, (name) => runtimes.resolve(name, summary)).map(identify);
  const ofKind = (kind: string, code: boolean): End[] =>
    bound.filter(({ summary }) => summary.kind === kind && isCode(summary) === code).map(identify);
  const polls = sitesOf(summaries, "message-receive").filter(({ summary }) => !semanticsOf(summary, "message-bus"));
  return {
    declared,
    subscriptions: ofKind("consumer", false),
    receivers: [...ofKind("consumer", true), ...ofKind("worker", true), ...polls.flatMap(reached)],
    sends: sitesOf(summaries, "message-send").flatMap((site) => reached(site).map((end) => ({ ...end, site }))),
    feeds: ofKind("client", false),
  };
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
  if (a.system !== b.system) return "no";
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

function sameBus({ bus }: End, other: End): boolean | undefined {
  if (!bus || !other.bus || bus === other.bus || namesMeet(bus, other.details.physicalName ?? other.bus)) return true;
  return hasHole(bus) || hasHole(other.bus) ? undefined : false;
}
