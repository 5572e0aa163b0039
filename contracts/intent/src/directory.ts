import { readdirSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { describeCause, UserError } from "@suss/documents";
import type { IntentSummary } from "@suss/intent-ir";
import { type IntentProblem, readIntentFile } from "./read.js";

const INTENT_FILE = /\.(intent|prd)\.(ya?ml|json)$/i;

export interface IntentDirectory {
  intents: IntentSummary[];
  /** Inferred documents that still have blanks. */
  drafts: IntentSummary[];
  problems: IntentProblem[];
}

/** The documents of a folder, ready to check. Throws one error that lists every problem and every waiting draft. */
export function loadIntentDirectory(directory: string, name = directory): IntentSummary[] {
  const { intents, drafts, problems } = readIntentDirectory(directory, name);
  if (problems.length === 0 && drafts.length === 0) return intents;
  throw new UserError([...describeProblems(problems), ...describeDrafts(drafts, name)].join("\n"));
}

/** Reads every document below a folder, valid or not. Files are called `name/...`. */
export function readIntentDirectory(directory: string, name = directory): IntentDirectory {
  const found: IntentDirectory = { intents: [], drafts: [], problems: [] };
  for (const file of intentFiles(directory, name)) {
    const read = readIntentFile(join(directory, file), posix.join(name, file));
    if (read.state === "broken") found.problems.push(...read.problems);
    else found[read.state === "valid" ? "intents" : "drafts"].push(read.intent);
  }
  return found;
}

export function describeProblems(problems: readonly IntentProblem[]): string[] {
  return problems.map(({ file, line, message }) => `${file}${line ? `:${line}` : ""}: ${message}`);
}

function describeDrafts(drafts: readonly IntentSummary[], name: string): string[] {
  if (drafts.length === 0) return [];
  return [
    `${drafts.length} intent doc(s) in ${name} are inferred drafts with blanks still in them:`,
    ...drafts.map(({ origin }) => `  - ${posix.relative(name, origin?.file ?? name)}`),
    'Write them and set source to "inferred, curated", or take those files out of the intent folder until you do.',
  ];
}

function intentFiles(directory: string, name: string): string[] {
  try {
    return statSync(directory).isFile() ? [""] : filesBelow(directory, "").sort();
  } catch (cause) {
    throw new UserError(`cannot be read as a folder of intent documents: ${describeCause(cause)}`, {
      file: name,
      cause,
    });
  }
}

function filesBelow(directory: string, folder: string): string[] {
  return readdirSync(join(directory, folder), { withFileTypes: true })
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .flatMap((entry) => {
      const path = posix.join(folder, entry.name);
      if (entry.isDirectory()) return filesBelow(directory, path);
      return INTENT_FILE.test(entry.name) ? [path] : [];
    });
}
