import path from "node:path";
import { describeCause, writeAtomically } from "@suss/documents";
import {
  commandOf,
  LiveProject,
  type Snapshot,
  stateFolder,
  watchWorkspace,
  writeSummaryFolder,
} from "@suss/workspace";

const QUIET_MS = 400;

export interface Status {
  /** Whether the project has a config file. */
  configured: boolean;
  summaryDir: string | null;
  ran: string[];
  failed: { command: string; reason: string }[];
  building: boolean;
}

/** The project that the server answers about. Watching only makes answers quick: each one looks at the disk itself. */
export class Project {
  readonly live: LiveProject;
  #latest: Snapshot | undefined;
  #failure: string | undefined;
  #summaryDir: string | null = null;
  #stopWatching: (() => void) | undefined;
  #isClosed = false;

  constructor(
    readonly root: string,
    private readonly cacheDir: string | undefined,
  ) {
    this.live = new LiveProject({ root, cacheDir });
  }

  async current(): Promise<Snapshot> {
    try {
      const snapshot = await this.live.current();
      if (snapshot !== this.#latest && !this.#isClosed) this.#keep(snapshot);
      this.#failure = undefined;
      return snapshot;
    } catch (error) {
      this.#failure = describeCause(error);
      throw error;
    }
  }

  /** A failure shows in the status, and in the answer to the next call. */
  readInBackground(): void {
    this.current().catch(() => {});
  }

  status(): Status {
    const results = this.#latest?.results.filter(({ omitted }) => !omitted) ?? [];
    return {
      configured: this.#latest?.workspace.configFile !== undefined,
      summaryDir: this.#summaryDir,
      ran: results.filter(({ failure }) => failure === undefined).map(({ read }) => commandOf(read)),
      failed: [
        ...(this.#failure ? [{ command: "suss check", reason: this.#failure }] : []),
        ...results.flatMap(({ read, failure }) => (failure ? { command: commandOf(read), reason: failure } : [])),
      ],
      building: this.live.isReading,
    };
  }

  close(): Promise<void> {
    this.#isClosed = true;
    this.#stopWatching?.();
    return this.live.close();
  }

  #keep(snapshot: Snapshot): void {
    const { workspace, results } = snapshot;
    this.#latest = snapshot;
    const reread = (): void => this.readInBackground();
    const folder = path.join(stateFolder(this.root, "live", this.cacheDir), "summaries");
    try {
      this.#stopWatching ??= watchWorkspace(workspace, { quietMs: QUIET_MS, onChange: reread, onError: () => {} });
      writeAtomically(path.join(folder, ".gitignore"), "*\n");
      writeSummaryFolder(
        folder,
        results,
        results.map(({ read }) => read),
      );
      this.#summaryDir = folder;
    } catch (error) {
      // Neither is needed for an answer, so a read-only project or a lack of watches must not fail one.
      this.#summaryDir = null;
      process.stderr.write(`suss: ${describeCause(error)}\n`);
    }
  }
}
