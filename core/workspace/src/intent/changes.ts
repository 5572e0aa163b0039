import { existsSync } from "node:fs";
import path from "node:path";
import { type BehavioralSummary, boundaryLabel } from "@suss/behavioral-ir";
import { diffSummaries, resolveDeployedNames } from "@suss/checker";
import { type ChangeListResult, checkChangeList, keptIntents } from "@suss/checker-intent";
import { formatIntent } from "@suss/contract-intent";
import { readText, UserError, writeAtomically } from "@suss/documents";
import { type BoundaryDoc, type ChangeList, toBinding } from "@suss/intent-ir";
import { field } from "../records.js";
import { changeListText } from "./changes-text.js";
import { type Destination, keptIn, type Written } from "./infer.js";

/** What `suss intent check --json` writes. The list and the code agree when nothing is `notDone` or in `notAsked`. */
export type ChangeListReport = { version: 1 } & ChangeListResult & { text: string };

export function checkChanges(
  list: ChangeList,
  runs: Record<"before" | "after", readonly BehavioralSummary[]>,
  prompts?: readonly string[],
): ChangeListReport {
  const [before, after] = [resolveDeployedNames(runs.before), resolveDeployedNames(runs.after)];
  const result = checkChangeList(list, { before, after, diff: diffSummaries(before, after) }, prompts);
  return { version: 1, ...result, text: changeListText(result) };
}

/** Writes a document for each boundary that the list adds or changes, unless it has one. No file is replaced. */
export function keepChanges(
  list: ChangeList,
  summaries: readonly BehavioralSummary[],
  audience: string,
  destination: Destination,
): Written {
  const labelOf = ({ boundary }: BoundaryDoc): string => boundaryLabel(toBinding(boundary));
  const existing = keptIn(destination, "boundary").filter((intent) => intent.kind === "boundary");
  const { documents, skipped } = keptIntents(list, resolveDeployedNames(summaries), audience);
  const files: string[] = [];
  for (const document of documents) {
    const base = `${document.name}.intent.yaml`;
    const [target, file] = [path.join(destination.folder, base), path.posix.join(destination.name, base)];
    const taken = existsSync(target)
      ? file
      : existing.find((other) => labelOf(other) === labelOf(document))?.origin?.file;
    if (taken) {
      skipped.push({ subject: labelOf(document), reason: `${taken} already exists` });
      continue;
    }
    writeAtomically(target, formatIntent(document), file);
    files.push(file);
  }
  return { files, replaced: [], skipped };
}

/** The messages in a `.jsonl` file with a `prompt` on each line. Any other file is one message. */
export function readPrompts(file: string, name = file): string[] {
  const text = readText(file, name);
  if (!/\.jsonl$/i.test(file)) return [text];
  return text.split("\n").flatMap((line, index) => {
    if (line.trim() === "") return [];
    try {
      const prompt = field(JSON.parse(line), "prompt");
      return typeof prompt === "string" ? [prompt] : [];
    } catch (cause) {
      throw new UserError("is not valid JSON. Each line must be an object with a prompt.", {
        file: name,
        line: index + 1,
        cause,
      });
    }
  });
}
