import { readProject } from "@suss/evaluator";
import type { Module } from "@suss/syntax";
import { loadPack } from "../plugins/load.js";
import { Stopwatch } from "../stopwatch.js";
import { withStubs } from "../stubs/apply.js";
import { compact } from "./assembler.js";
import type { ExtractJob, Outcome } from "./job.js";
import { configurePacks } from "./pack-options.js";
import { Rebaser } from "./rebase.js";
import { sessionFor } from "./session.js";

export async function runExtract(job: ExtractJob, identity: string): Promise<Outcome> {
  const watch = new Stopwatch();

  const loaded = watch.start("load");
  const { packs, options, dropped } = configurePacks(
    await Promise.all(job.packs.map((use) => loadPack(use, job.language))),
    job.packs.map((use) => use.options),
  );
  const session = sessionFor(identity);
  const { files, adapter, sources, previous } = await session.begin(job);
  loaded();

  const lower = (file: string, text: string): Module => watch.time("parse", () => adapter.lower(file, text));
  const rebaser = new Rebaser(job.base, files.has);
  const input = {
    files,
    ...withStubs(job.stubs, packs, { ...adapter, lower }),
    options,
    sources,
    modules: job.modules,
  };
  const { matches, packErrors, evaluated, ...found } = watch.time("evaluate", () =>
    readProject({ ...input, previous, hashOf: files.hashOf, compact: (structure) => compact(structure, rebaser) }),
  );
  watch.time("remember", () => session.end(job, found.memo, evaluated.length));
  const skipped = job.sources.flatMap((file) => (adapter.isSource(file) && files.problemWith(file)) || []);

  return watch.time("assemble", () => {
    const bytes = session.assembler.bytes(found.structures, rebaser, job.workspace);
    const problems = rebaser.data([...skipped, ...found.problems]);
    const notes = {
      count: found.structures.length,
      problems,
      matches,
      packErrors,
      packsNeedingConfig: dropped,
      inputs: files.inputs(),
      listings: {},
    };
    return { bytes, notes, timings: watch.totals, evaluated };
  });
}
