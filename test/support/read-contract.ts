import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type BehavioralSummary, boundaryLabel, type Metadata, parseSummaries } from "@suss/behavioral-ir";
import { createContractContext } from "@suss/documents";
import type { ContractReader } from "@suss/extractor";

/** Runs a reader on these files, starting from the first, and validates what it returns. */
export async function readContract(
  reader: ContractReader,
  files: Record<string, string>,
  { source = Object.keys(files)[0] ?? ".", options = {} }: { source?: string; options?: Record<string, unknown> } = {},
): Promise<{ summaries: BehavioralSummary[]; warnings: string[] }> {
  const root = mkdtempSync(join(tmpdir(), "suss-contract-"));
  const warnings: string[] = [];
  try {
    for (const [file, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, file)), { recursive: true });
      writeFileSync(join(root, file), text);
    }
    const summaries = await reader.read(
      createContractContext({ root, source, options, warn: (text) => warnings.push(text) }),
    );
    parseSummaries(JSON.parse(JSON.stringify(summaries)));
    return { summaries, warnings };
  } finally {
    rmSync(root, { recursive: true });
  }
}

/** Each summary as its kind and boundary. */
export function outline(summaries: readonly BehavioralSummary[]): string[] {
  return summaries.map(
    ({ kind, identity: { boundaryBinding } }) => `${kind} ${boundaryBinding && boundaryLabel(boundaryBinding)}`,
  );
}

export function metadataOf(summaries: readonly BehavioralSummary[], name: string): Metadata {
  return summaries.find(({ identity }) => identity.name === name)?.metadata ?? {};
}
