import { existsSync } from "node:fs";
import path from "node:path";
import type { BehavioralSummary } from "@suss/behavioral-ir";
import { resolveDeployedNames } from "@suss/checker";
import { type Drafts, draftBoundaryIntents, draftPrds } from "@suss/checker-intent";
import { formatIntent, readIntentDirectory, readIntentFile } from "@suss/contract-intent";
import { UserError, writeAtomically } from "@suss/documents";
import type { IntentDoc, IntentSummary } from "@suss/intent-ir";
import { isCurated, readIntents } from "./read.js";

export interface Destination {
  folder: string;
  /** What messages call the folder. */
  name: string;
  /** Refuses a folder that already holds documents of the kind being drafted. */
  mustBeEmpty?: boolean;
}

export interface Written {
  files: string[];
  /** The files among them that took the place of an earlier draft. */
  replaced: string[];
  skipped: Drafts<IntentDoc>["skipped"];
}

/** Writes a draft for each boundary that has no document yet. Only a draft whose blanks are all empty is replaced. */
export function inferIntent(summaries: readonly BehavioralSummary[], destination: Destination): Written {
  const kept = keptIn(destination, "boundary").filter((intent) => intent.kind === "boundary");
  const { documents, skipped } = draftBoundaryIntents(resolveDeployedNames(summaries), kept);
  return write(new Map(documents.map((draft) => [`${draft.name}.intent.yaml`, draft])), skipped, destination);
}

/** Writes a draft PRD for each curated boundary document that no scenario links to. */
export function inferPrds(from: Destination, destination: Destination): Written {
  const intents = readIntents(from.folder, from.name);
  const waiting = intents.filter((intent) => intent.kind === "boundary" && !isCurated(intent));
  if (waiting.length > 0) {
    const lines = [
      `${waiting.length} boundary document(s) in ${from.name} are not curated yet, so their outcome ids may still change:`,
      ...waiting.map(({ origin }) => `  - ${origin?.file}`),
      'Curate them and set source to "inferred, curated", then draft the PRDs.',
    ];
    throw new UserError(lines.join("\n"));
  }
  const prds = keptIn(destination, "prd").filter(({ kind }) => kind === "prd");
  const { documents, skipped } = draftPrds([...intents, ...prds]);
  return write(
    new Map(documents.map(({ about, prd }) => [`${fileStem(about.name)}.prd.yaml`, prd])),
    skipped,
    destination,
  );
}

/** The documents in the folder that a person has worked on. */
export function keptIn({ folder, name, mustBeEmpty }: Destination, kind: IntentDoc["kind"]): IntentSummary[] {
  if (!existsSync(folder)) return [];
  const { intents, drafts } = readIntentDirectory(folder, name);
  const found = [...intents, ...drafts];
  if (mustBeEmpty && found.some((intent) => intent.kind === kind)) {
    const held = kind === "prd" ? "PRDs" : "boundary documents";
    throw new UserError(`already holds ${held}. Pass --out to add to them, or name an empty folder.`, { file: name });
  }
  return found.filter((intent) => !isUntouched(intent));
}

function write(drafts: Map<string, IntentDoc>, skipped: Written["skipped"], { folder, name }: Destination): Written {
  const written: Written = { files: [], replaced: [], skipped: [...skipped] };
  for (const [base, draft] of drafts) {
    const [target, file] = [path.join(folder, base), path.posix.join(name, base)];
    const existing = existsSync(target) ? readIntentFile(target) : undefined;
    if (existing && (existing.state === "broken" || !isUntouched(existing.intent))) {
      written.skipped.push({ subject: file, reason: "it exists, and someone has edited it" });
      continue;
    }
    writeAtomically(target, formatIntent(draft), file);
    written.files.push(file);
    if (existing) written.replaced.push(file);
  }
  return written;
}

function isUntouched(intent: IntentDoc): boolean {
  const words =
    intent.kind === "prd" ? [intent.title, ...intent.scenarios.flatMap(({ when, expect }) => [when, expect])] : [];
  return intent.source === "inferred" && [intent.purpose, intent.audience, ...words].every((text) => text === "");
}

/** A document's name is the user's text, and must not lead out of the folder. */
function fileStem(name: string): string {
  return name.replace(/[^\p{L}\p{N}_-]+/gu, "-");
}
