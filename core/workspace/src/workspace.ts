import { realpathSync, statSync } from "node:fs";
import path from "node:path";
import type { BehavioralSummary } from "@suss/behavioral-ir";
import { type RunFinding, runFinding, type SuppressionRule } from "@suss/checker";
import { UserError } from "@suss/documents";
import pLimit from "p-limit";
import { Fingerprints } from "./cache/fingerprints.js";
import { stateFolder } from "./cache/location.js";
import { Store } from "./cache/store.js";
import { type CheckReport, checkSummaries, type ReportOptions } from "./check/report.js";
import { acceptFindings } from "./check/rules.js";
import { loadConfig } from "./config/load.js";
import type { Config, Read } from "./config/schema.js";
import type { Problem } from "./files/list.js";
import { Scratch } from "./files/scratch.js";
import type { Base } from "./git/git.js";
import { type BaseReading, readBase } from "./git/read-base.js";
import { hashOf } from "./hash.js";
import { withListedTests } from "./intent/listed-tests.js";
import { unsupportedLibraries } from "./plan/init.js";
import type { PickedRead } from "./plan/plan.js";
import type { Project } from "./plan/projects.js";
import type { Plugins } from "./plugins/discover.js";
import { ProjectState } from "./project-state.js";
import { omitNeedless } from "./reads/omit.js";
import { limitsFrom, type ReadLimits } from "./reads/pool.js";
import type { ReadResult } from "./reads/result.js";
import { type ReadEvent, Runner } from "./reads/runner.js";
import type { SummarySet } from "./summaries/folder.js";
import { loadSuppressions } from "./suppressions/load.js";

export interface WorkspaceOptions extends Partial<ReadLimits> {
  /** The project's folder. The default is the working directory. */
  root?: string;
  /** Set it to false to neither read nor write the cache on disk. */
  cache?: boolean;
  /** The default is `SUSS_CACHE_DIR`, else `.suss` in the root. */
  cacheDir?: string;
  /** It will be asked again after edits. Its first read then loads what those need, also when the cache could answer. */
  resident?: boolean;
  onProgress?(event: ReadEvent): void;
}

/** Opens a project. It prints nothing, never ends the process, and reads no source until it is asked to. */
export async function openWorkspace(options: WorkspaceOptions = {}): Promise<Workspace> {
  const given = options.root ?? ".";
  if (!statSync(given, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError("is not a folder.", { file: given });
  const root = realpathSync(given);
  const store = options.cache === false ? undefined : new Store(stateFolder(root, "cache", options.cacheDir));
  const fingerprints = new Fingerprints(store, `files/${hashOf(root).slice(0, 12)}`);
  const runner = new Runner(fingerprints, store, limitsFrom(options), options);
  return new Workspace(new ProjectState(root, await loadConfig(root), fingerprints), runner);
}

export class Workspace {
  readonly root: string;
  readonly #runner: Runner;
  /** Reads and updates take turns, so that a read never sees the project half updated. */
  readonly #inTurn = pLimit(1);
  readonly #scratch = new Scratch();
  #state: ProjectState;

  constructor(state: ProjectState, runner: Runner) {
    this.root = state.root;
    this.#state = state;
    this.#runner = runner;
  }

  get config(): Config {
    return this.#state.config;
  }

  /** The name of the config file, if the project has one. */
  get configFile(): string | undefined {
    return this.#state.loaded.file;
  }

  get plugins(): Plugins {
    return this.#state.plugins;
  }

  /** The files below the root that are not ignored. */
  get files(): readonly string[] {
    return this.#state.survey.listed;
  }

  /** The absolute paths of the folders that a read may look into. */
  get folders(): string[] {
    const { top, folders } = this.#state.tree;
    return folders.map((folder) => path.join(top, folder));
  }

  get projects(): readonly Project[] {
    return this.#state.survey.projects;
  }

  /** Manifests and folders that could not be read. */
  get problems(): readonly Problem[] {
    return this.#state.survey.problems;
  }

  /** The reads that the project's files call for, whatever the config says. */
  pick(): PickedRead[] {
    return this.#state.picked();
  }

  /** The reads that the config lists, else the ones that `pick` gives. */
  plan(): Read[] {
    return this.config.read ?? this.pick().map(({ read }) => read);
  }

  /** Runs reads, by default the planned ones. When they are a share of a larger run, `run` is all of it. */
  read(reads?: readonly Read[], run?: readonly Read[]): Promise<ReadResult[]> {
    return this.#inTurn(async () => {
      const wanted = reads ?? this.plan();
      const results = await this.#runner.run(wanted, run ?? wanted, this.#state);
      return omitNeedless(results, (read) => this.#state.isPicked(read));
    });
  }

  /** Runs the same reads over the commit that `locateBase` found, sharing the cache with the working tree. */
  readBase(base: Base, reads: readonly Read[] = this.plan()): Promise<BaseReading> {
    const read = (scratch: string): Promise<BaseReading> =>
      readBase({ state: this.#state, runner: this.#runner }, base, reads, scratch);
    return this.#inTurn(() => this.#scratch.use("suss-base-", read));
  }

  /** Every summary of the project. A read that failed gives none: `read` and `check` say which. */
  async extract(): Promise<BehavioralSummary[]> {
    return (await this.read()).flatMap((result) => result.summaries());
  }

  /** What a check of these results would compare, with a run finding when there was nothing to read. */
  gather(results: readonly ReadResult[]): SummarySet {
    const set = this.#runner.gather(results);
    return results.every(({ omitted }) => omitted) ? { ...set, run: [this.#nothingToRead()] } : set;
  }

  /** Reads and checks the project, and gives the object that `suss check --json` writes. `rules` replaces .sussignore. */
  async check(options: ReportOptions & { rules?: SuppressionRule[] } = {}): Promise<CheckReport> {
    const rules = options.rules ?? loadSuppressions({ cwd: this.root }).rules;
    const set = this.gather(await this.read(options.intents && withListedTests(this.plan(), options.intents, this)));
    const { hosts, services } = this.config;
    return acceptFindings(checkSummaries(set, { hosts, services, ...options }), rules).report;
  }

  /**
   * Takes the files that were edited, added or removed. With none, it looks at the whole project again. It does so too
   * when the list may be partial, and meanwhile starts to read the files that are in it.
   */
  update(paths: readonly string[] = [], { isPartial = false }: { isPartial?: boolean } = {}): Promise<void> {
    return this.#inTurn(async () => {
      const changed = paths.map((file) => path.resolve(this.root, file));
      if (isPartial) await this.#runner.startOn(changed);
      this.#state = this.#state.after(isPartial ? [] : changed);
      this.#state = this.#state.with(await loadConfig(this.root));
    });
  }

  /** Stops the threads that reads run in. */
  async close(): Promise<void> {
    await Promise.all([this.#runner.close(), this.#scratch.close()]);
  }

  #nothingToRead(): RunFinding {
    const languages = [...new Set(this.projects.map(({ ecosystem }) => ecosystem.language))];
    if (languages.length === 0) return runFinding("notCovered");
    const libraries = [...new Set(unsupportedLibraries(this).map(({ dependency }) => dependency))];
    const cause = libraries.length > 0 ? `. It uses ${libraries.join(", ")}, which no installed pack reads` : "";
    return runFinding("noPackMatched", `No pack matches the project's ${languages.join(" and ")} source${cause}`);
  }
}
