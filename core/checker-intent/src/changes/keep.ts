import { type BehavioralSummary, type BoundaryBinding, boundaryLabel } from "@suss/behavioral-ir";
import {
  type BoundaryDoc,
  type ChangeList,
  describeEffect,
  type EffectLine,
  type ListedOutcome,
  type Outcome,
} from "@suss/intent-ir";
import { accessesOf, satisfies } from "../code/accesses.js";
import { type Code, implementationsOf, indexCode } from "../code/index.js";
import { type Drafts, draftBoundary } from "../draft/boundary.js";
import { claim, outcomeId, slug } from "../draft/names.js";
import { draftWhen } from "../draft/when.js";
import { describeEntry, type Entry, endingOf, entryOf, isListed } from "./entries.js";
import { ambiguity, boundariesSpelled } from "./spelling.js";

const NOT_BUILT = "the code does not do this yet";

/** A boundary document for each boundary that a list adds or changes, with the request as its purpose. */
export function keptIntents(
  list: ChangeList,
  summaries: readonly BehavioralSummary[],
  audience: string,
): Drafts<BoundaryDoc> {
  const code = indexCode(summaries);
  const documents = new Map<string, BoundaryDoc>();
  const skipped: Drafts<BoundaryDoc>["skipped"] = [];

  for (const change of list.changes) {
    const entry = entryOf(change);
    const purpose = change.asked ?? list.asked;
    const target = targetOfEntry(entry, code);
    if (typeof target === "string" || purpose === undefined) {
      const reason = typeof target === "string" ? target : "it has no quote of the request, which would be the purpose";
      skipped.push({ subject: describeEntry(entry), reason });
      continue;
    }
    const label = boundaryLabel(target.binding);
    const earlier = documents.get(label) ?? { ...target.draft, purpose, audience, source: "author", transitions: [] };
    const transitions = numbered([...earlier.transitions, ...outcomesOf(entry, target, code)]);
    const purposes = earlier.purpose.includes(purpose) ? earlier.purpose : `${earlier.purpose} ${purpose}`;
    documents.set(label, { ...earlier, purpose: purposes, transitions });
  }
  return { documents: [...documents.values()], skipped };
}

interface Target {
  binding: BoundaryBinding;
  draft: BoundaryDoc;
}

function targetOfEntry({ verb, boundary }: Entry, code: Code): Target | string {
  if (verb === "removes") return "a document states what must exist, not what was removed";
  if (boundary === undefined) return "it has no `at`, so no boundary is known to have the effect";
  const found = boundariesSpelled(boundary, code.providers);
  const [binding] = found;
  if (!binding) return `no code that was read serves ${boundary}`;
  if (found.length > 1) return ambiguity(boundary, found);
  const draft = draftBoundary(binding, code);
  return typeof draft === "string" ? draft : { binding, draft };
}

function outcomesOf({ effect, outcomes }: Entry, { binding, draft }: Target, code: Code): Outcome[] {
  const paths = implementationsOf(binding, code).flatMap((unit) => unit.transitions.map((path) => ({ unit, path })));
  const whenOf = (found: typeof paths): Outcome["when"] =>
    found[0] ? draftWhen(found[0].path, found[0].unit) : NOT_BUILT;
  const ofEffect = (line: EffectLine): Outcome => ({
    id: slug(describeEffect({ ...line, fields: undefined, by: undefined })),
    when: whenOf(paths.filter(({ path }) => accessesOf(path).some((access) => satisfies(access, line))).reverse()),
    results: [line],
  });
  const ofEnding = (listed: ListedOutcome): Outcome => ({
    id: outcomeId(endingOf(listed)),
    when: whenOf(paths.filter(({ path }) => isListed(path.output, listed))),
    ...endingOf(listed),
  });
  if (effect) return [ofEffect(effect)];
  return outcomes.length > 0 ? outcomes.map(ofEnding) : draft.transitions;
}

function numbered(outcomes: readonly Outcome[]): Outcome[] {
  const distinct = new Map(outcomes.map((outcome) => [JSON.stringify({ ...outcome, id: undefined }), outcome]));
  const ids = new Set<string>();
  return [...distinct.values()].map((outcome) => ({ ...outcome, id: claim(outcome.id, ids) }));
}
