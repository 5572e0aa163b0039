import { type BehavioralSummary, boundaryLabel, type Metadata } from "@suss/behavioral-ir";
import type { ContractReader } from "@suss/extractor";
import { type ContractFixture, readContractFixture } from "@suss/testing";

/** What a reader returns for these files, and what it warns of. */
export async function readContract(
  reader: ContractReader,
  files: ContractFixture["files"],
  rest: Pick<ContractFixture, "source" | "options"> = {},
): Promise<{ summaries: BehavioralSummary[]; warnings: string[] }> {
  const warnings: string[] = [];
  const summaries = await readContractFixture({ reader, files, ...rest, warn: (text) => warnings.push(text) });
  return { summaries, warnings };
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
