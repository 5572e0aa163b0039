// A read's summaries as bytes, one on each line. JSON has no tab or line end of its own, so tabs can divide a line:
//
//   the fields before the transitions ⇥ the transitions ⇥ the fields after them ⇥ the distinct interactions
//
// Nearly all of it is the transitions. They are parsed only when they are needed, and most checks need only the last
// part, which is no part of the summary itself. A line with no tab is a whole summary.

import type { BehavioralSummary } from "@suss/behavioral-ir";
import { offerInteractions } from "@suss/checker";

const TAB = 9;

interface Parsed {
  line: Buffer;
  readonly summary: BehavioralSummary;
}

/** Parses the results of one read. A summary that the last result also had is the same object. */
export class LineParser {
  #known: Parsed[] = [];

  parse(lines: readonly Buffer[]): BehavioralSummary[] {
    const earlier = new Map(this.#known.map((entry) => [entry.line, entry]));
    const kept = new Set(lines);
    const byLength = new Map<number, Parsed[]>();
    for (const entry of this.#known.filter(({ line }) => !kept.has(line)))
      byLength.set(entry.line.length, [...(byLength.get(entry.line.length) ?? []), entry]);
    const takeEqual = (line: Buffer): Parsed | undefined => {
      const alike = byLength.get(line.length) ?? [];
      const at = alike.findIndex((entry) => entry.line.equals(line));
      // The earlier result's bytes can then be freed.
      return at < 0 ? undefined : Object.assign(alike.splice(at, 1)[0] as Parsed, { line });
    };
    this.#known = lines.map((line) => earlier.get(line) ?? takeEqual(line) ?? parsed(line));
    return this.#known.map(({ summary }) => summary);
  }
}

function parsed(line: Buffer): Parsed {
  const [start, , end] = partsOf(line);
  const entry = { line, summary: JSON.parse(end ? `${start}[]${end}` : `${start}`) as BehavioralSummary };
  if (!end) return entry;
  const part = <Data>(index: number): Data => JSON.parse(String(partsOf(entry.line)[index]));
  let transitions: BehavioralSummary["transitions"] | undefined;
  Object.defineProperty(entry.summary, "transitions", {
    get: () => {
      transitions ??= part(1);
      return transitions;
    },
    set: (given) => {
      transitions = given;
    },
  });
  offerInteractions(entry.summary, () => part(3));
  return entry;
}

function partsOf(line: Buffer): Buffer[] {
  const parts: Buffer[] = [];
  let start = 0;
  for (let tab = line.indexOf(TAB); tab >= 0; tab = line.indexOf(TAB, start)) {
    parts.push(line.subarray(start, tab));
    start = tab + 1;
  }
  return [...parts, line.subarray(start, -1)];
}

/** A summary file, as `formatSummaries` writes it. */
export function fileOf(lines: readonly Buffer[]): Buffer {
  if (lines.length === 0) return Buffer.from("[]\n");
  const [open, comma, close] = ["[\n", ",\n", "\n]\n"].map((text) => Buffer.from(text)) as [Buffer, Buffer, Buffer];
  return Buffer.concat([
    ...lines.flatMap((line, at) => [at === 0 ? open : comma, ...partsOf(line).slice(0, 3)]),
    close,
  ]);
}
