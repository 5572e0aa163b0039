import { hash } from "node:crypto";
import {
  type BehavioralSummary,
  type Confidence,
  type Effect,
  type Gap,
  type Output,
  type Predicate,
  SCHEMA_VERSION,
  type Transition,
  withIds,
} from "@suss/behavioral-ir";
import { withGuardedFields } from "./guarded-fields.js";
import type { RawBranch, RawCodeStructure } from "./raw.js";

/** Assembles the structures of one read, gives them ids, and links invocations to the summaries that they reach. */
export function assembleSummaries(structures: readonly RawCodeStructure[], workspace?: string): BehavioralSummary[] {
  const placed = structures.map((raw) => (workspace ? { ...raw, location: { ...raw.location, workspace } } : raw));
  const summaries = withIds(placed.map(assembleSummary));
  const idByKey = new Map(structures.map(({ key }, index) => [key, summaries[index]?.identity.id]));
  const linked = new Map<Effect, Effect>();
  const link = (effect: Effect): Effect => {
    if (effect.type !== "invocation" || effect.summary === undefined) return effect;
    if (!linked.has(effect)) linked.set(effect, { ...effect, summary: idByKey.get(effect.summary) });
    return linked.get(effect) ?? effect;
  };
  for (const { transitions } of summaries) {
    for (const transition of transitions) transition.effects = transition.effects.map(link);
  }
  return summaries;
}

export function assembleSummary(raw: RawCodeStructure): BehavioralSummary {
  const transitions = numberRepeats(raw.branches.map((branch) => assembleTransition(raw.identity.name, branch)));
  const metadata = raw.wrappers?.length ? { ...raw.metadata, wrappers: { applied: raw.wrappers } } : raw.metadata;
  return withGuardedFields({
    schemaVersion: SCHEMA_VERSION,
    kind: raw.kind,
    location: raw.location,
    identity: raw.identity,
    inputs: raw.inputs,
    transitions,
    gaps: raw.gaps,
    confidence: { source: "inferred_static", level: confidenceLevel(transitions, raw.gaps) },
    ...(raw.inputReads?.length ? { inputReads: raw.inputReads } : {}),
    ...(raw.receiverClass && { receiverClass: raw.receiverClass }),
    ...(metadata && { metadata }),
  });
}

/** The id of a transition. Lines, bodies and effects stay out of it, so that it survives an edit elsewhere. */
export function transitionId(
  unitName: string,
  output: Output,
  conditions: readonly { text: string; positive: boolean }[] = [],
): string {
  const written = conditions.map(({ text, positive }) => `${positive ? "positive" : "negative"}:${text}`).join(";");
  return `${unitName}:${output.type}:${statusText(output)}:${hash("sha1", written).slice(0, 7)}`;
}

function assembleTransition(unitName: string, branch: RawBranch): Transition {
  const { from, metadata: own } = branch;
  const metadata = from ? { ...own, wrappers: { ...Object(own?.wrappers), from } } : own;
  return {
    id: transitionId(branch.from?.name ?? unitName, branch.output, branch.conditions),
    conditions: branch.conditions.map(({ predicate, positive }) =>
      positive ? predicate : { type: "negation", operand: predicate },
    ),
    output: branch.output,
    effects: branch.effects,
    location: branch.location,
    isDefault: !branch.from && branch.conditions.every(({ positive }) => !positive),
    ...(branch.expectedInput && { expectedInput: branch.expectedInput }),
    ...(branch.provenance?.length ? { provenance: branch.provenance } : {}),
    ...(metadata && { metadata }),
  };
}

function statusText(output: Output): string {
  const status = output.type === "response" ? output.statusCode : null;
  if (!status) return "none";
  if (status.type === "literal") return String(status.value);
  return `dyn:${status.type === "unresolved" ? status.sourceText : status.type}`;
}

function numberRepeats(transitions: Transition[]): Transition[] {
  const uses = new Map<string, number>();
  return transitions.map((transition) => {
    const use = (uses.get(transition.id) ?? 0) + 1;
    uses.set(transition.id, use);
    return use === 1 ? transition : { ...transition, id: `${transition.id}#${use}` };
  });
}

function confidenceLevel(transitions: Transition[], gaps: Gap[]): Confidence["level"] {
  if (gaps.some(({ type }) => type === "unreadOutcome")) return "low";
  let [opaque, read] = [0, 0];
  const count = (predicate: Predicate): void => {
    if (predicate.type === "negation") count(predicate.operand);
    else if (predicate.type === "compound") predicate.operands.forEach(count);
    else if (predicate.type === "opaque") opaque++;
    else read++;
  };
  for (const { conditions } of transitions) conditions.forEach(count);
  if (opaque === 0) return "high";
  return opaque < read ? "medium" : "low";
}
