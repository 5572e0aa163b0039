import type { BoundaryDoc, EffectLine } from "@suss/intent-ir";
import { boundaryClauses } from "./matching.js";

/** Every line and clause of a document that names another boundary. */
export function usesIn(intent: BoundaryDoc): EffectLine[] {
  const inOutcomes = intent.transitions.flatMap((outcome) => [...boundaryClauses(outcome), ...(outcome.results ?? [])]);
  return [...inOutcomes, ...(intent.always ?? [])];
}
