import { type BehavioralSummary, type BoundaryBinding, boundaryLabel } from "@suss/behavioral-ir";
import {
  type Cause,
  type Finding,
  type FindingSide,
  formatRule,
  groupByCause,
  isCounted,
  type RuleSelector,
  type RunFinding,
  ruleWriter,
  type Severity,
} from "@suss/checker";
import { counted, indent, type Paint, paragraphs, printable } from "../output/text.js";

export interface TextOptions {
  summaries: readonly BehavioralSummary[];
  /** Every finding of the run, so that a printed rule accepts none but its own. */
  allFindings: readonly Finding[];
  listsAll: boolean;
  /** Where rules are to be pasted. */
  rulesFile: string;
  paint: Paint;
  /** The code that one side of a finding points at. */
  excerpt?(side: FindingSide): string[];
}

const DIVIDER = "─".repeat(60);
const BOUNDARIES_SHOWN = 3;
export const COLOURS = { error: "red", warning: "yellow", info: "cyan" } as const;

/** A block for each error and warning, or for each cause that several share, then the counts. */
export function findingLines(findings: readonly Finding[], options: TextOptions): string[] {
  if (findings.length === 0) return [];
  const { listsAll, paint } = options;
  const isShown = (finding: Finding): boolean => listsAll || (finding.severity !== "info" && isCounted(finding));
  const causes = groupByCause(findings.filter(isShown), options.summaries, options.allFindings);
  const { ruleFor } = ruleWriter(options.allFindings);
  const divider = paint("dim", DIVIDER);
  const blocks = causes.flatMap((cause) => [divider, ...blockLines(cause, ruleFor(cause.findings[0]), options)]);
  const accepted = findings.filter((finding) => !isCounted(finding));
  const hidden = findings.filter((finding) => !isShown(finding) && isCounted(finding));
  return paragraphs(listsAll ? [] : acceptedLines(accepted), [
    ...blocks,
    ...(blocks.length > 0 ? [divider] : []),
    totalLine(findings),
    ...sharedLines(causes),
    ...hiddenLines(hidden),
  ]);
}

export function runFindingLines(run: readonly RunFinding[], paint: Paint): string[] {
  return paragraphs(
    ...run.map(({ kind, severity, description, remedy }) => [
      headline(severity, kind, paint),
      ...indent([...description.split("\n"), remedy].map(printable)),
    ]),
  );
}

export function placeOf({ location }: Pick<FindingSide, "location">): string {
  return `${location.file}:${location.range.start}`;
}

function blockLines({ findings, shared }: Cause, ownRule: RuleSelector, options: TextOptions): string[] {
  const [first] = findings;
  const { paint, listsAll, excerpt } = options;
  const sides = (finding: Finding): string[] =>
    (["provider", "consumer"] as const).flatMap((side) => [
      printable(`${side}: ${finding[side].summary} (${placeOf(finding[side])})`),
      ...indent([...furtherPlace(finding[side]), ...(excerpt?.(finding[side]) ?? [])]),
    ]);
  const boundary = (finding: Finding): string => printable(`boundary: ${spell(finding.boundary)}`);
  const ending = first.suppressed ? [acceptance(first)] : ruleLines({ findings, shared }, ownRule, options.rulesFile);
  const tail = ending.map((line) => paint("dim", printable(line)));
  const title = headline(first.severity, first.kind, paint);
  if (!shared) return [title, ...indent([printable(first.description), ...sides(first), boundary(first), ...tail])];

  const listed = listsAll ? findings : findings.slice(0, BOUNDARIES_SHOWN);
  const rest = findings.length - listed.length;
  const { name, file, line } = shared.origin;
  return [
    `${title} at ${counted(new Set(findings.map((each) => spell(each.boundary))).size, "boundary")}`,
    ...indent([
      printable(first.description),
      printable(`comes from: ${name} (${file}:${line})`),
      ...listed.flatMap((finding) => [boundary(finding), ...indent(sides(finding))]),
      ...(rest > 0 ? [`and ${rest} more. Run the same command with --all to list them.`] : []),
      ...tail,
    ]),
  ];
}

function furtherPlace({ readAt, givenAt }: FindingSide): string[] {
  const at = readAt ?? givenAt;
  return at ? [printable(`${readAt ? "read" : "given"} at ${at.file}:${at.line}`)] : [];
}

function ruleLines({ findings, shared }: Cause, ownRule: RuleSelector, file: string): string[] {
  const paste = (which: string, rule: RuleSelector): string[] => [
    `to silence ${which}, add to the rules in ${file}:`,
    ...indent(formatRule({ ...rule, reason: "TODO say why you accept this" })),
  ];
  const [{ provider, consumer }] = findings;
  if (!shared) return provider.transitionId || consumer.transitionId ? paste("this one", ownRule) : [];
  if (shared.rule && shared.alsoAccepts === 0) return paste(`it at all ${findings.length}`, shared.rule);
  const caution = `Without its boundary, the rule would also accept ${counted(shared.alsoAccepts, "other finding")}.`;
  return [...paste("it at the first boundary", ownRule), ...(shared.rule ? [caution] : [])];
}

function headline(severity: Severity, kind: string, paint: Paint): string {
  return `${paint(COLOURS[severity], `[${severity.toUpperCase()}]`)} ${paint("bold", kind)}`;
}

function spell(binding: BoundaryBinding): string {
  const { recognition, transport, semantics } = binding;
  const route = semantics.name === "rest" && semantics.method && semantics.path;
  return `${recognition} (${transport}) ${route ? `${semantics.method} ${semantics.path}` : boundaryLabel(binding)}`;
}

function acceptance({ suppressed }: Finding): string {
  const how = suppressed?.originalSeverity ? `downgraded from ${suppressed.originalSeverity}` : "accepted";
  return `${how}: ${suppressed?.reason}`;
}

function acceptedLines(accepted: readonly Finding[]): string[] {
  const lines = accepted.map(
    ({ kind, boundary, suppressed }) => `${kind} at ${boundaryLabel(boundary)}: ${suppressed?.reason}`,
  );
  return lines.length > 0 ? ["Accepted by a rule, and not counted:", ...indent(lines.map(printable))] : [];
}

function totalLine(findings: readonly Finding[]): string {
  const due = findings.filter((finding) => isCounted(finding) && finding.kind !== "lowConfidence");
  const bySeverity = (["error", "warning", "info"] as const).map(
    (level) => `${due.filter(({ severity }) => severity === level).length} ${level}`,
  );
  const accepted = findings.filter((finding) => !isCounted(finding)).length;
  return `${counted(due.length, "finding")}: ${bySeverity.join(", ")}${accepted > 0 ? ` (${accepted} accepted)` : ""}`;
}

function sharedLines(causes: readonly Cause[]): string[] {
  const shared = causes.filter((cause) => cause.shared);
  const members = shared.reduce((sum, { findings }) => sum + findings.length, 0);
  if (members === 0) return [];
  return [
    `${members} of them come from ${counted(shared.length, "shared cause")}, each printed once with the boundaries it reaches.`,
  ];
}

function hiddenLines(hidden: readonly Finding[]): string[] {
  const kinds = [...new Set(hidden.map(({ kind }) => kind))].sort();
  const counts = kinds.map((kind) => `${hidden.filter((finding) => finding.kind === kind).length} ${kind}`);
  return counts.length > 0 ? [`Not shown: ${counts.join(", ")}. Run the same command with --all to see them.`] : [];
}
