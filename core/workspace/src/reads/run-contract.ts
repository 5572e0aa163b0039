import path from "node:path";
import { safeParseSummaries } from "@suss/behavioral-ir";
import { createContractContext, UserError } from "@suss/documents";
import type { Problem } from "../files/list.js";
import { loadFile } from "../files/source-text.js";
import { hashOf } from "../hash.js";
import { loadReader } from "../plugins/load.js";
import { linesOf } from "../summaries/split-lines.js";
import { type ContractJob, emptyNotes, type Outcome } from "./job.js";

export async function runContract({ root, source, reader }: ContractJob): Promise<Outcome> {
  const notes = emptyNotes();
  const context = createContractContext({
    root,
    source,
    options: reader.options,
    warn: (message) => notes.problems.push(problemOf(message, source)),
    onRead(file, kind) {
      if (kind === "file") notes.inputs[file] = loadFile(path.resolve(root, file)).hash;
      else notes.listings[file] = listingHash(root, file);
    },
  });
  const { data, error } = safeParseSummaries(await (await loadReader(reader)).read(context));
  if (error) {
    const [first] = error.issues;
    throw new UserError(
      `The reader "${reader.name}" gave an invalid summary: ${first?.path.join(".")}: ${first?.message}`,
    );
  }
  return { lines: linesOf(data), notes: { ...notes, count: data.length }, timings: {}, evaluated: [] };
}

/** A warning that starts with a file and a line is about that place. */
function problemOf(warning: string, source: string): Problem {
  const [, file = source, line, message = warning] = /^([^\n:]+):(\d+): (.*)$/s.exec(warning) ?? [];
  return { file, ...(line && { line: Number(line) }), message };
}

export function listingHash(root: string, folder: string): string {
  return hashOf(createContractContext({ root, source: folder }).filesUnder(folder).join("\n"));
}
