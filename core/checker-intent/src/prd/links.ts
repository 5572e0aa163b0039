import type { BoundaryDoc, IntentKind, Outcome } from "@suss/intent-ir";

export interface Resolution {
  /** The documents with the link's name. */
  documents: BoundaryDoc[];
  outcomes: Outcome[];
  fault?: { kind: IntentKind; reason: string };
}

/** Resolves `<document name>.<outcome id>`, split at the first dot. */
export function resolveLink(link: string, boundaries: readonly BoundaryDoc[]): Resolution {
  const [name, ...rest] = link.trim().split(".");
  const documents = boundaries.filter((document) => document.name === name);
  const declared = documents.flatMap(({ transitions }) => transitions);
  const found = { documents, outcomes: declared.filter(({ id }) => id === rest.join(".")) };
  const faulty = (kind: IntentKind, reason: string): Resolution => ({ ...found, fault: { kind, reason } });

  if (documents.length === 0) return faulty("danglingScenarioLink", `no boundary document is named "${name}"`);
  if (documents.length > 1) return faulty("ambiguousScenarioLink", `${documents.length} documents are named "${name}"`);
  if (found.outcomes.length > 0) return found;
  return faulty("danglingScenarioLink", `the outcomes of "${name}" are ${declared.map(({ id }) => id).join(", ")}`);
}
