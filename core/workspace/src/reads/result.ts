import type { BehavioralSummary } from "@suss/behavioral-ir";
import type { Read } from "../config/schema.js";
import { hashOf } from "../hash.js";
import { fileOf } from "../summaries/lines.js";
import { emptyNotes, type ReadNotes } from "./job.js";

export interface ReadResult extends ReadNotes {
  read: Read;
  /** Why the read did not finish. It then has no summaries. */
  failure?: string;
  /** Why a contract that suss picked itself is left out. It then has no summaries. */
  omitted?: string;
  /** The git submodules in the read's folder that have no files. */
  submodulesNotCheckedOut?: string[];
  isCached: boolean;

  /** The text of a summary file. */
  text: string;
  /** Parses `text` on first use. */
  summaries(): BehavioralSummary[];
  /** How many files the read started from. */
  sources: number;
  milliseconds: number;
  timings: Record<string, number>;
  evaluated: string[];
}

/** A read's summaries as they are kept. Only one that can be cached has a version. */
export interface Content {
  readonly version?: string;
  readonly lines: readonly Buffer[];
  summaries(): BehavioralSummary[];
}

export type Answer = Partial<Omit<ReadResult, "text" | "summaries">> & { content?: Content };

const contents = new WeakMap<ReadResult, Content>();

export function resultOf(read: Read, { content, ...parts }: Answer): ReadResult {
  const result = { ...emptyResult(read), ...parts };
  if (!content) return result;
  let text: string | undefined;
  const get = (): string => {
    text ??= fileOf(content.lines).toString();
    return text;
  };
  result.summaries = content.summaries;
  contents.set(result, content);
  return Object.defineProperty(result, "text", {
    get,
    set: (given) => {
      text = given;
      contents.delete(result);
    },
  });
}

/** The same as `text`, without decoding it. */
export function summaryFileOf(result: ReadResult): string | Buffer {
  const content = contents.get(result);
  return content ? fileOf(content.lines) : result.text;
}

/** Equal for results that hold the same summaries. */
export function versionOf(result: ReadResult): string {
  const content = contents.get(result);
  return content?.version ?? hashOf(content?.lines ?? result.text);
}

export function emptyResult(read: Read): ReadResult {
  return {
    read,
    ...emptyNotes(),
    isCached: false,
    text: "[]\n",
    summaries: () => [],
    sources: 0,
    milliseconds: 0,
    timings: {},
    evaluated: [],
  };
}

/** The command that runs one read alone, from the root. */
export function commandOf(read: Read): string {
  const words =
    read.kind === "contract"
      ? ["contract", "--from", read.from, read.file]
      : [
          ...["extract", "--lang", read.language],
          ...(read.dir ? ["--dir", read.dir] : []),
          ...(read.project ? ["-p", read.project] : []),
          ...read.packs.flatMap((pack) => ["-f", pack]),
          ...(read.files ? ["--files", ...read.files] : []),
        ];
  return ["suss", ...words.map(shellWord)].join(" ");
}

function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
