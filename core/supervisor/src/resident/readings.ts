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
  /** The files that hold its summaries. */
  parts: string[];
  /** The commands of the reads that did not finish. */
  failed: string[];
}

type Place = readonly [part: string, index: number];

/** The readings of one session. They are on disk, by content, for the process that takes over if this one dies. */
export class Readings {
  readonly #loaded = new Map<string, Reading>();
  readonly #places = new WeakMap<BehavioralSummary, Place>();

  constructor(private readonly record: SessionRecord) {}

  add({ results, set, report }: Snapshot, failed: string[]): string {
    const { summaries } = set;
    const saved = new Set(namesIn(this.record.path("summaries")));
    const unsaved = summaries.filter((summary) => !saved.has(this.#places.get(summary)?.[0] ?? ""));
    // An edit changes few summaries, and writing them all would be most of its time.
    if (unsaved.length * 4 > summaries.length) for (const each of results) this.#writePart(each.summaries(), each.text);
    else if (unsaved.length > 0) this.#writePart(unsaved, JSON.stringify(unsaved));
    const places = summaries.map((summary) => this.#places.get(summary) as Place);
    const parts = [...new Set(places.map(([part]) => part))];
    const order = places.map(([part, index]) => [parts.indexOf(part), index]);
    const key = this.#write(JSON.stringify({ parts, order, failed, findings: report.findings }));
    this.#loaded.set(key, { parts, failed, findings: report.findings, summaries });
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
    const saved = readJson<Omit<Reading, "summaries"> & { order?: [number, number][] }>(this.#path(key));
    const parts = saved?.parts.map((name) => readJson<BehavioralSummary[]>(this.#path(name)));
    if (!saved || !parts?.every((part) => part !== undefined)) return undefined;
    return { ...saved, summaries: saved.order?.flatMap(([part, index]) => parts[part]?.[index] ?? []) ?? parts.flat() };
  }

  #writePart(summaries: readonly BehavioralSummary[], text: string): void {
    const part = this.#write(text);
    for (const [index, summary] of summaries.entries()) this.#places.set(summary, [part, index]);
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
