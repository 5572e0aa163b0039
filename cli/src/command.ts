import { realpathSync, statSync } from "node:fs";
import path from "node:path";
import { Command, Flags, type Interfaces } from "@oclif/core";
import type { BehavioralSummary } from "@suss/behavioral-ir";
import { UserError, writeAtomically } from "@suss/documents";
import {
  openWorkspace,
  type Read,
  type ReadResult,
  readSummaryFile,
  readSummaryFolder,
  type SummarySet,
  unsupportedLibraries,
  type Workspace,
} from "@suss/workspace";
import { tuneEngine } from "@suss/workspace/engine";
import type { ReadFlags } from "./flags.js";
import { problemLines, timingLines } from "./output/diagnostics.js";
import { Progress } from "./output/progress.js";
import { printable } from "./output/text.js";

/** What every suss command shares: `--cwd`, output, and the way to the workspace. Set `process.exitCode` to fail. */
export abstract class SussCommand extends Command {
  static override baseFlags = {
    cwd: Flags.string({ helpGroup: "GLOBAL", helpValue: "<dir>", summary: "Run as if started in this folder." }),
  };

  /** Absolute. Every path that the user typed starts here: see `resolve`. */
  protected cwd = process.cwd();
  readonly #workspaces: Workspace[] = [];
  readonly #progress = new Progress();
  readonly #timed: ReadResult[] = [];
  readonly #stages: Record<string, number> = { start: performance.now() };
  #showsTiming = false;
  #isQuiet = false;

  protected override async parse<
    F extends Record<string, unknown>,
    B extends Record<string, unknown>,
    A extends Record<string, unknown>,
  >(options?: Interfaces.Input<F, B, A>, argv?: string[]): Promise<Interfaces.ParserOutput<F, B, A>> {
    const parsed = await super.parse(options, argv);
    const cwd = String(parsed.flags.cwd ?? ".");
    if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
      throw new UserError("is not a folder.", { file: cwd });
    this.cwd = realpathSync(cwd);
    this.#showsTiming = parsed.flags.timing === true;
    return parsed;
  }

  protected resolve(file: string): string {
    return path.resolve(this.cwd, file);
  }

  protected cacheDir(flags: ReadFlags): string | undefined {
    const given = flags["cache-dir"] ?? process.env.SUSS_CACHE_DIR;
    return given && this.resolve(given);
  }

  /** The workspace is closed when the command ends. */
  protected async openWorkspace(flags: ReadFlags & { watch?: boolean } = {}, root = this.cwd): Promise<Workspace> {
    const workspace = await openWorkspace({
      root,
      cache: !flags["no-cache"],
      cacheDir: this.cacheDir(flags),
      resident: flags.watch,
      jobs: flags.jobs,

      readTimeout: flags["read-timeout"],
      readMemory: flags["read-memory"],
      onProgress: (event) => {
        if (event.type === "started") tuneEngine();
        if (!this.#isQuiet) this.#progress.show(event);
      },
    });
    this.#workspaces.push(workspace);
    return workspace;
  }

  /** Runs reads, by default all of the project's, and says on stderr what they left out. */
  protected async read(workspace: Workspace, reads?: readonly Read[], run?: readonly Read[]): Promise<ReadResult[]> {
    const planned = reads ?? (await this.timed("plan", () => workspace.plan()));
    if (!reads) this.announcePlan(workspace);
    const results = await this.timed("read", () => workspace.read(planned, run));
    this.#timed.push(...results);
    this.note(problemLines(results.flatMap(({ problems }) => problems)));
    return results;
  }

  /** Ends the progress lines, for a command that goes on reading. */
  protected goQuiet(): void {
    this.#isQuiet = true;
  }

  protected announcePlan(workspace: Workspace): void {
    if (workspace.config.read) return;
    const { rejected } = workspace.plugins;
    const unread = [...new Set(unsupportedLibraries(workspace).map(({ dependency }) => dependency))];
    const them = unread.length > 1 ? "them" : "it";
    const gap = `No installed pack reads ${unread.join(", ")}, so routes and calls that use ${them} are left out.`;
    this.note([
      ...(unread.length > 0 && workspace.plan().length > 0 ? [gap] : []),
      ...rejected.map((plugin) => `The plugin ${plugin.package} is not used: ${plugin.reason}`),
      ...problemLines(workspace.problems),
    ]);
    if (workspace.configFile || workspace.plan().length === 0) return;
    this.note([`No suss.json in ${workspace.root}, so this reads what \`suss init\` would pick.`]);
  }

  /** The summaries of a file or a folder, or with no path those of the project, read now. */
  protected async summariesFrom(given: string | undefined, flags: ReadFlags = {}): Promise<SummarySet> {
    if (given === undefined) {
      const workspace = await this.openWorkspace(flags);
      const results = await this.read(workspace);
      return this.timed("load summaries", () => workspace.gather(results));
    }
    if (statSync(this.resolve(given), { throwIfNoEntry: false })?.isDirectory()) return this.summaryFolder(given);
    return { summaries: this.summaryFile(given), run: [], skipped: [] };
  }

  /** Stops with the reason when nothing could be read. */
  protected requireSummaries({ summaries, run: [obstacle] }: SummarySet): BehavioralSummary[] {
    if (summaries.length === 0 && obstacle) throw new UserError(`${obstacle.description}\n${obstacle.remedy}`);
    return summaries;
  }

  protected summaryFile(file: string): BehavioralSummary[] {
    return readSummaryFile(this.resolve(file), file);
  }

  protected summaryFolder(folder: string): SummarySet {
    const set = readSummaryFolder(this.resolve(folder), folder);
    this.note(set.skipped.map(({ file, reason }) => `Skipped ${path.join(folder, file)}: ${reason}`));
    return set;
  }

  /** Writes a command's product to the file, or else to stdout. Lines get their line ends. */
  protected emit(content: string | readonly string[], file?: string): void {
    const text = typeof content === "string" ? content : `${content.join("\n")}\n`;
    if (file === undefined) process.stdout.write(text);
    else writeAtomically(this.resolve(file), text, file);
  }

  protected emitJson(data: unknown, file?: string): void {
    this.emit(`${JSON.stringify(data, null, 2)}\n`, file);
  }

  /** Writes to stderr. */
  protected note(lines: readonly string[]): void {
    if (lines.length > 0) process.stderr.write(`${lines.map(printable).join("\n")}\n`);
  }

  /** Counts the time of an action towards a stage of `--timing`. */
  protected async timed<Result>(stage: string, action: () => Result | Promise<Result>): Promise<Result> {
    const began = performance.now();
    const result = await action();
    this.#stages[stage] = (this.#stages[stage] ?? 0) + performance.now() - began;
    return result;
  }

  protected override async finally(error: Error | undefined): Promise<void> {
    this.#progress.stop();
    if (this.#showsTiming && !error) this.note(timingLines(this.#stages, this.#timed));
    await Promise.all(this.#workspaces.map((workspace) => workspace.close()));
    await super.finally(error);
  }
}
