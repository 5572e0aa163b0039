import type { ChangeListResult, EntryVerdict, Unasked } from "@suss/checker-intent";

const HEADINGS = { done: "done", notDone: "not done", unchecked: "unchecked" };
const WIDTH = "unrequested  ".length;

/** The verdicts on a change list, for the agent that wrote it and the person who asked. */
export function changeListText(result: ChangeListResult): string {
  const { entries, notAsked, explained, fromWrappers } = result;
  const withVerdict = (verdict: string): EntryVerdict[] => entries.filter((entry) => entry.verdict === verdict);
  const unrequested = entries.filter(({ requested }) => requested === false);
  const sections = [
    ...Object.entries(HEADINGS).map(([verdict, heading]) => section(heading, withVerdict(verdict).flatMap(entryLines))),
    section("not asked", notAsked.flatMap(boundaryLines)),
    section(
      "explained",
      explained.flatMap(({ said, why, boundaries }) => [
        said,
        `  why: ${why}`,
        ...boundaries.flatMap(boundaryLines).map(inset),
      ]),
    ),
    section(
      "unrequested",
      unrequested.flatMap(({ said, asked }) => [
        said,
        asked === null ? "  It quotes no request." : `  No message says "${asked}".`,
      ]),
    ),
    section(
      "wrappers",
      fromWrappers.flatMap(({ from, line, at }) => [`${line}  ${from.file}::${from.name}`, `  at ${at.join(", ")}`]),
    ),
  ];
  return [headline(result), ...sections.filter(Boolean)].join("\n\n");
}

function headline({ entries, notAsked, explained }: ChangeListResult): string {
  const counts = Object.entries(HEADINGS).map(([verdict, heading]): [number, string] => [
    entries.filter((entry) => entry.verdict === verdict).length,
    heading,
  ]);
  counts.push([explained.length, "explained"]);
  counts.push([notAsked.length, `${notAsked.length === 1 ? "boundary" : "boundaries"} changed where nobody asked`]);
  const parts = counts.filter(([count]) => count > 0).map(([count, what]) => `${count} ${what}`);
  if (parts.length === 0) return "The list has no entries, and no boundary changed.";
  return `${[parts.slice(0, -1).join(", "), parts.at(-1)].filter(Boolean).join(" and ")}.`;
}

function entryLines({ said, units, reason }: EntryVerdict): string[] {
  return [[said, ...units].join("  "), ...(reason ? [inset(reason)] : [])];
}

function boundaryLines({ does, boundary, units, lines }: Unasked): string[] {
  return [[`${does} ${boundary}`, ...units].join("  "), ...lines.map(inset)];
}

function section(heading: string, lines: readonly string[]): string {
  return lines
    .map((line, index) => (index === 0 ? heading : "").padEnd(WIDTH) + line.replace(/\s*\n\s*/g, " ").trimEnd())
    .join("\n");
}

const inset = (line: string): string => `  ${line}`;
