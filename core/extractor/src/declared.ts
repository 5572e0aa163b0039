import { type BehavioralSummary, type BoundaryBinding, type Range, SCHEMA_VERSION } from "@suss/behavioral-ir";

type Declaration = Pick<BehavioralSummary, "kind"> &
  Partial<Pick<BehavioralSummary, "inputs" | "transitions" | "gaps" | "definitions" | "metadata">> & {
    name: string;
    file: string;
    range: Range;
    binding: BoundaryBinding | null;
    deployableUnit?: BehavioralSummary["identity"]["deployableUnit"];
  };

/** The summary of something that a contract declares. */
export function declaredSummary(declaration: Declaration): BehavioralSummary {
  const { kind, name, file, range, binding, deployableUnit, ...rest } = declaration;
  return {
    schemaVersion: SCHEMA_VERSION,
    kind,
    location: { file, range, exportName: null },
    identity: { name, exportPath: null, boundaryBinding: binding, ...(deployableUnit && { deployableUnit }) },
    inputs: [],
    transitions: [],
    gaps: [],
    confidence: { source: "declared", level: "high" },
    ...rest,
  };
}
