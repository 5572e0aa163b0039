import { rmSync } from "node:fs";
import { type RunFinding, runFinding } from "@suss/checker";
import { readDocument, validate, writeAtomically } from "@suss/documents";
import { z } from "zod";
import { commandOf, type ReadResult } from "../reads/result.js";

export const NOTE_SUFFIX = ".incomplete.json";

/** What a read left out. It lies beside the read's output, so that a later check of the folder can say so. */
const NoteSchema = z.object({
  readFailed: z.object({ command: z.string(), reason: z.string() }).optional(),
  filesWithUnreadableExports: z.array(z.string()).optional(),
  submodulesNotCheckedOut: z.array(z.string()).optional(),
  packsNeedingConfig: z.array(z.unknown()).optional(),
  packPathsMissing: z.array(z.unknown()).optional(),
  shard: z.object({ index: z.int().min(1), count: z.int().min(1).max(10_000) }).optional(),
});
export type Note = z.infer<typeof NoteSchema>;

export function noteOf({
  read,
  failure,
  problems,
  submodulesNotCheckedOut,
  packsNeedingConfig,
}: ReadResult): Note | undefined {
  if (failure !== undefined) return { readFailed: { command: commandOf(read), reason: failure } };
  const unread = new Set(problems.filter(({ isHarmless }) => !isHarmless).map(({ file }) => file));
  const note = {
    ...(read.kind === "extract" && unread.size > 0 && { filesWithUnreadableExports: [...unread] }),
    ...(submodulesNotCheckedOut && { submodulesNotCheckedOut }),
    ...(packsNeedingConfig.length > 0 && { packsNeedingConfig }),
  };
  return Object.keys(note).length > 0 ? note : undefined;
}

/** Writes the note that belongs beside `output`, or deletes an earlier one. */
export function writeNote(output: string, note: Note | undefined): void {
  const location = output.replace(/(\.json)?$/, NOTE_SUFFIX);
  if (note) writeAtomically(location, `${JSON.stringify(note, null, 2)}\n`);
  else rmSync(location, { force: true });
}

export function readNote(location: string, name: string): Note {
  return validate(readDocument(location, name), NoteSchema);
}

export function runFindingsOf(notes: readonly Note[]): RunFinding[] {
  const spell = (item: unknown): string => (typeof item === "string" ? item : JSON.stringify(item));
  return [
    ...notes.flatMap(({ readFailed, packsNeedingConfig = [], packPathsMissing = [] }) => [
      ...(readFailed
        ? [runFinding("readFailed", `\`${readFailed.command}\` did not finish: ${readFailed.reason}`)]
        : []),
      ...packsNeedingConfig.map((pack) =>
        runFinding("packNeedsConfig", `A pack lacks a required option: ${spell(pack)}`),
      ),
      ...packPathsMissing.map((path) => runFinding("packPathMissing", `A pack's path does not exist: ${spell(path)}`)),
    ]),
    ...missingShards(notes.flatMap(({ shard }) => shard ?? [])),
  ];
}

function missingShards(present: readonly { index: number; count: number }[]): RunFinding[] {
  return [...new Set(present.map(({ count }) => count))].flatMap((count) =>
    Array.from({ length: count }, (_, at) => at + 1)
      .filter((index) => !present.some((shard) => shard.index === index && shard.count === count))
      .map((index) =>
        runFinding(
          "readFailed",
          `Shard ${index}/${count} is missing from the folder`,
          `Run suss extract --out-dir with --shard ${index}/${count}, and copy what it writes into the folder.`,
        ),
      ),
  );
}

/** The note for one file that holds the summaries of all these reads. */
export function writeNoteFor(output: string, results: readonly ReadResult[]): void {
  const notes = results.flatMap((result) => noteOf(result) ?? []);
  const files = notes.flatMap(({ filesWithUnreadableExports = [] }) => filesWithUnreadableExports);
  const merged = Object.assign({}, ...notes.toReversed(), files.length > 0 && { filesWithUnreadableExports: files });
  writeNote(output, notes.length > 0 ? merged : undefined);
}
