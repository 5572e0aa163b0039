import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { type BehavioralSummary, parseSummaries } from "@suss/behavioral-ir";
import { createContractContext, writeAtomically } from "@suss/documents";
import type { ContractReader } from "@suss/extractor";

export interface ContractFixture {
  readonly reader: ContractReader;
  /** The text of each file, by its path. */
  readonly files: Readonly<Record<string, string>>;
  /** The file or folder to read. The default is the first file. */
  readonly source?: string;
  readonly options?: Readonly<Record<string, unknown>>;
  warn?(message: string): void;
}

/** Reads a contract as `suss contract` does. Rejects when the reader fails or gives an invalid summary. */
export async function readContractFixture({ reader, files, ...read }: ContractFixture): Promise<BehavioralSummary[]> {
  const root = mkdtempSync(path.join(os.tmpdir(), "suss-fixture-"));
  try {
    for (const [file, text] of Object.entries(files)) writeAtomically(path.join(root, file), text);
    const source = read.source ?? Object.keys(files)[0] ?? ".";
    return parseSummaries(await reader.read(createContractContext({ ...read, root, source })));
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
