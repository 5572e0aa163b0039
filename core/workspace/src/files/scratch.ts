import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { Worker } from "node:worker_threads";

const REMOVAL = { recursive: true, force: true, maxRetries: 3 };
const REMOVE =
  'const { folder, options } = require("node:worker_threads").workerData; require("node:fs").rmSync(folder, options);';

/** Temporary folders. Deleting a copy of a large repository takes seconds, so a thread does it while the run goes on. */
export class Scratch {
  readonly #removals = new Set<Promise<unknown>>();

  async use<Result>(prefix: string, body: (folder: string) => Promise<Result>): Promise<Result> {
    const folder = mkdtempSync(path.join(os.tmpdir(), prefix));
    const removeNow = (): void => rmSync(folder, REMOVAL);
    process.once("exit", removeNow);
    try {
      return await body(folder);
    } finally {
      const thread = new Worker(REMOVE, { eval: true, execArgv: [], workerData: { folder, options: REMOVAL } });
      const forget = (): boolean => {
        process.off("exit", removeNow);
        return this.#removals.delete(removal);
      };
      const removal: Promise<boolean> = once(thread, "exit").then(forget, forget);
      this.#removals.add(removal);
    }
  }

  /** Waits until those that were used are gone. */
  async close(): Promise<void> {
    await Promise.all(this.#removals);
  }
}
