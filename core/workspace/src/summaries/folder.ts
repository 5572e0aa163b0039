import { readdirSync, rmSync } from "node:fs";
import path from "node:path";
import type { BehavioralSummary } from "@suss/behavioral-ir";
import type { RunFinding } from "@suss/checker";
import { describeCause, UserError, writeAtomically } from "@suss/documents";
import type { Read } from "../config/schema.js";
import { namesIn } from "../files/top.js";
import { type ReadResult, summaryFileOf } from "../reads/result.js";
import type { Shard } from "../reads/shard.js";
import { readSummaryFile } from "./file.js";
import { NOTE_SUFFIX, type Note, noteOf, readNote, runFindingsOf, writeNote } from "./notes.js";

/** The summaries that one check compares, with what is known to be missing from them. */
export interface SummarySet {
  summaries: BehavioralSummary[];
  run: RunFinding[];
  skipped: { file: string; reason: string }[];
  /** Some of the project went unread, so what no summary provides may still exist. */
  isIncomplete?: boolean;
  /** All that went unread is in files of a kind that declares no route, such as components. */
  hasAllRoutes?: boolean;
}

const OUTPUT_NAME = /^(\d+)-(extract|contract)(\.incomplete)?\.json$/;
const SHARD_NAME = /^shard-\d+-of-(\d+)\.incomplete\.json$/;
const DECLARES_NO_ROUTE = [
  /(^|\/)(components|screens)\/(.*\/)?[A-Z]\w*\.([jt]sx|js)$/,
  // A script at the top of a project, written to try something out.
  /^([^/]+\/)?(?<!(routes?|routers|api|controllers|src|app)\/)(test|debug)[-_][^/]+$/,
  /\.(stories\.\w+|vue|svelte)$/,
  /(^|\/)hooks\/use[A-Z]\w*\.[jt]sx?$/,
];

export function summarySetOf(results: readonly ReadResult[]): SummarySet {
  const notes = results.flatMap((result) => noteOf(result) ?? []);
  return setOf(
    results.flatMap((result) => result.summaries()),
    notes,
    [],
  );
}

/** Reads every summary file in a folder. One that cannot be read is listed as skipped. Errors call the folder `name`. */
export function readSummaryFolder(folder: string, name = folder): SummarySet {
  const files: BehavioralSummary[][] = [];
  const notes: Note[] = [];
  const skipped: SummarySet["skipped"] = [];
  for (const file of jsonFilesIn(folder, name)) {
    try {
      if (file.endsWith(NOTE_SUFFIX)) notes.push(readNote(path.join(folder, file), file));
      else files.push(readSummaryFile(path.join(folder, file), file));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      skipped.push({ file, reason: error.line ? `line ${error.line}: ${error.reason}` : error.reason });
    }
  }
  if (files.length === 0 && notes.length === 0) {
    const causes = skipped.map(({ file, reason }) => `\n  ${file}: ${reason}`).join("");
    throw new UserError(`holds no summary files. Write them with \`suss extract --out-dir\`.${causes}`, { file: name });
  }
  return setOf(files.flat(), notes, skipped);
}

function setOf(summaries: BehavioralSummary[], notes: readonly Note[], skipped: SummarySet["skipped"]): SummarySet {
  const run = runFindingsOf(notes);
  const unread = notes.flatMap(({ filesWithUnreadableExports = [] }) => filesWithUnreadableExports);
  const lacksReads = run.length > 0 || skipped.length > 0;
  const hasAllRoutes = !lacksReads && unread.every((file) => DECLARES_NO_ROUTE.some((kind) => kind.test(file)));
  return { summaries, run, skipped, isIncomplete: lacksReads || unread.length > 0, hasAllRoutes };
}

function jsonFilesIn(folder: string, name: string): string[] {
  try {
    return readdirSync(folder)
      .filter((file) => /\.json$/i.test(file) && file !== ".sussignore.json")
      .sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10) || (a < b ? -1 : 1));
  } catch (cause) {
    throw new UserError(`cannot be listed: ${describeCause(cause)}`, { file: name, cause });
  }
}

/** Writes a file for each result, numbered by its place in `run`, in place of an earlier run's. Other shards' stay. */
export function writeSummaryFolder(
  folder: string,
  results: readonly ReadResult[],
  run: readonly Read[],
  shard?: Shard,
): void {
  const isOfAnotherShard = (name: string): boolean => {
    const read = run[Number(OUTPUT_NAME.exec(name)?.[1])];
    if (read) return name.includes(read.kind) && !results.some((result) => result.read === read);
    return Number(SHARD_NAME.exec(name)?.[1]) === shard?.count;
  };
  for (const name of namesIn(folder)) {
    if ((OUTPUT_NAME.test(name) || SHARD_NAME.test(name)) && !isOfAnotherShard(name)) rmSync(path.join(folder, name));
  }
  for (const result of results.filter(({ omitted }) => !omitted)) {
    const output = path.join(folder, `${run.indexOf(result.read)}-${result.read.kind}.json`);
    if (result.failure === undefined) writeAtomically(output, summaryFileOf(result));
    writeNote(output, noteOf(result));
  }
  if (shard) writeNote(path.join(folder, `shard-${shard.index}-of-${shard.count}`), { shard });
}
