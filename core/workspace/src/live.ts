import { isDeepStrictEqual } from "node:util";
import pLimit from "p-limit";
import { type CheckReport, checkSummaries } from "./check/report.js";
import { type ReadResult, versionOf } from "./reads/result.js";
import type { SummarySet } from "./summaries/folder.js";
import { openWorkspace, type Workspace, type WorkspaceOptions } from "./workspace.js";

const PRACTICE_ROUNDS = 3;

/** A project as it was at one moment. */
export interface Snapshot {
  workspace: Workspace;
  results: ReadResult[];
  set: SummarySet;
  /** Before any rule of .sussignore is applied. */
  report: CheckReport;
}

/** A project that a long-running process keeps open. A config that does not load fails one call, not the process. */
export class LiveProject {
  readonly #inTurn = pLimit(1);
  #workspace: Workspace | undefined;
  #latest: { snapshot: Snapshot; inputs: unknown } | undefined;

  constructor(private readonly options: WorkspaceOptions) {}

  get isReading(): boolean {
    return this.#inTurn.activeCount + this.#inTurn.pendingCount > 0;
  }

  /**
   * The project as it is on disk now. It trusts no watcher, and gives the same object while nothing differs. Naming the
   * files that were `edited` only makes it quicker.
   */
  current(edited: readonly string[] = []): Promise<Snapshot> {
    return this.#inTurn(async () => {
      await this.#workspace?.update(edited, { isPartial: true });
      this.#workspace ??= await openWorkspace({ resident: true, ...this.options });
      const workspace = this.#workspace;
      const results = await workspace.read();
      const { hosts, services } = workspace.config;
      const inputs = [
        hosts,
        services,
        results.map((result) => [result.read, versionOf(result), result.failure, result.problems]),
      ];
      if (this.#latest && isDeepStrictEqual(this.#latest.inputs, inputs)) return this.#latest.snapshot;
      const set = workspace.gather(results);
      const snapshot = { workspace, results, set, report: checkSummaries(set, { hosts, services }) };
      // A check that reuses the last one runs other code, which the first edit would wait to have compiled.
      for (let round = this.#latest ? 0 : PRACTICE_ROUNDS; round > 0; round--)
        checkSummaries(workspace.gather(results), { hosts, services });
      this.#latest = { snapshot, inputs };
      return snapshot;
    });
  }

  async close(): Promise<void> {
    this.#inTurn.clearQueue();
    await this.#workspace?.close();
  }
}
