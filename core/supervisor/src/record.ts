import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { makeIgnoredFolder, namesIn, readJson, readLines, unlessGone, writeWhole } from "./files.js";

/** A line of the queue. Hooks append them, and the resident process works through them. */
export type Entry = { at: number } & (
  | { kind: "start" | "end" }
  | { kind: "edit"; file: string; agent: string }
  | { kind: "stop"; readBy: number; compareMs: number }
);

/** Something to say, kept until a hook has said it. */
export interface Result {
  to: "agent" | "user";
  text: string;
  /** What the agent has to deal with before it goes on. */
  blocksOn?: string[];
  /** The findings that are gone, on which an earlier result need not block any more. */
  resolved?: string[];
  /** The agents whose edits it is about. */
  agents?: string[];
}

/** A reading that is kept in the record, and when it began. */
export interface Mark {
  key: string;
  at: number;
}

/** Only the resident process writes it. */
export interface State {
  /** How many entries of the queue are dealt with. */
  done: number;
  /** How many were, when a stop was last answered. */
  stopped?: number;
  baseline?: Mark;
  latest?: Mark;
  hasReported?: boolean;
  /** The last attempt to read the project failed. */
  isStale?: boolean;
  /** No pack matches the project. */
  isOff?: boolean;
  /** What a stop has blocked on since the baseline. */
  blocked: string[];
}

export const MAIN_AGENT = "main";

/** The files of one session, under `.suss/session/<id>/`. */
export class SessionRecord {
  /** The session's id, if that is safe as a folder's name. */
  readonly name: string;
  readonly folder: string;

  constructor(
    readonly root: string,
    id: string,
  ) {
    this.name = /^\w[\w-]{0,99}$/.test(id) ? id : createHash("sha256").update(id).digest("hex").slice(0, 32);
    this.folder = path.join(root, ".suss", "session", this.name);
  }

  path(...parts: string[]): string {
    return path.join(this.folder, ...parts);
  }

  /** A path as messages give it. */
  shown(name: string): string {
    return `.suss/session/${this.name}/${name}`;
  }

  get hasChangeList(): boolean {
    return existsSync(this.path("intent.yaml"));
  }

  get hasEnded(): boolean {
    return this.queue().at(-1)?.kind === "end";
  }

  state(): State {
    return { done: 0, blocked: [], ...readJson<State>(this.path("state.json")) };
  }

  queue(): (Entry | undefined)[] {
    return readLines(this.path("queue.jsonl"));
  }

  prompts(): string[] {
    return readLines<{ prompt: string }>(this.path("prompts.jsonl")).flatMap((line) => line?.prompt ?? []);
  }

  enqueue(entry: Entry): void {
    this.#append("queue.jsonl", entry);
  }

  addPrompt(prompt: string): void {
    this.#append("prompts.jsonl", { prompt, at: Date.now() });
  }

  save(name: string, data: unknown): void {
    writeWhole(this.path(name), `${JSON.stringify(data, null, 2)}\n`);
  }

  /** Its name comes from its place in the queue, so work that is done again after a crash gives no second copy. */
  addResult(position: number, kind: Entry["kind"], result: Result): void {
    this.save(path.join("pending", `${numbered(position)}-${kind}.json`), result);
  }

  get hasResults(): boolean {
    return namesIn(this.path("pending")).length > 0;
  }

  /** Takes the waiting results, oldest first. Moving a file is the claim, so parallel hooks never share one. */
  claimResults(agent: string): Result[] {
    const waiting = namesIn(this.path("pending")).filter((name) => name.endsWith(".json"));
    return waiting.flatMap((name) => {
      const result = readJson<Result>(this.path("pending", name));
      if (!result || (agent !== MAIN_AGENT && !result.agents?.includes(agent))) return [];
      return this.#move(path.join("pending", name), path.join("delivered", name)) ? [result] : [];
    });
  }

  fileChangeList(position: number): void {
    if (this.hasChangeList) this.#move("intent.yaml", path.join("intents", `${numbered(position)}.yaml`));
  }

  removeSummaries(): void {
    rmSync(this.path("summaries"), { recursive: true, force: true, maxRetries: 2, retryDelay: 20 });
  }

  /** The files that this session and the project's other sessions have edited since a time. */
  editsSince(time: number): Record<"own" | "others", Set<string>> {
    const filesOf = (record: SessionRecord): string[] =>
      record.queue().flatMap((entry) => (entry?.kind === "edit" && entry.at >= time ? entry.file : []));
    const others = namesIn(path.dirname(this.folder))
      .filter((name) => name !== this.name)
      .map((name) => new SessionRecord(this.root, name))
      .filter((other) => (unlessGone(() => statSync(other.path("queue.jsonl")).mtimeMs) ?? 0) >= time - 2000);
    return { own: new Set(filesOf(this)), others: new Set(others.flatMap(filesOf)) };
  }

  #append(name: string, data: unknown): void {
    makeIgnoredFolder(path.dirname(this.folder));
    mkdirSync(this.folder, { recursive: true });
    appendFileSync(this.path(name), `${JSON.stringify(data)}\n`);
  }

  #move(from: string, to: string): boolean {
    mkdirSync(path.dirname(this.path(to)), { recursive: true });
    const moved = unlessGone(() => {
      renameSync(this.path(from), this.path(to));
      return true;
    });
    return moved === true;
  }
}

export function numbered(position: number): string {
  return String(position).padStart(6, "0");
}
