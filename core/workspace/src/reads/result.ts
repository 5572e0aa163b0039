import type { BehavioralSummary } from "@suss/behavioral-ir";
import { describeCause, UserError } from "@suss/documents";
import type { Read } from "../config/schema.js";
import { emptyNotes, type ReadNotes } from "./job.js";

export interface ReadResult extends ReadNotes {
  read: Read;
  /** Why the read did not finish. It then has no summaries. */
  failure?: string;
  /** Why a contract that suss picked itself is left out. It then has no summaries. */
  omitted?: string;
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

/** With `SUSS_DEBUG` set, a fault in suss or in a plugin keeps its stack. */
export function describeFailure(error: unknown): string {
  const isFault = error instanceof Error && !(error instanceof UserError);
  return (isFault && process.env.SUSS_DEBUG && error.stack) || describeCause(error);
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
