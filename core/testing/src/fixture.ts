import { type BehavioralSummary, parseSummaries } from "@suss/behavioral-ir";
import { faultsIn } from "@suss/documents";
import { readProject } from "@suss/evaluator";
import { assembleSummaries, type PatternPack, PatternPackSchema } from "@suss/extractor";
import type { CreateAdapter, ProjectFiles } from "@suss/syntax";

export interface Fixture {
  /** All of one language. */
  readonly packs: readonly PatternPack[];
  /** The text of each file, by its path. */
  readonly files: Readonly<Record<string, string>>;
  /** Each pack's options, by its name. */
  readonly options?: Readonly<Record<string, unknown>>;
}

/** Reads a project as `suss extract` does. Rejects when a file does not parse or a pack throws. */
export async function readFixture({ packs, files: texts, options }: Fixture): Promise<BehavioralSummary[]> {
  const language = packs[0]?.language;
  if (!language) throw new Error("readFixture needs at least one pack.");
  const faults = packs.flatMap((pack) => faultsIn(pack, PatternPackSchema).map((fault) => `${pack.name}: ${fault}`));
  if (faults.length > 0) throw new Error(faults.join("\n"));
  const byPath = new Map(Object.entries(texts));
  const files: ProjectFiles = {
    all: [...byPath.keys()].sort(),
    has: (file) => byPath.has(file),
    readText: (file) => byPath.get(file),
  };
  const { createAdapter }: { createAdapter: CreateAdapter } = await import(`@suss/adapter-${language}`);
  const { structures, problems, packErrors } = readProject({
    files,
    adapter: await createAdapter(
      files,
      packs.flatMap((pack) => pack.autoImports ?? []),
    ),
    packs,
    options,
    sources: files.all,
  });
  const failures = [
    ...problems.map(({ file, message }) => `${file}: ${message}`),
    ...packErrors.map(({ pack, message }) => `${pack}: ${message}`),
  ];
  if (failures.length > 0) throw new Error(failures.join("\n"));
  return parseSummaries(JSON.parse(JSON.stringify(assembleSummaries(structures))));
}
