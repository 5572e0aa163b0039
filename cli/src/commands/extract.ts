import { Args } from "@oclif/core";
import { UserError } from "@suss/documents";
import {
  formatDuration,
  formatSummaries,
  type ReadResult,
  readIntents,
  readsOfShard,
  rootFor,
  selectReads,
  withListedTests,
  writeNoteFor,
  writeSummaryFolder,
} from "@suss/workspace";
import { SussCommand } from "../command.js";
import { failureOf } from "../extract/failure.js";
import { extractFlags } from "../extract/flags.js";
import { explainLines, healthLines } from "../output/diagnostics.js";
import { counted } from "../output/text.js";

export default class Extract extends SussCommand {
  static override summary = "Read source code and write its behavioural summaries.";
  static override examples = ["suss extract -o summaries.json", "suss extract --out-dir summaries"];
  static override strict = false;
  static override args = { files: Args.string({ description: "Read only these files.", ignoreStdin: true }) };
  static override flags = extractFlags;

  async run(): Promise<void> {
    const { flags, argv } = await this.parse(Extract);
    const selection = {
      packs: flags.framework,
      language: flags.lang,
      dir: flags.dir && this.resolve(flags.dir),
      project: flags.project && this.resolve(flags.project),
      files: [...(flags.files ?? []), ...argv.map(String)].map((file) => this.resolve(file)),
    };
    const root = rootFor(this.cwd, selection);
    if (root !== this.cwd) selection.packs = flags.framework?.map((pack) => this.#anchored(pack));
    // Rows are counted as they run, so a recalled unit would not be explained.
    const workspace = await this.openWorkspace({ ...flags, "no-cache": flags["no-cache"] || flags.explain }, root);
    const selected = await this.timed("plan", () => selectReads(workspace, selection));
    const run = flags.intent
      ? withListedTests(selected, readIntents(this.resolve(flags.intent), flags.intent), workspace)
      : selected;
    if (!flags.framework) this.announcePlan(workspace);
    if (run.length === 0 && !flags["allow-empty"]) {
      throw new UserError("No pack matches anything here. Run suss init to see what was looked for, or pass -f.");
    }

    const results = await this.read(workspace, flags.shard ? readsOfShard(run, flags.shard) : run, run);
    const count = results.reduce((sum, result) => sum + result.count, 0);
    const isEmpty = count === 0 && !flags.shard;
    if (flags.explain || isEmpty) this.note(results.flatMap(explainLines));
    this.note(healthLines(results, flags.explain || isEmpty));

    const hasResult = count > 0 || results.every(({ failure }) => failure === undefined);
    const target = flags["out-dir"] ?? flags.output;
    if (flags["out-dir"]) writeSummaryFolder(this.resolve(flags["out-dir"]), results, run, flags.shard);
    else if (hasResult) this.#writeMerged(results, flags.output, flags.gaps === "silent");
    if (target && hasResult) {
      this.note([`Wrote ${counted(count, "summary")} to ${target} in ${formatDuration(performance.now())}.`]);
    }

    const failure = failureOf(results, flags, workspace.config.read !== undefined);
    if (failure === undefined) return;
    this.note([`Error: ${failure}`]);
    process.exitCode = 1;
  }

  #writeMerged(results: readonly ReadResult[], output: string | undefined, dropsGaps: boolean): void {
    const summaries = results.flatMap((result) => result.summaries());
    this.emit(formatSummaries(dropsGaps ? summaries.map((summary) => ({ ...summary, gaps: [] })) : summaries), output);
    if (output?.endsWith(".json")) writeNoteFor(this.resolve(output), results);
  }

  /** The paths in a `-f` value start at the working directory, wherever the root is. */
  #anchored(pack: string): string {
    return pack.replace(/^\.[^=]*|(?<=^[^=]*=)[^{].*/g, (file) => this.resolve(file));
  }
}
