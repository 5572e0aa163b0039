import type { BehavioralSummary, BoundaryBinding, Metadata } from "@suss/behavioral-ir";
import type { Resource } from "@suss/contract-cloudformation";
import { declaredSummary } from "@suss/extractor";

export function declare(
  resource: Resource,
  kind: string,
  semantics: BoundaryBinding["semantics"],
  metadata: Metadata,
  name = resource.key,
): BehavioralSummary {
  const binding = { transport: resource.type.split("_")[0] ?? "cloud", semantics, recognition: "terraform" };
  return declaredSummary({ kind, name, file: resource.label, range: resource.at.lines, binding, metadata });
}
