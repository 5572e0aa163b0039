// Tables, messages and GraphQL fields. Their own checks already know who uses what, so a member that went away is
// judged by the findings that its absence causes.
import { type BehavioralSummary, boundaryLabel, readMetadata, summaryRef, type TypeShape } from "@suss/behavioral-ir";
import { checkAll } from "../check.js";
import { groupBy } from "../collections.js";
import type { CheckOptions } from "../pass.js";
import { offeredInteractions } from "../remembering.js";
import { isConsumer, ownBoundary } from "../touches.js";
import { compatible, type Dependent, type Impact, incompatible } from "./verdict.js";

interface Offer {
  boundary: string;
  /** What the boundary is called in a description. A channel has no name here: it is not its senders' to remove. */
  noun?: "table" | "field";
  memberNoun: "column" | "message field" | "argument";
  /** Undefined when not all of them were read. */
  members?: string[];
}

interface Users {
  ofBoundary(boundary: string): Dependent[];
  ofMember(boundary: string, name: string): Dependent[];
}

export function memberImpacts(
  before: readonly BehavioralSummary[],
  after: readonly BehavioralSummary[],
  options: CheckOptions,
): Impact[] {
  const [earlier, later] = [offersOf(before), offersOf(after)];
  let users: Users | undefined;
  const known = (): Users => (users ??= usersOf(before, after, options));
  const additions = [...later.values()].flatMap(({ boundary, noun }) =>
    noun && !earlier.has(boundary) ? [compatible(boundary, `The ${noun} is new`)] : [],
  );
  const changes = [...earlier.values()].flatMap(({ boundary, noun, memberNoun, members: was }) => {
    if (!later.has(boundary)) {
      return noun ? [incompatible(boundary, `The ${noun} is removed`, known().ofBoundary(boundary))] : [];
    }
    const now = later.get(boundary)?.members;
    if (!was || !now) return [];
    const dropped = was.filter((name) => !now.includes(name));
    return [
      ...dropped.map((name) =>
        incompatible(boundary, `The ${memberNoun} "${name}" is removed`, known().ofMember(boundary, name)),
      ),
      ...now
        .filter((name) => !was.includes(name))
        .map((name) => compatible(boundary, `The ${memberNoun} "${name}" is new`)),
    ];
  });
  return [...additions, ...changes];
}

function offersOf(summaries: readonly BehavioralSummary[]): Map<string, Offer> {
  const offers = summaries.flatMap((summary) => [...declaredBy(summary), ...sentBy(summary)]);
  const merged = [...groupBy(offers, ({ boundary }) => boundary).values()].map((group): Offer => {
    const isRead = group.every(({ members }) => members);
    return { ...group[0], members: isRead ? [...new Set(group.flatMap(({ members = [] }) => members))] : undefined };
  });
  return new Map(merged.map((offer) => [offer.boundary, offer]));
}

function declaredBy(summary: BehavioralSummary): Offer[] {
  const boundary = ownBoundary(summary);
  const semantics = summary.identity.boundaryBinding?.semantics.name;
  if (!boundary || isConsumer(summary)) return [];
  if (semantics === "graphql-resolver") return [{ boundary, noun: "field", memberNoun: "argument" }];
  if (semantics !== "storage") return [];
  const { fieldSet, fields = [] } = readMetadata(summary, "storageContract");
  const members = fieldSet === "exhaustive" ? fields.map(({ name }) => name) : undefined;
  return [{ boundary, noun: "table", memberNoun: "column", members }];
}

function sentBy(summary: BehavioralSummary): Offer[] {
  const effects = offeredInteractions(summary) ?? summary.transitions.flatMap((each) => each.effects);
  return effects.flatMap((effect) => {
    if (effect.type !== "interaction" || effect.interaction.class !== "message-send") return [];
    const body = effect.interaction.body as TypeShape | undefined;
    const members = body?.type === "record" && !body.spreads?.length ? Object.keys(body.properties) : undefined;
    return [{ boundary: boundaryLabel(effect.binding), memberNoun: "message field" as const, members }];
  });
}

/** Runs today's consumers against yesterday's declarations, and against today's. */
function usersOf(
  before: readonly BehavioralSummary[],
  after: readonly BehavioralSummary[],
  options: CheckOptions,
): Users {
  const declares = (summary: BehavioralSummary): boolean =>
    summary.confidence.source === "declared" || declaredBy(summary).length > 0;
  const mixed = [...before.filter(declares), ...after.filter((summary) => !declares(summary))];
  const then = groupBy(checkAll(mixed, options).pairs, ({ key }) => key);
  const { pairs, findings } = checkAll(after, options);
  const unsure = new Set(after.filter(takesEverything).map(summaryRef));
  return {
    ofBoundary: (boundary) => (then.get(boundary) ?? []).map(({ consumer }) => ({ ...consumer, relies: "yes" })),
    ofMember(boundary, name) {
      const users = pairs.filter(({ key }) => key === boundary).map(({ consumer }) => consumer);
      const broken = findings
        .filter(
          ({ kind, provider, consumer }) =>
            kind === "boundaryFieldUnknown" && (consumer.field ?? provider.field) === name,
        )
        .filter((finding) => boundaryLabel(finding.boundary) === boundary);
      return [
        ...broken.map(({ consumer }): Dependent => ({ ...consumer, relies: "yes" })),
        ...users.map((user): Dependent => ({ ...user, relies: unsure.has(user.summary) ? "perhaps" : "no" })),
      ];
    },
  };
}

function takesEverything({ transitions, gaps }: BehavioralSummary): boolean {
  const interactions = transitions.flatMap(({ effects }) => effects).filter((effect) => effect.type === "interaction");
  return (
    gaps.length > 0 ||
    interactions.some(({ interaction }) => "fields" in interaction && interaction.fields.includes("*"))
  );
}
