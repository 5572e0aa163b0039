import path from "node:path";
import { setImmediate } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import { noteSource } from "../cache/check-cache.js";
import { CodeDigests } from "../cache/code-digest.js";
import { CommitCache } from "../cache/commit-cache.js";
import type { Fingerprints } from "../cache/fingerprints.js";
import { type CachedRead, lazilyParsed, ReadCache } from "../cache/read-cache.js";
import { Rehearsal } from "../cache/rehearsal.js";
import type { Header } from "../cache/saved-read.js";
import type { Store } from "../cache/store.js";
import type { Read } from "../config/schema.js";
import { isWithin, relativeTo } from "../files/paths.js";
import { hashOf } from "../hash.js";
import { isSourceFile } from "../plan/ecosystems.js";
import { type SummarySet, summarySetOf } from "../summaries/folder.js";
import { describeFailure } from "./failure.js";
import type { ExtractJob, ReadNotes, Task } from "./job.js";
import { Pool, type ReadLimits } from "./pool.js";
import { type Prepared, prepare, type Scope } from "./prepare.js";
import { type Answer, type ReadResult, resultOf } from "./result.js";
import { listingHash } from "./run-contract.js";

export type ReadEvent =
  | { type: "planned"; reads: readonly Read[]; limits: ReadLimits }
  | { type: "started"; read: Read }
  | { type: "ended"; result: ReadResult };

const OWN_PACKAGE = path.resolve(import.meta.dirname, "../..");

/** Answers each read from the cache, or else runs it within the limits. A read that fails never stops another. */
export class Runner {
  readonly commits: CommitCache;
  readonly #cache: ReadCache;
  readonly #identities = new WeakMap<Read, string>();
  readonly #code: CodeDigests | undefined;
  readonly #pool: Pool;
  readonly #limit: LimitFunction;
  /** The last task of each read of source that can be cached, and the files that its result rests on. */
  readonly #last = new Map<string, { task: Task & { job: ExtractJob }; inputs: ReadNotes["inputs"] }>();
  readonly #headStarts = new Map<string, Promise<unknown>>();
  #isPruned = false;
  #hasRun = false;

  constructor(
    fingerprints: Fingerprints,
    private readonly store: Store | undefined,
    private readonly limits: ReadLimits,
    private readonly options: { resident?: boolean; onProgress?(event: ReadEvent): void },
  ) {
    this.#cache = new ReadCache(store);
    this.commits = new CommitCache(store, this.#cache);
    this.#code = store && new CodeDigests(fingerprints);
    this.#pool = new Pool(limits);
    this.#limit = pLimit(limits.jobs);
    fingerprints.onNews = () => this.#pool.prepare();
  }

  /** Runs `reads`, which are some or all of `run`. */
  async run(reads: readonly Read[], run: readonly Read[], scope: Scope): Promise<ReadResult[]> {
    this.options.onProgress?.({ type: "planned", reads, limits: this.limits });
    const isWorthRehearsing = !this.#hasRun && !this.options.resident && this.store?.list("checks").length;
    const rehearsal = isWorthRehearsing ? new Rehearsal() : undefined;
    this.#hasRun = true;
    const results = await this.#limit.map(reads, async (read) => {
      const began = performance.now();
      const parts = await this.#answer(read, run, scope, rehearsal).catch((error) => ({
        failure: describeFailure(error),
      }));
      const result = resultOf(read, { ...parts, ...missingFrom(read, scope), milliseconds: performance.now() - began });
      this.options.onProgress?.({ type: "ended", result });
      return result;
    });
    scope.fingerprints.save();
    if (!this.#isPruned && results.some(({ isCached }) => !isCached)) this.#cache.prune();
    this.#isPruned ||= results.some(({ isCached }) => !isCached);
    return results;
  }

  /**
   * Runs the reads that rest on these files again, as if nothing else had changed. Each result goes to the cache, where
   * the next run finds it if that turns out to be true.
   */
  async startOn(edited: readonly string[]): Promise<void> {
    await Promise.all(this.#headStarts.values());
    for (const [identity, { task, inputs }] of this.#last) {
      const own = edited.map((file) => relativeTo(task.job.top, file)).filter((file) => Object.hasOwn(inputs, file));
      if (own.length === 0) continue;
      const hashes = { ...task.job.hashes };
      for (const file of own) delete hashes[file];
      const again = { ...task, job: { ...task.job, hashes, warmsUp: false } };
      this.#headStarts.set(
        identity,
        this.#limit(() => this.#ask(again, true)),
      );
    }
    // The threads are told before this one goes on with work of its own.
    await setImmediate();
  }

  /** The summaries of some results, marked so that checking them again is answered from the cache. */
  gather(results: readonly ReadResult[]): SummarySet {
    const set = summarySetOf(results);
    noteSource(set.summaries, results, this.store, this.#code?.of(OWN_PACKAGE), this.options.resident);
    return set;
  }

  /** Covers the settings and the code of these reads. Undefined unless each has been run, and can be cached. */
  identityOf(reads: readonly Read[]): string | undefined {
    const identities = reads.map((read) => this.#identities.get(read));
    return identities.includes(undefined) ? undefined : identities.join();
  }

  close(): Promise<void> {
    return this.#pool.close();
  }

  async #answer(read: Read, run: readonly Read[], scope: Scope, rehearsal?: Rehearsal): Promise<Answer> {
    const prepared = prepare(read, run, scope);
    const { job, layout, isCacheable } = prepared;
    const sources = job.kind === "extract" ? job.sources.filter(isSourceFile).length : 1;
    const identity = this.#identify(prepared);
    if (isCacheable) this.#identities.set(read, identity);
    const isUnchanged = unchangedTest(prepared.origin, scope.fingerprints);
    const warmsUp = job.kind === "extract" && this.options.resident === true && !this.#pool.hasRun(identity);
    const isCurrent = (header: Header): boolean => header.layout === layout && isUnchanged(header.notes);
    const hit = isCacheable && !warmsUp ? await this.#find(identity, isCurrent) : undefined;
    const last = hit || !rehearsal ? undefined : this.#cache.lastVersion(identity);
    rehearsal?.add(() => hit ?? (last ? this.#cache.get(last) : undefined));
    if (last) rehearsal?.schedule();
    if (hit) return { ...hit.notes, content: hit, sources, isCached: true };

    this.options.onProgress?.({ type: "started", read });
    if (job.kind === "extract") Object.assign(job, { warmsUp, hashes: knownHashes(job, scope.fingerprints) });
    const cacheFolder = isCacheable ? this.store?.folder : undefined;
    const answer = await this.#ask({ job, identity, layout, cacheFolder }, isCacheable);
    return "failure" in answer ? answer : { ...answer, sources };
  }

  /** The first look goes over the read's files while its head start is still running. */
  async #find(identity: string, isCurrent: (header: Header) => boolean): Promise<CachedRead | undefined> {
    const found = this.#cache.find(identity, isCurrent);
    const headStart = this.#headStarts.get(identity);
    if (!headStart) return found;
    await headStart;
    this.#headStarts.delete(identity);
    return this.#cache.find(identity, isCurrent);
  }

  async #ask(task: Task, isCacheable: boolean): Promise<Answer> {
    const reply = await this.#pool.run(task);
    if ("failure" in reply) return reply;
    const { job, identity, layout } = task;
    const { lines, notes, ...work } = reply;
    if (isCacheable && job.kind === "extract")
      this.#last.set(identity, { task: { ...task, job }, inputs: notes.inputs });
    const content = isCacheable
      ? this.#cache.add(identity, { layout, notes }, lines)
      : { lines, summaries: lazilyParsed(lines) };
    return { ...notes, content, ...work };
  }

  #identify({ settings, plugins }: Prepared): string {
    const used = plugins.map(({ name, options, folder }) => [name, options, folder && this.#code?.of(folder)]);
    return hashOf(JSON.stringify([this.#code?.of(OWN_PACKAGE), settings, used])).slice(0, 20);
  }
}

function missingFrom(read: Read, scope: Scope): Pick<ReadResult, "submodulesNotCheckedOut"> {
  if (read.kind !== "extract") return {};
  const missing = scope.survey.submodulesNotCheckedOut.filter((folder) => isWithin(read.dir ?? ".", folder));
  return missing.length > 0 ? { submodulesNotCheckedOut: missing } : {};
}

function knownHashes({ top, all }: ExtractJob, fingerprints: Fingerprints): Record<string, string> {
  const hashes: Record<string, string> = {};
  for (const file of all) {
    const hash = fingerprints.knownHash(`${top}${path.sep}${file}`);
    if (hash) hashes[file] = hash;
  }
  return hashes;
}

function unchangedTest(origin: string, fingerprints: Fingerprints): (notes: ReadNotes) => boolean {
  // The file that ruled out one saved result most often rules out the others too.
  let edited: string | undefined;
  const placeOf = (file: string): string =>
    path.sep === "/" && !file.includes("..") ? `${origin}/${file}` : path.join(origin, file);
  return ({ inputs, listings }) => {
    const differs = (file: string): boolean =>
      Object.hasOwn(inputs, file) && fingerprints.hash(placeOf(file)) !== inputs[file];
    if (edited !== undefined && differs(edited)) return false;
    // The thread would otherwise open each file after the first edited one, only to hash it.
    [edited] = Object.keys(inputs).filter(differs);
    return (
      edited === undefined && Object.entries(listings).every(([folder, hash]) => listingHash(origin, folder) === hash)
    );
  };
}
