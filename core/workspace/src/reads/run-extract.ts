import { readProject } from "@suss/evaluator";
import type { Module } from "@suss/syntax";
import type { Store } from "../cache/store.js";
import { withCopiedLibraries } from "../files/copied-libraries.js";
import { loadPack } from "../plugins/load.js";
import { Stopwatch } from "../stopwatch.js";
import { withStubs } from "../stubs/apply.js";
import { assemble } from "./assembler.js";
import type { ExtractJob, Outcome } from "./job.js";
import { configurePacks } from "./pack-options.js";
import { Rebaser } from "./rebase.js";
import { sessionFor } from "./session.js";
import { compact } from "./written.js";

export async function runExtract(job: ExtractJob, identity: string, store?: Store): Promise<Outcome> {
  const watch = new Stopwatch();

  const loaded = watch.start("load");
  const { packs, options, dropped, warnings } = configurePacks(
    await Promise.all(job.packs.map((use) => loadPack(use, job.language))),
    job.packs.map((use) => use.options),
  );
  const session = sessionFor(identity);
  const autoImports = packs.flatMap((pack) => pack.autoImports ?? []);
  const { files, adapter, sources, previous } = await session.begin(job, autoImports, store);
  loaded();

  const lower = (file: string, text: string): Module => watch.time("parse", () => adapter.lower(file, text));
  const rebaser = new Rebaser(job.base, files.has);
  const input = {
    files,
    ...withStubs(job.stubs, packs, withCopiedLibraries({ ...adapter, lower }, job.copiedLibraries)),
    options,
    sources,
    modules: job.modules,
  };
  const { matches, packErrors, evaluated, ...found } = watch.time("evaluate", () =>
    readProject({ ...input, previous, hashOf: files.hashOf, compact: (structure) => compact(structure, rebaser) }),
  );
  const save = session.end(found.memo, evaluated.length);
  const skipped = job.sources.flatMap((file) => (adapter.isSource(file) && files.problemWith(file)) || []);

  return watch.time("assemble", () => {
    const lines = assemble(found.structures, rebaser, job.workspace);
    const problems = rebaser.data([...warnings, ...skipped, ...found.problems]);
    const notes = {
      count: found.structures.length,
      problems,
      matches,
      packErrors,
      packsNeedingConfig: dropped,
      inputs: files.inputs(),
      listings: {},
    };
    return { lines, notes, timings: watch.totals, evaluated, saveMemo: store && (() => save(store)) };
  });
}
