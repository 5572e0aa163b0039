import type { BoundaryDoc, IntentDoc, PrdDoc } from "@suss/intent-ir";
import { linksIn } from "../prd/check.js";
import type { Drafts } from "./boundary.js";

/** A PRD, with its words blank, for each boundary document that no scenario links to. */
export function draftPrds(intents: readonly IntentDoc[]): Drafts<{ about: BoundaryDoc; prd: PrdDoc }> {
  const linked = new Set(
    intents.flatMap((doc) => (doc.kind === "prd" ? linksIn(doc) : [])).map((link) => link.split(".")[0]),
  );
  const drafts: Drafts<{ about: BoundaryDoc; prd: PrdDoc }> = { documents: [], skipped: [] };
  for (const about of intents.filter((doc) => doc.kind === "boundary")) {
    const skip = (reason: string): number => drafts.skipped.push({ subject: about.name, reason });
    if (linked.has(about.name)) skip("a scenario already links to it");
    else if (about.name.includes(".")) skip("a link is split at its first dot, so no link can name it");
    else drafts.documents.push({ about, prd: draftPrd(about) });
  }
  return drafts;
}

function draftPrd({ name, transitions }: BoundaryDoc): PrdDoc {
  const scenarios = transitions.map(({ id }) => ({ when: "", expect: "", link: `${name}.${id}` }));
  return { kind: "prd", title: "", purpose: "", audience: "", source: "inferred", scenarios };
}
