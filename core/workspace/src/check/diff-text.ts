import type { BoundaryChange, EffectChange, OutcomeChange, SummaryDiff } from "@suss/checker";
import { counted, indent, paragraphs, printable } from "@suss/documents";

export interface DiffOptions {
  /** These files go last: whoever reviews the change reads them anyway. */
  changedFiles?: readonly string[];
  /** The most characters to write. Whole blocks are left out, and counted. */
  budget?: number;
  /** How many calls to show on the way to an effect. */
  chain?: number | "full";
}

const MARKS = { added: "+", removed: "-", changed: "~" };
const DEFAULT_CHAIN = 3;
const MAX_NAMED = 5;
const ROOM_FOR_COUNT = 60;

/** The text of `inspect --diff`. */
export function diffLines(
  diff: SummaryDiff,
  { changedFiles = [], budget, chain = DEFAULT_CHAIN }: DiffOptions = {},
): string[] {
  if (diff.changed === 0 && diff.boundaries.length === 0) return ["No behaviour changed."];
  const causeKey = ({ from, change, outcome }: Omit<OutcomeChange, "transitionId">): string =>
    JSON.stringify([from, change, outcome]);
  const shared = new Set(diff.causes.map(causeKey));
  const own = diff.boundaries
    .map((each) => ({
      ...each,
      outcomes: each.outcomes.filter((line) => each.change !== "changed" || !shared.has(causeKey(line))),
    }))
    .filter(({ change, outcomes, effects }) => change !== "changed" || outcomes.length + effects.length > 0);
  const blocks = [
    ...own.map((boundary) => boundaryBlock(boundary, chain)),
    ...diff.causes.map(({ from, change, outcome, at, notAt, covered }) => [
      `From ${from.name}  ${from.file}`,
      `  ${MARKS[change]} ${outcome}`,
      `  at ${at.length} of ${counted(covered, "boundary")}: ${named(at)}`,
      ...(notAt.length > 0 ? [`  not at: ${named(notAt)}`] : []),
    ]),
    ...(diff.modules ? [["Modules", ...diff.modules.map((line) => `  + ${line}`)]] : []),
    ...fileBlocks(diff, new Set(changedFiles)),
  ].map((block) => block.map(printable));
  return withinBudget(countLine(diff), blocks, budget);
}

function countLine({ boundaries, changed }: SummaryDiff): string {
  if (boundaries.length === 0) return `No boundary changed. ${counted(changed, "unit")} did.`;
  return `${counted(boundaries.length, "boundary")} changed: ${amounts(boundaries) || counted(changed, "unit")}.`;
}

function amounts(boundaries: readonly BoundaryChange[]): string {
  const totals = [
    [boundaries.flatMap(({ outcomes }) => outcomes).length, "outcome"],
    [boundaries.flatMap(({ effects }) => effects).length, "effect"],
  ] as const;
  return totals.flatMap(([total, noun]) => (total > 0 ? counted(total, noun) : [])).join(", ");
}

function boundaryBlock(changed: BoundaryChange, chain: number | "full"): string[] {
  const { change, does, boundary, unit, outcomes, effects } = changed;
  const part = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? indent([title, ...indent(lines)]) : [];
  return [
    `${MARKS[change]} ${does} ${boundary}  ${unit}  (${amounts([changed]) || "no outcome read"})`,
    ...part("outcomes", outcomes.flatMap(outcomeLines)),
    ...part(
      "effects",
      effects.map((effect) => effectLine(effect, chain)),
    ),
  ];
}

function outcomeLines({ change, outcome, was, fields, from }: OutcomeChange): string[] {
  const origin = from ? `  from ${from.name}` : "";
  if (fields) return [`~ ${outcome.replace(/ [{(].*?(?= when | otherwise$|$)/, () => ` ${fields}`)}${origin}`];
  return was ? [`~ was ${was}`, `  now ${outcome}${origin}`] : [`${MARKS[change]} ${outcome}${origin}`];
}

function effectLine({ change, effect, through }: EffectChange, chain: number | "full"): string {
  const shown = chain === "full" ? through : through.slice(0, chain);
  const steps = shown.length < through.length ? [...shown, "..."] : shown;
  return `${MARKS[change]} ${effect}${shown.length > 0 ? `  through ${steps.join(" > ")}` : ""}`;
}

function fileBlocks({ summaries }: SummaryDiff, edited: Set<string>): string[][] {
  const isEdited = (file: string): boolean => edited.has(file.replace(/^[\w-]+:/, ""));
  const files = [...new Set(summaries.map(({ file }) => file))].sort(
    (a, b) => Number(isEdited(a)) - Number(isEdited(b)),
  );
  return files.map((file, index) => [
    ...(index === 0 ? ["Changes by file", ""] : []),
    `${file}${isEdited(file) ? "  (edited in this change)" : ""}`,
    ...summaries
      .filter((summary) => summary.file === file)
      .flatMap(({ change, summary, boundary, transitions }) => [
        `  ${MARKS[change]} ${summary.slice(file.length + 2)}${boundary ? `  ${boundary}` : ""}`,
        ...(change === "changed" && !boundary ? transitions : []).map(
          (each) => `      ${MARKS[each.change]} ${each.outcome}`,
        ),
      ]),
  ]);
}

function withinBudget(heading: string, blocks: string[][], budget = Number.POSITIVE_INFINITY): string[] {
  const whole = paragraphs([heading], ...blocks);
  if (whole.join("\n").length < budget) return whole;
  let room = budget - heading.length - ROOM_FOR_COUNT;
  const kept = blocks.filter((block) => {
    const size = block.join("\n").length + 2;
    const fits = size <= room;
    if (fits) room -= size;
    return fits;
  });
  return paragraphs([heading], ...kept, [`${counted(blocks.length - kept.length, "more block")} left out to fit.`]);
}

function named(keys: readonly string[]): string {
  const rest = keys.length - MAX_NAMED;
  return `${keys.slice(0, MAX_NAMED).join(", ")}${rest > 0 ? ` and ${rest} more` : ""}`;
}
