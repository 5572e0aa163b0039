// What one read leaves for the next read of the same project, so that an edit costs only what it affects.
import { isDeepStrictEqual } from "node:util";
import type { Memo } from "@suss/evaluator";
import type { AutoImport, CreateAdapter, LanguageAdapter, Module } from "@suss/syntax";
import type { Store } from "../cache/store.js";
import { hashOf } from "../hash.js";
import type { ExtractJob } from "./job.js";
import { RecordedFiles } from "./recorded-files.js";
import { loadWithLines, saveWithLines } from "./saved-memo.js";

/** The evaluator's memo tracks edits to source. This is the rest of what it rests on. */
interface Remembered {
  /** Covers the files whose coming or going the memo cannot follow. */
  layout: string;
  /** Each file that is not source, or that the adapter resolves imports with. */
  guards: Record<string, { hash: string; outline?: string }>;
  memo: Memo;
}

/** Files that adapters and packs look for by themselves, such as manifests and schemas. */
const SETTINGS =
  /\.(jsonc?|toml|ya?ml|cfg|txt|prisma|graphqls?|gql|tf)$|(^|\/)(Gemfile|Pipfile|__init__\.py|[^/]*\.config\.\w+)$/;

const SESSIONS_KEPT = 4;
const MEMOS_KEPT = 2;
/** An older memo stays valid, and only leaves more to evaluate. Writing one costs more than a few units do. */
const UNITS_WORTH_A_WRITE = 50;

/** How many units a warm-up evaluates. */
const SAMPLE = 150;

const sessions = new Map<string, Session>();

export function sessionFor(identity: string): Session {
  const session = sessions.get(identity) ?? new Session(identity);
  sessions.delete(identity);
  sessions.set(identity, session);
  for (const oldest of [...sessions.keys()].slice(0, -SESSIONS_KEPT)) sessions.delete(oldest);
  return session;
}

export class Session {
  #files = new RecordedFiles("", [], {});
  #adapter: LanguageAdapter | undefined;
  #readByAdapter = new Set<string>();
  #layout = "";
  #listing = "";
  #all: readonly string[] = [];
  #sources: readonly string[] = [];
  #sampled = 0;

  #last: Remembered | undefined;
  readonly #lowered = new Map<string, { text: string; module: Module }>();

  constructor(private readonly identity: string) {}

  /** Starts a read. `previous` is there when an earlier memo still applies. */
  async begin(
    job: ExtractJob,
    autoImports: readonly AutoImport[],
    store: Store | undefined,
  ): Promise<{ files: RecordedFiles; adapter: LanguageAdapter; sources: string[]; previous?: Memo }> {
    const isListedAlike = this.#all === job.all;
    const files = new RecordedFiles(job.top, job.all, job.hashes, this.#files);
    this.#files = files;
    const isFirst = !this.#adapter;
    const warm = this.#adapter ?? (await this.#createAdapter(job, autoImports));
    this.#adapter = warm;
    const sources = job.sources.filter((file) => !warm.isSource(file) || !files.problemWith(file));
    // An adapter with outlines finds names by what all files declare, and no import says which file it used.
    const isFollowed = (file: string): boolean => !(SETTINGS.test(file) || (warm.outline && warm.isSource(file)));
    const layout =
      isListedAlike && isDeepStrictEqual(sources, this.#sources)
        ? this.#layout
        : hashOf([...job.all, "", ...sources].filter((file) => !isFollowed(file)).join("\n"));
    const listing = isListedAlike ? this.#listing : hashOf(job.all.join("\n"));
    const holds = (earlier: Remembered | undefined): boolean =>
      earlier?.layout === layout && Object.entries(earlier.guards).every(([file, guard]) => this.#holds(file, guard));

    // An adapter keeps what it has resolved, which is good for as long as the memo is.
    const isWarm = holds(this.#last);
    const adapter =
      (isWarm && listing === this.#listing) || isFirst ? warm : await this.#createAdapter(job, autoImports);
    this.#adapter = adapter;
    const earlier = isWarm ? this.#last : store && loadWithLines<Remembered>(store, this.#nameOf(layout));
    this.#last = holds(earlier) ? earlier : undefined;
    this.#layout = layout;
    this.#listing = listing;
    this.#all = job.all;
    this.#sources = sources;
    const memo = this.#last?.memo;
    this.#sampled = memo && job.warmsUp ? SAMPLE : 0;
    return { files, adapter, sources, previous: memo && job.warmsUp ? withoutSample(memo) : memo };
  }

  /** Gives what saves the memo. */
  end(memo: Memo, evaluated: number): (store: Store) => void {
    const isSource = (file: string): boolean => this.#adapter?.isSource(file) === true;
    const guarded = this.#files.asked.filter((file) => !isSource(file) || this.#readByAdapter.has(file));
    const guards = Object.fromEntries(guarded.map((file) => [file, this.#guardOf(file)]));
    const isWorthWriting = !this.#last || evaluated - this.#sampled >= UNITS_WORTH_A_WRITE;
    const last = { layout: this.#layout, guards: { ...this.#last?.guards, ...guards }, memo };
    this.#last = this.#files.changedMeanwhile.size > 0 ? undefined : last;
    return (store) => {
      store.touch(`memos/${this.identity}`);
      if (!this.#last || !isWorthWriting) return;
      saveWithLines(store, this.#nameOf(last.layout), last);
      store.prune(`memos/${this.identity}`, MEMOS_KEPT);
    };
  }

  /** Parses the files that the last read rests on, one at each step, so that no edit has to. */
  *parseAhead(): Generator<void> {
    for (const file of Object.keys(this.#last?.memo.modules ?? {}).filter((each) => !this.#lowered.has(each))) {
      const text = this.#files.readText(file);
      if (text !== undefined) this.#adapter?.lower(file, text);
      yield;
    }
  }

  async #createAdapter({ language, all }: ExtractJob, autoImports: readonly AutoImport[]): Promise<LanguageAdapter> {
    const { createAdapter }: { createAdapter: CreateAdapter } = await import(`@suss/adapter-${language}`);
    this.#readByAdapter = new Set();
    const readText = (file: string): string | undefined => {
      this.#readByAdapter.add(file);
      return this.#files.readText(file);
    };
    const adapter = await createAdapter({ all, has: (file) => this.#files.has(file), readText }, autoImports);
    const lower = (file: string, text: string): Module => {
      const known = this.#lowered.get(file);
      const module = known?.text === text ? known.module : adapter.lower(file, text);
      this.#lowered.set(file, { text, module });
      return module;
    };
    return { ...adapter, lower };
  }

  #holds(file: string, guard: Remembered["guards"][string]): boolean {
    if (this.#files.hashOf(file) === guard.hash) return true;
    return guard.outline !== undefined && guard.outline === this.#guardOf(file).outline;
  }

  #guardOf(file: string): Remembered["guards"][string] {
    const hash = this.#files.hashOf(file);
    const known = this.#last?.guards[file];
    if (known?.hash === hash) return known;
    const outline = this.#adapter?.isSource(file)
      ? this.#adapter.outline?.(this.#files.readText(file) ?? "")
      : undefined;
    return { hash, outline: outline === undefined ? undefined : hashOf(outline) };
  }

  #nameOf(layout: string): string {
    return `memos/${this.identity}/${layout.slice(0, 20)}`;
  }
}

function withoutSample(memo: Memo): Memo {
  const units = Object.entries(memo.units);
  const step = Math.ceil(units.length / SAMPLE);
  return { ...memo, units: Object.fromEntries(units.filter((_, at) => at % step !== 0)) };
}
