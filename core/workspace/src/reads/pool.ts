import { once } from "node:events";
import os from "node:os";
import v8 from "node:v8";
import { Worker } from "node:worker_threads";
import { formatDuration } from "../duration.js";
import { describeFailure } from "./failure.js";
import type { Reply, Task } from "./job.js";
import { type SentTask, sendTask } from "./job-transfer.js";
import { LineReceiver, type SentLines } from "./line-transfer.js";

export interface ReadLimits {
  /** How many reads run at once. */
  jobs: number;
  /** Minutes that one read may take. 0 is no limit. */
  readTimeout: number;
  /** Megabytes that one read's heap may grow to. */
  readMemory: number;
}

/** What a thread was last sent for each read, and what takes its answers. */
type History = Map<string, { task: Task; receiver: LineReceiver }>;

const MB = 2 ** 20;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export function limitsFrom(given: Partial<ReadLimits>): ReadLimits {
  const readMemory = given.readMemory ?? Math.min(8192, Math.floor(v8.getHeapStatistics().heap_size_limit / MB));
  const fitting = Math.floor(Math.min(os.totalmem(), process.constrainedMemory() || Infinity) / MB / readMemory);
  const jobs = given.jobs ?? Math.max(1, Math.min(4, os.availableParallelism(), fitting));
  return { jobs, readMemory, readTimeout: given.readTimeout ?? 20 };
}

/**
 * Runs each read in a thread, which can be stopped and has its own heap. A thread is kept for the next read,
 * since loading a parser costs more than reading a small project.
 */
export class Pool {
  /** Each idle thread, with the reads that it has run. */
  readonly #idle = new Map<Worker, History>();
  readonly #workers = new Set<Worker>();
  readonly #identities = new Set<string>();

  constructor(private readonly limits: ReadLimits) {}

  /** Has the first thread load its code while this one is still planning. */
  prepare(): void {
    if (this.#workers.size > 0) return;
    const worker = this.#spawn();
    worker.postMessage("prepare");
    worker.unref();
    this.#idle.set(worker, new Map());
  }

  hasRun(identity: string): boolean {
    return this.#identities.has(identity);
  }

  async run(task: Task): Promise<Reply> {
    const { identity } = task;
    this.#identities.add(identity);
    const idle = [...this.#idle];

    const [worker, history]: [Worker, History] = idle.find(([, ran]) => ran.has(identity)) ??
      idle[0] ?? [this.#spawn(), new Map()];
    const earlier = history.get(identity);
    const receiver = earlier?.receiver ?? new LineReceiver();
    this.#idle.delete(worker);
    const reply = await this.#ask(worker, sendTask(task, earlier?.task)).catch(async (error) => {
      await worker.terminate();
      return { failure: this.#explain(error) };
    });
    if (this.#workers.has(worker)) {
      worker.unref();
      this.#idle.set(worker, history.set(identity, { task, receiver }));
    }
    return "failure" in reply ? reply : { ...reply, lines: receiver.receive(reply.lines) };
  }

  /** A thread that has answered may still be saving its result. */
  async close(): Promise<void> {
    await Promise.all(
      [...this.#workers].map(async (worker) => {
        if (this.#idle.get(worker)?.size) await this.#ask(worker, "flush").catch(() => {});
        await worker.terminate();
      }),
    );
  }

  #spawn(): Worker {
    const worker = new Worker(new URL("./worker.js", import.meta.url), {
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: this.limits.readMemory, maxYoungGenerationSizeMb: 96, stackSizeMb: 64 },
    });
    const forget = (): void => {
      this.#workers.delete(worker);
      this.#idle.delete(worker);
    };
    this.#workers.add(worker.on("exit", forget).on("error", forget));
    return worker;
  }

  async #ask(worker: Worker, task: SentTask | "flush"): Promise<Reply<SentLines>> {
    const limit = this.limits.readTimeout * 60_000;
    const stop = new AbortController();
    const late = `was stopped after ${formatDuration(limit)}, the time limit for one read. Pass --read-timeout with more minutes, or 0 for no limit.`;
    const timer = limit > 0 ? setTimeout(() => stop.abort(late), Math.min(limit, LONGEST_TIMER_MS)) : undefined;
    const onExit = (): void => stop.abort("ended before it gave a result.");
    try {
      worker.ref();
      worker.once("exit", onExit).postMessage(task);
      return (await once(worker, "message", { signal: stop.signal }))[0];
    } catch (error) {
      throw Object(error).code === "ABORT_ERR" ? stop.signal.reason : error;
    } finally {
      clearTimeout(timer);
      worker.off("exit", onExit);
    }
  }

  #explain(error: unknown): string {
    if (Object(error).code !== "ERR_WORKER_OUT_OF_MEMORY") return describeFailure(error);
    return `ran out of memory at ${this.limits.readMemory} MB, the limit for one read. Pass --read-memory with more.`;
  }
}
