import { describeProblems, readIntentDirectory } from "@suss/contract-intent";
import { UserError } from "@suss/documents";
import type { IntentSummary } from "@suss/intent-ir";

/** The documents of a folder, drafts with blanks included. Throws one error that lists every other problem. */
export function readIntents(folder: string, name = folder): IntentSummary[] {
  const { intents, drafts, problems } = readIntentDirectory(folder, name);
  if (problems.length > 0) throw new UserError(describeProblems(problems).join("\n"));
  return [...intents, ...drafts];
}

export function isCurated({ source }: IntentSummary): boolean {
  return source !== "inferred";
}
