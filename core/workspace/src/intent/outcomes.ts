import { boundaryLabel } from "@suss/behavioral-ir";
import { describeProblems, readIntentDirectory } from "@suss/contract-intent";
import { describeOutcome, type IntentSummary, toBinding } from "@suss/intent-ir";
import { isCurated } from "./read.js";

export interface OutcomeRow {
  /** What a scenario writes under `link`. */
  link: string;
  intent: string;
  boundary: string;
  outcomeId: string;
  description: string;
  file: string;
  line: number;
}

export interface OutcomeListing {
  outcomes: OutcomeRow[];
  /** From documents that nobody has curated, whose ids are likely to change. */
  drafts: OutcomeRow[];
  /** Why some files were skipped, each as `file:line: reason`. */
  problems: string[];
}

/** Every outcome that the documents of a folder declare. */
export function listOutcomes(folder: string, name = folder): OutcomeListing {
  const { intents, drafts, problems } = readIntentDirectory(folder, name);
  return {
    outcomes: intents.filter(isCurated).flatMap(rowsOf),
    drafts: [...intents.filter((intent) => !isCurated(intent)), ...drafts].flatMap(rowsOf),
    problems: describeProblems(problems),
  };
}

function rowsOf(intent: IntentSummary): OutcomeRow[] {
  if (intent.kind !== "boundary") return [];
  return intent.transitions.map((outcome, index) => ({
    link: `${intent.name}.${outcome.id}`,
    intent: intent.name,
    boundary: boundaryLabel(toBinding(intent.boundary)),
    outcomeId: outcome.id,
    description: describeOutcome(outcome),
    file: intent.origin?.file ?? "",
    line: intent.origin?.lines[`transitions.${index}`] ?? 1,
  }));
}
