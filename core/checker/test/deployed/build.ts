import type { BehavioralSummary, Effect, Interaction, Metadata, Semantics } from "@suss/behavioral-ir";
import { checkAll } from "../../src/index.js";

interface Parts {
  kind?: string;
  file?: string;
  metadata?: Metadata;
  deployedAs?: string;
  recognition?: string;
}

function summary(name: string, semantics: Semantics | null, parts: Parts, effects?: Effect[]): BehavioralSummary {
  const range = { start: 1, end: 99 };
  const output = { type: "void" } as const;
  return {
    kind: parts.kind ?? (effects ? "handler" : "library"),
    location: { file: parts.file ?? (effects ? `src/${name}.ts` : "template.yaml"), range, exportName: null },
    identity: {
      name,
      exportPath: null,
      boundaryBinding: semantics && { transport: "test", semantics, recognition: parts.recognition ?? "schema" },
      ...(parts.deployedAs && { deployableUnit: { deploymentTarget: "lambda", instanceName: parts.deployedAs } }),
    },
    inputs: [],
    transitions: effects ? [{ id: name, conditions: [], output, effects, location: range, isDefault: true }] : [],
    gaps: [],
    confidence: { source: effects ? "inferred_static" : "declared", level: "high" },
    metadata: parts.metadata,
  };
}

export const declared = (name: string, semantics: Semantics, parts: Parts = {}) => summary(name, semantics, parts);

export const code = (name: string, effects: Effect[], parts: Parts & { semantics?: Semantics } = {}) =>
  summary(name, parts.semantics ?? null, parts, effects);

export function effect(semantics: Semantics, interaction: Interaction, file?: string): Effect {
  const binding = { transport: "test", semantics, recognition: "schema" };
  return { type: "interaction", binding, interaction, location: { start: 5, end: 5 }, file };
}

export function runtime(
  name: string,
  runtimeContract: Metadata["runtimeContract"],
  codeScope: Metadata["codeScope"] = { path: "src" },
) {
  const semantics = { name: "runtime-config", deploymentTarget: "lambda", instanceName: name } as const;
  return declared(name, semantics, { deployedAs: name, metadata: { runtimeContract, codeScope } });
}

/** The handler of the function `name`, whose files were all read. */
export function handler(
  name: string,
  effects: Effect[],
  mentions: string[] = [],
  parts: Parameters<typeof code>[2] = {},
) {
  return code(name, effects, {
    deployedAs: name,
    metadata: { codeScope: { mentions, loads: [{ file: "src/shared.ts" }] } },
    ...parts,
  });
}

/** Each finding as its severity, kind and field. */
export function found(...summaries: BehavioralSummary[]): string[] {
  return checkAll(summaries).findings.map(({ severity, kind, consumer }) =>
    [severity, kind, consumer.field].filter(Boolean).join(" "),
  );
}
