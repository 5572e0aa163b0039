import { readProject } from "@suss/evaluator";
import { assembleSummaries } from "@suss/extractor";
import type { CreateAdapter } from "@suss/syntax";
import { loadPack } from "../plugins/load.js";
import { Stopwatch } from "../stopwatch.js";
import { formatSummaries } from "../summaries/file.js";
import type { ExtractJob, Outcome } from "./job.js";
import { configurePacks } from "./pack-options.js";
import { rebase } from "./rebase.js";
import { RecordedFiles } from "./recorded-files.js";

export async function runExtract(job: ExtractJob): Promise<Outcome> {
  const watch = new Stopwatch();
  const files = new RecordedFiles(job.top, job.all);

  const loaded = watch.start("load");
  const { packs, options, dropped } = configurePacks(
    await Promise.all(job.packs.map((use) => loadPack(use, job.language))),
    job.packs.map((use) => use.options),
  );
  const { createAdapter }: { createAdapter: CreateAdapter } = await import(`@suss/adapter-${job.language}`);
  const adapter = await createAdapter(files);
  loaded();

  const lower = adapter.lower.bind(adapter);
  adapter.lower = (file, text) => watch.time("parse", () => lower(file, text));
  const sources = job.sources.filter((file) => !adapter.isSource(file) || files.readText(file) !== undefined);
  const { matches, packErrors, ...found } = watch.time("evaluate", () =>
    readProject({ files, adapter, packs, options, sources, modules: job.modules }),
  );

  return watch.time("assemble", () => {
    const summaries = assembleSummaries(rebase(found.structures, job.base, files.has), job.workspace);
    const problems = rebase([...files.skipped(), ...found.problems], job.base, files.has);
    const notes = {
      count: summaries.length,
      problems,
      matches,
      packErrors,
      packsNeedingConfig: dropped,
      inputs: files.inputs(),
      listings: {},
    };
    return { text: formatSummaries(summaries), notes, timings: watch.totals };
  });
}
