import { createHash } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import type { BehavioralSummary } from "@suss/behavioral-ir";
import type { Finding } from "@suss/checker";
import type { Snapshot } from "@suss/workspace";
import { namesIn, readJson, writeWhole } from "../files.js";
import type { Mark, SessionRecord } from "../record.js";

/** The project at one moment, as a comparison needs it. No rule of .sussignore is applied yet. */
export interface Reading {
  summaries: readonly BehavioralSummary[];
  findings: Finding[];
  /** The files that hold its summaries, one for each read. */
  parts: string[];
  /** The commands of the reads that did not finish. */
  failed: string[];
}

/** The readings of one session. They are on disk, by content, for the process that takes over if this one dies. */
export class Readings {
  readonly #loaded = new Map<string, Reading>();

  constructor(private readonly record: SessionRecord) {}

  add({ results, set, report }: Snapshot, failed: string[]): string {
    const parts = results.map(({ text }) => this.#write(text));
    const key = this.#write(JSON.stringify({ parts, failed, findings: report.findings }));
    this.#loaded.set(key, { parts, failed, findings: report.findings, summaries: set.summaries });
    return key;
  }

  /** Undefined once the session's end has removed it. */
  get(mark: Mark | undefined): Reading | undefined {
    if (!mark || !existsSync(this.#path(mark.key))) return undefined;
    const reading = this.#loaded.get(mark.key) ?? this.#load(mark.key);
    if (reading) this.#loaded.set(mark.key, reading);
    return reading;
  }

  keepOnly(marks: readonly (Mark | undefined)[]): void {
    const kept = new Set(marks.flatMap((mark) => (mark ? [mark.key, ...(this.get(mark)?.parts ?? [])] : [])));
    for (const name of namesIn(this.record.path("summaries")).filter((each) => !kept.has(each))) {
      rmSync(this.#path(name), { force: true });
      this.#loaded.delete(name);
    }
  }

  #load(key: string): Reading | undefined {
    const saved = readJson<Omit<Reading, "summaries">>(this.#path(key));
    const parts = saved?.parts.map((name) => readJson<BehavioralSummary[]>(this.#path(name)));
    return saved && parts?.every((part) => part !== undefined) ? { ...saved, summaries: parts.flat() } : undefined;
  }

  #write(text: string): string {
    const name = `${createHash("sha1").update(text).digest("hex")}.json`;
    if (!existsSync(this.#path(name))) writeWhole(this.#path(name), text);
    return name;
  }

  #path(name: string): string {
    return this.record.path("summaries", name);
  }
}
