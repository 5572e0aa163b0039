import { type BehavioralSummary, type BoundaryBinding, boundaryKey, boundaryLabel } from "@suss/behavioral-ir";
import { type BoundaryDoc, type IntentBoundary, type IntentResult, type Outcome, toBinding } from "@suss/intent-ir";
import { checkBoundary } from "../boundary/check.js";
import { whyNoKey } from "../boundary/keys.js";
import { type Code, implementationsOf, indexCode, plainLabel } from "../code/index.js";
import { claim, slug } from "./names.js";
import { draftOutcome } from "./outcomes.js";

export interface Drafts<Doc> {
  documents: Doc[];
  /** What got no document, and why. */
  skipped: { subject: string; reason: string }[];
}

/**
 * A starting document for each boundary that the code serves, with `purpose` and `audience` blank.
 * A boundary that one of `kept` describes gets none, and no draft takes the name of one of them.
 */
export function draftBoundaryIntents(
  summaries: readonly BehavioralSummary[],
  kept: readonly BoundaryDoc[] = [],
): Drafts<BoundaryDoc> {
  const code = indexCode(summaries);
  const described = new Map(
    kept.flatMap((doc) => implementationsOf(toBinding(doc.boundary), code).map((unit) => [unit, doc])),
  );
  const names = new Set(kept.map(({ name }) => name));
  const drafts: Drafts<BoundaryDoc> = { documents: [], skipped: [] };

  for (const [subject, binding] of boundariesIn(summaries, code)) {
    const existing = implementationsOf(binding, code).flatMap((unit) => described.get(unit) ?? [])[0];
    const draft = existing ? `"${existing.name}" already describes it` : draftBoundary(binding, code);
    if (typeof draft === "string") drafts.skipped.push({ subject, reason: draft });
    else drafts.documents.push({ ...draft, name: claim(draft.name, names) });
  }
  return drafts;
}

/** The draft for one boundary, or the reason that there is none. */
export function draftBoundary(binding: BoundaryBinding, code: Code): BoundaryDoc | string {
  const { semantics } = binding;
  const boundary = boundaryBlock(binding);
  const key = boundaryKey(binding);
  if (!boundary && !["storage", "rest"].includes(semantics.name)) {
    return `a document declares a rest, function-call, message-bus or unit-invocation boundary, and this one is ${semantics.name}`;
  }
  if (!boundary || key === null) return `it has no key to pair a document on: ${whyNoKey(semantics)}`;
  const units = implementationsOf(binding, code);
  const [unit] = units;
  if (!unit) return "a contract declares it, but no code that was read serves it";

  const outcomes = unit.transitions.flatMap((path) => draftOutcome(path, unit) ?? []);
  const ids = new Set<string>();
  const numbered = (outcome: Outcome): Outcome => ({ ...outcome, id: claim(outcome.id, ids) });
  const distinct = [...new Map(outcomes.map((outcome) => [JSON.stringify(outcome), outcome])).values()];
  const name = slug(
    key
      .replace(/^(fn|bus|unit):/, "")
      .replace(/^\* /, "any ")
      .replace(/ \/$/, " root"),
  );
  const draft = { kind: "boundary", name, purpose: "", audience: "", source: "inferred", boundary } as const;
  // A document is compared with each unit on its own, so it can only state what all of them do.
  const shared = distinct.filter((outcome) => units.length === 1 || holds({ ...draft, transitions: [outcome] }, code));
  if (shared.length > 0) return { ...draft, transitions: shared.map(numbered) };
  return distinct.length > 0
    ? `the ${units.length} units that serve it have no outcome in common`
    : "none of its outcomes could be read";
}

function holds(intent: BoundaryDoc, code: Code): boolean {
  const result: IntentResult = { findings: [], checked: [], unchecked: [] };
  checkBoundary(intent, code, result);
  return result.findings.every(({ severity }) => severity === "info");
}

function boundariesIn(summaries: readonly BehavioralSummary[], code: Code): Map<string, BoundaryBinding> {
  const declared = summaries.filter(({ confidence }) => confidence.source === "declared");
  const bindings = [...declared, ...code.providers].flatMap(({ identity }) => identity.boundaryBinding ?? []);
  const byShape = new Map(bindings.map((binding) => [plainLabel(boundaryLabel(binding)), binding]));
  const labelled = [...byShape.values()].map((binding) => [boundaryLabel(binding), binding] as const);
  return new Map(labelled.sort(([a], [b]) => Number(a > b) - Number(a < b)));
}

function boundaryBlock({ transport, semantics }: BoundaryBinding): IntentBoundary | undefined {
  switch (semantics.name) {
    case "rest": {
      const { method, path } = semantics;
      return method && path ? { transport, semantics: "rest", method, path } : undefined;
    }
    case "function-call": {
      const { package: name, exportPath, module, exportName } = semantics;
      const identity = name && exportPath?.length ? { package: name, exportPath } : { module, exportName };
      return { transport, semantics: "function-call", ...identity };
    }
    case "message-bus":
      return { semantics: "message-bus", messageBus: semantics.messageBus, channel: semantics.channel };
    case "unit-invocation": {
      const { deploymentTarget, instanceName } = semantics;
      return { semantics: "unit-invocation", deploymentTarget, instanceName };
    }
    default:
      return undefined;
  }
}
