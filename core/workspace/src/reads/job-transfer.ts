// Hands a job to a thread. A large project's lists of files take longer to copy than an edit takes to evaluate, so a
// thread that has run the read before is sent only the hashes that differ.

import type { ExtractJob, Task } from "./job.js";

type Lists = Pick<ExtractJob, "all" | "sources" | "hashes">;

/** With `rehashed`, its job's lists are empty. A file that has no hash any more maps to null. */
export type SentTask = Task & { rehashed?: [file: string, hash: string | null][] };

/** `earlier` is the last task of this read that the thread was sent. */
export function sendTask(task: Task, earlier: Task | undefined): SentTask {
  const { job } = task;
  if (job.kind !== "extract" || earlier?.job.kind !== "extract" || earlier.layout !== task.layout) return task;
  const known = earlier.job.hashes;
  const rehashed = job.all.filter((file) => job.hashes[file] !== known[file]);
  return {
    ...task,
    job: { ...job, all: [], sources: [], hashes: {} },
    rehashed: rehashed.map((file) => [file, job.hashes[file] ?? null]),
  };
}

const received = new Map<string, Lists>();

export function receiveTask({ rehashed, ...task }: SentTask): Task {
  const { job, identity } = task;
  if (job.kind !== "extract") return task;
  const { all, sources, hashes } = (rehashed && received.get(identity)) || job;
  for (const [file, hash] of rehashed ?? []) {
    if (hash === null) delete hashes[file];
    else hashes[file] = hash;
  }
  received.set(identity, { all, sources, hashes });
  return { ...task, job: { ...job, all, sources, hashes } };
}
