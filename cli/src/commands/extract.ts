import { Args, Flags } from "@oclif/core";
import { UserError } from "@suss/documents";
import {
  formatDuration,
  formatSummaries,
  LANGUAGES,
  type ReadResult,
  readIntents,
  readsOfShard,
  rootFor,
  type Shard,
  selectReads,
  withListedTests,
  writeNoteFor,
  writeSummaryFolder,
} from "@suss/workspace";
import { SussCommand } from "../command.js";
import { outputFlag, readFlags } from "../flags.js";
import { explainLines, healthLines } from "../output/diagnostics.js";
import { counted } from "../output/text.js";

const shard = Flags.custom<Shard>({
  async parse(input) {
    const [index = 0, count = 0] = /^\d+\/\d+$/.test(input) ? input.split("/").map(Number) : [];
    if (index >= 1 && index <= count && count <= 10_000) return { index, count };
    throw new UserError(`expected I/N with I from 1 to N, such as 2/4, but got ${input}`);
  },
});

export default class Extract extends SussCommand {
  static override summary = "Read source code and write its behavioural summaries.";
  static override examples = ["suss extract -o summaries.json", "suss extract --out-dir summaries"];
  static override strict = false;
  static override args = { files: Args.string({ description: "Read only these files.", ignoreStdin: true }) };
  static override flags = {
    framework: Flags.string({
      char: "f",
      multiple: true,
      multipleNonGreedy: true,
      helpValue: "<pack>",
      summary: "Read with this pack. NAME=FILE gives it a config file.",
    }),
    lang: Flags.string({ options: LANGUAGES, summary: "Read only this language." }),
    dir: Flags.string({ helpValue: "<dir>", summary: "Read only the files below this folder." }),
    project: Flags.string({ char: "p", helpValue: "<file>", summary: "Read only what this tsconfig includes." }),
    files: Flags.string({ multiple: true, helpValue: "<file>", summary: "Read only these files." }),
    output: outputFlag,
    "out-dir": Flags.string({
      helpValue: "<dir>",
      exclusive: ["output", "framework", "lang", "project", "files", "gaps"],
      summary: "Write one file for each read of the project into this folder.",
    }),
    shard: shard({ helpValue: "<I/N>", dependsOn: ["out-dir"], summary: "Run only this share of the reads." }),
    gaps: Flags.option({ options: ["permissive", "strict", "silent"] as const })({
      summary: "Record gaps (the default), record them and fail, or leave them out.",
    }),
    intent: Flags.string({ helpValue: "<dir>", summary: "Also read the tests that the PRDs in this folder list." }),
    explain: Flags.boolean({ summary: "Show what each pack matched." }),
    "allow-empty": Flags.boolean({ summary: "Succeed even when there are no summaries." }),
    "fail-on-pack-error": Flags.boolean({ summary: "Fail when a pack throws or lacks an option." }),
    ...readFlags,
  };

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

    const failed = results.filter(({ failure }) => failure !== undefined);
    const target = flags["out-dir"] ?? flags.output;
    if (flags["out-dir"]) writeSummaryFolder(this.resolve(flags["out-dir"]), results, run, flags.shard);
    else if (count > 0 || failed.length === 0) this.#writeMerged(results, flags.output, flags.gaps === "silent");
    if (target && (count > 0 || failed.length === 0)) {
      this.note([`Wrote ${counted(count, "summary")} to ${target} in ${formatDuration(performance.now())}.`]);
    }

    // A file that only looked like a contract is no reason to fail. Its note still reaches `check`.
    const blocking = failed.filter(({ read }) => read.kind === "extract" || workspace.config.read || count === 0);
    const hasGaps = flags.gaps === "strict" && results.some((r) => r.summaries().some(({ gaps }) => gaps.length > 0));
    const hasThrown =
      flags["fail-on-pack-error"] &&
      results.some((result) => result.packErrors.length + result.packsNeedingConfig.length > 0);
    if (blocking.length > 0) this.#fail(`${counted(blocking.length, "read")} failed.`);
    else if (isEmpty && !flags["allow-empty"])
      this.#fail("No summaries were found. Pass --allow-empty to accept that.");
    else if (hasGaps) this.#fail("Some summaries have gaps, and --gaps is strict. suss inspect shows them.");
    else if (hasThrown) this.#fail("A pack threw or was left out, and --fail-on-pack-error is set.");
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

  #fail(message: string): void {
    this.note([`Error: ${message}`]);
    process.exitCode = 1;
  }
}
