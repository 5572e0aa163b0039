import type { ComparedFinding, FindingKind } from "@suss/checker";
import { paragraphs } from "@suss/documents";
import type { Result } from "../record.js";
import type { Change, Comparison } from "./change.js";
import { findingBlocks, inWords, kindsAndPlaces } from "./findings.js";

/** The other half of these is usually the agent's next edit. */
const WAITING_KINDS = new Set<FindingKind>([
  "boundaryFieldUnused",
  "contractOperationUnimplemented",
  "messageBusProducerOrphan",
  "messageBusConsumerOrphan",
  "messageBusUnused",
]);

/** What the agent hears after an edit. The text is empty when the edit changed no boundary. */
export function editResult(change: Change, { findings, resolved, changedBoundaries }: Comparison): Result {
  const urgent = findings.filter(isUrgent);
  const changed = inWords(changedBoundaries.flatMap(({ label }) => label ?? []));
  const gone = kindsAndPlaces(resolved.filter(({ severity }) => severity !== "info"));
  const deeds = [
    changed && `changed ${changed}`,
    gone && `resolved ${gone}`,
    urgent.length > 0 &&
      `introduced ${urgent.length === 1 ? "a finding" : `${urgent.length} findings`} to deal with before moving on`,
  ].filter(Boolean);
  const lines =
    deeds.length > 0 ? paragraphs([`suss: this edit ${deeds.join(" and ")}.`], findingBlocks(urgent, change)) : [];
  return {
    to: "agent",
    text: lines.join("\n"),
    blocksOn: urgent.map(({ identity }) => identity),
    resolved: resolved.map(({ identity }) => identity),
  };
}

function isUrgent({ kind, severity, atChangedBoundary }: ComparedFinding): boolean {
  return !WAITING_KINDS.has(kind) && (severity === "error" || (severity === "warning" && atChangedBoundary));
}
