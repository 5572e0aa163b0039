import { readProject } from "@suss/evaluator";
import type { Module } from "@suss/syntax";
import { loadPack } from "../plugins/load.js";
import { Stopwatch } from "../stopwatch.js";
import { withStubs } from "../stubs/apply.js";
import type { ExtractJob, Outcome } from "./job.js";
import { configurePacks } from "./pack-options.js";
import { rebase } from "./rebase.js";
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
  const input = {
    files,
    ...withStubs(job.stubs, packs, { ...adapter, lower }),
    options,
    sources,
    modules: job.modules,
  };
  const { matches, packErrors, evaluated, ...found } = watch.time("evaluate", () =>
    readProject({ ...input, previous, hashOf: files.hashOf }),
  );
  watch.time("remember", () => session.end(job, found.memo, evaluated.length));
  const skipped = job.sources.flatMap((file) => (adapter.isSource(file) && files.problemWith(file)) || []);

  return watch.time("assemble", () => {
    const text = session.assembler.text(found.structures, job.base, files.has, job.workspace);
    const problems = rebase([...skipped, ...found.problems], job.base, files.has);
    const notes = {
      count: found.structures.length,
      problems,
      matches,
      packErrors,
      packsNeedingConfig: dropped,
      inputs: files.inputs(),
      listings: {},
    };
    return { text, notes, timings: watch.totals, evaluated };
  });
}
