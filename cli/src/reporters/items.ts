import { createHash } from "node:crypto";
import path from "node:path";
import {
  type ComparedFinding,
  type Finding,
  type FindingSide,
  findingBoundaryKey,
  findingIdentity,
  type Impact,
  isCounted,
  type RunFinding,
  type Severity,
} from "@suss/checker";
import type { IntentFinding } from "@suss/intent-ir";

export interface Report {
  findings: readonly (Finding & Partial<Pick<ComparedFinding, "touchedByChange">>)[];
  run?: readonly RunFinding[];
  intent?: { findings: readonly IntentFinding[] };
  resolved?: readonly Finding[];
  changes?: readonly Impact[];
}

export interface Context {
  version: string;
  /** The project's folder within its repository. */
  folder: string;
}

export interface Place {
  role: string;
  /** From the top of the repository. */
  file: string;
  line: number;
}

/** A finding as every code host wants it: one message at one line. */
export interface Item {
  kind: string;
  severity: Severity;
  boundary: string;
  message: string;
  place: Place;
  related: Place[];
  /** Stable when lines move, and unique within the report. */
  fingerprint: string;
}

const ORDER: Severity[] = ["error", "warning", "info"];

/** The findings that count, worst first. */
export function itemsOf({ findings, intent }: Report, context: Context): Item[] {
  const uses = new Map<string, number>();
  const fingerprint = (identity: string): string => {
    uses.set(identity, (uses.get(identity) ?? 0) + 1);
    return `${createHash("sha256").update(identity).digest("hex").slice(0, 32)}:${uses.get(identity)}`;
  };
  const behavioural = findings
    .filter((finding) => isCounted(finding) && finding.kind !== "lowConfidence")
    .map((finding): Item => {
      const [first, second] = sidesInOrder(finding);
      const [place, other] = [placeOf(finding[first], first, context), placeOf(finding[second], second, context)];
      return {
        kind: finding.kind,
        severity: finding.severity,
        boundary: findingBoundaryKey(finding),
        message: finding.description,
        place,
        related: other.file === place.file && other.line === place.line ? [] : [other],
        fingerprint: fingerprint(findingIdentity(finding)),
      };
    });
  const stated = (intent?.findings ?? []).filter(isCounted).map((finding): Item => {
    const { kind, severity, boundary, message, location } = finding;
    const file = path.posix.join(context.folder, location?.file ?? finding.intent.name);
    const place = { role: "intent", file, line: Math.max(1, location?.line ?? 1) };
    const identity = JSON.stringify([kind, boundary, finding.intent, message]);
    return { kind, severity, boundary, message, place, related: [], fingerprint: fingerprint(identity) };
  });
  return [...behavioural, ...stated].sort((a, b) => ORDER.indexOf(a.severity) - ORDER.indexOf(b.severity));
}

/** The side to put the finding on comes first. A host shows a finding only on a file that the change touched. */
function sidesInOrder({
  kind,
  touchedByChange = [],
}: Report["findings"][number]): readonly ["provider", "consumer"] | readonly ["consumer", "provider"] {
  const [provider, consumer] = [touchedByChange.includes("provider"), touchedByChange.includes("consumer")];
  const isProviders = provider === consumer ? kind === "providerContractViolation" : provider;
  return isProviders && kind !== "restMethodOnUnknownPath" ? ["provider", "consumer"] : ["consumer", "provider"];
}

export function placeOf(
  { location, readAt, givenAt }: Pick<FindingSide, "location" | "readAt" | "givenAt">,
  role: string,
  { folder }: Context,
): Place {
  const { file, line } = readAt ?? givenAt ?? { file: location.file, line: location.range.start };
  // A contract's file is labelled with its reader, as in `openapi:api.yaml`.
  const plain = file.replace(/^[\w-]+:(?!\/\/)/, "");
  return { role, file: path.posix.join(folder, plain), line: Math.max(1, line) };
}

export function sentenceOf({ boundary, message, related }: Item): string {
  return `${boundary}: ${message}${related.map(({ role, file, line }) => ` (${role}: ${file}:${line})`).join("")}`;
}
