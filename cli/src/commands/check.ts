import { realpathSync, statSync } from "node:fs";
import { Args } from "@oclif/core";
import { UserError } from "@suss/documents";
import type { IntentSummary } from "@suss/intent-ir";
import {
  type Earlier,
  formatDuration,
  holdsSummaries,
  loadIntentDirectory,
  loadSuppressions,
  locateBase,
  type ReadResult,
  relativeTo,
  repositoryOf,
  type Suppressions,
  type Workspace,
  watchWorkspace,
  withListedTests,
  writeBaseline,
} from "@suss/workspace";
import { readChangedFiles } from "../changed-files.js";
import { type CheckFlags, checkFlags, validateUsage } from "../check/flags.js";
import { everyFinding, judgeSet, judgeSides, type Verdict } from "../check/judge.js";
import { render } from "../check/render.js";
import { SussCommand } from "../command.js";
import { messageOf } from "../failure.js";
import { problemLines } from "../output/diagnostics.js";
import { counted, isTerminal } from "../output/text.js";

export default class Check extends SussCommand {
  static override summary = "Put both sides of each boundary together, and report where they disagree.";
  static override description =
    "Exits 1 for a finding at the --fail-on severity, 3 when nothing was compared, and 4 when no pack matches the project.";
  static override examples = ["suss check", "suss check --base origin/main", "suss check --at src/orders.ts:42"];
  static override args = {
    provider: Args.string({
      description: "A summary file of providers. Or, alone, a project's folder.",
      ignoreStdin: true,
    }),
    consumer: Args.string({ description: "A summary file of consumers to compare them with.", ignoreStdin: true }),
  };
  static override flags = checkFlags;

  /** Where the project and its rules are. */
  #root = this.cwd;

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Check);
    const project = args.consumer === undefined && flags.dir === undefined ? this.#projectAt(args.provider) : undefined;
    validateUsage(flags, project ? [] : [args.provider ?? [], args.consumer ?? []].flat());
    this.#root = project ?? this.cwd;
    const suppressions = this.#suppressions(flags);
    if (args.provider && args.consumer) {
      const verdict = judgeSides(this.summaryFile(args.provider), this.summaryFile(args.consumer), {
        flags,
        suppressions,
      });
      return this.#deliver(verdict, flags, suppressions, this.cwd);
    }

    // Only with --base may --dir name a project.
    const isProject = flags.dir !== undefined && flags.base !== undefined && !holdsSummaries(this.resolve(flags.dir));
    const folder = isProject ? undefined : flags.dir;
    const workspace = await this.openWorkspace(flags, isProject ? this.resolve(flags.dir ?? ".") : this.#root);
    const base = flags.base === undefined ? undefined : locateBase(workspace.root, flags.base);
    const since = this.#since(flags);
    const intents = this.#intents(flags);
    const planned = intents && folder === undefined ? withListedTests(workspace.plan(), intents, workspace) : undefined;
    const results = folder === undefined ? await this.read(workspace, planned) : undefined;
    const set = await this.timed("load summaries", () =>
      results ? workspace.gather(results) : this.summaryFolder(folder ?? "."),
    );
    if (base && folder !== undefined) this.#requireOneRepository(folder);
    // What could not be read now would only look resolved.
    const reads = results?.filter(({ failure }) => failure === undefined).map(({ read }) => read);
    const earlier = base ? await this.timed("read the base", () => workspace.readBase(base, reads)) : since;
    const verdict = await this.timed("check", () =>
      judgeSet(set, earlier, workspace.config, { flags, suppressions, intents }),
    );
    await this.#deliver(verdict, flags, suppressions, workspace.root);
    if (flags.watch) await this.#watch(workspace, since, flags, verdict);
  }

  #projectAt(given: string | undefined): string | undefined {
    const folder = given && this.resolve(given);
    const isProject = folder && statSync(folder, { throwIfNoEntry: false })?.isDirectory() && !holdsSummaries(folder);
    return isProject ? realpathSync(folder) : undefined;
  }

  #suppressions(flags: CheckFlags): Suppressions {
    if (flags["no-suppressions"]) return { path: "", file: ".sussignore.yml", rules: [], lines: [] };
    return loadSuppressions({
      cwd: this.#root,
      from: flags.dir,
      file: flags.sussignore && this.resolve(flags.sussignore),
      mayBeNew: flags["write-baseline"],
    });
  }

  #intents({ intent }: CheckFlags): IntentSummary[] | undefined {
    return intent === undefined ? undefined : loadIntentDirectory(this.resolve(intent), relativeTo(this.cwd, intent));
  }

  #since({ since, "changed-files": list }: CheckFlags): Earlier | undefined {
    if (since === undefined) return undefined;
    const changedFiles = readChangedFiles(this.#root, list && relativeTo(this.#root, this.resolve(list)));
    return { set: this.summaryFolder(since), since: this.resolve(since), changedFiles };
  }

  #requireOneRepository(folder: string): void {
    const repository = repositoryOf(realpathSync(this.resolve(folder)));
    if (repository === undefined || repository === repositoryOf(this.cwd)) return;
    throw new UserError("is in a different repository from the one that --base would be read from.", { file: folder });
  }

  async #deliver(verdict: Verdict, flags: CheckFlags, suppressions: Suppressions, root: string): Promise<void> {
    if (flags["write-baseline"]) {
      const count = await writeBaseline(suppressions, everyFinding(verdict.report));
      this.emit([
        count > 0
          ? `Added ${counted(count, "rule")} to ${suppressions.file}.`
          : "There is no new error or warning to accept.",
      ]);
      this.note(verdict.report.run.map(({ description }) => `Warning: ${description}`));
      return;
    }
    this.emit(await this.timed("report", () => render(verdict, flags, root, this.config.version)), flags.output);
    process.exitCode = verdict.exitCode;
  }

  /** Runs until the process is interrupted. An edit to a file that no read depends on prints nothing. */
  #watch(workspace: Workspace, since: Earlier | undefined, flags: CheckFlags, first: Verdict): Promise<never> {
    let shown = JSON.stringify(first.json);
    const onChange = async (): Promise<void> => {
      const began = performance.now();
      const intents = this.#intents(flags);
      const results: ReadResult[] = await workspace.read(
        intents && withListedTests(workspace.plan(), intents, workspace),
      );
      const suppressions = this.#suppressions(flags);
      const verdict = judgeSet(workspace.gather(results), since, workspace.config, { flags, suppressions, intents });
      const current = JSON.stringify(verdict.json);
      if (current === shown && results.every(({ isCached, failure, omitted }) => isCached || failure || omitted))
        return;
      shown = current;
      if (!flags.output && isTerminal(process.stdout)) process.stdout.write("\x1b[2J\x1b[H");
      this.note(problemLines(results.flatMap(({ problems }) => problems)));
      await this.#deliver(verdict, flags, suppressions, workspace.root);
      this.note(["", `Checked again in ${formatDuration(performance.now() - began)}. Watching for changes.`]);
    };
    const onError = (error: unknown): void => {
      shown = "";
      this.note(`Error: ${messageOf(error)}`.split("\n"));
    };
    this.goQuiet();
    watchWorkspace(workspace, { onChange, onError });
    this.note(["", "Watching for changes. Press Ctrl-C to stop."]);
    return new Promise(() => {});
  }
}
