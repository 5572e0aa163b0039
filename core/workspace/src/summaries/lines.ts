// A read's summaries as bytes: one on each line, with a tab on either side of its transitions. JSON has no other tab or
// line end, so a summary can be told from its last version, and its transitions left unparsed until they are needed.
import type { BehavioralSummary } from "@suss/behavioral-ir";

const [TAB, LINE_END] = [9, 10];

type Line = readonly [start: string, transitions: Buffer, end: string];

/** `before` and `after` are the other fields, as JSON. */
export function lineAround(before: string, transitions: Buffer, after: string): Line {
  return [`{${before},"transitions":\t`, transitions, `\t,${after}}\n`];
}

export function joinLines(lines: readonly Line[]): Buffer {
  const parts = lines.flat();
  // Never a slice of a shared pool, so that it can be handed to another thread.
  const bytes = Buffer.allocUnsafeSlow(parts.reduce((sum, part) => sum + Buffer.byteLength(part), 0));
  let at = 0;
  for (const part of parts) at += typeof part === "string" ? bytes.write(part, at) : part.copy(bytes, at);
  return bytes;
}

export function linesOf(summaries: readonly BehavioralSummary[]): Buffer {
  return joinLines(summaries.map((summary) => [JSON.stringify(summary), Buffer.alloc(0), "\n"]));
}

/** Parses the results of one read. A summary that the last result also had is the same object. */
export class LineParser {
  #known = new Map<string, { transitions: Buffer | undefined; summary: BehavioralSummary }>();

  parse(bytes: Buffer): BehavioralSummary[] {
    const earlier = this.#known;
    this.#known = new Map();
    return split(bytes).map(([start, transitions, end]) => {
      const outline = transitions ? `${start}[]${end}` : `${start}`;
      const known = earlier.get(outline);
      const isSame = known && (!transitions || known.transitions?.equals(transitions));
      const entry = isSame ? known : parsed(outline, transitions);
      // The earlier result's bytes can then be freed.
      entry.transitions = transitions;
      this.#known.set(outline, entry);
      return entry.summary;
    });
  }
}

function parsed(
  outline: string,
  transitions: Buffer | undefined,
): { transitions: Buffer | undefined; summary: BehavioralSummary } {
  const entry = { transitions, summary: JSON.parse(outline) as BehavioralSummary };
  let value: BehavioralSummary["transitions"] | undefined;
  if (transitions) {
    Object.defineProperty(entry.summary, "transitions", {
      get: () => {
        value ??= JSON.parse(String(entry.transitions));
        return value;
      },
      set: (given) => {
        value = given;
      },
    });
  }
  return entry;
}

function split(bytes: Buffer): Buffer[][] {
  const lines: Buffer[][] = [];
  for (let start = 0; start < bytes.length; ) {
    const line = bytes.subarray(start, bytes.indexOf(LINE_END, start));
    const [first, last] = [line.indexOf(TAB), line.lastIndexOf(TAB)];
    lines.push(first < 0 ? [line] : [line.subarray(0, first), line.subarray(first + 1, last), line.subarray(last + 1)]);
    start += line.length + 1;
  }
  return lines;
}

/** A summary file, as `formatSummaries` writes it. */
export function fileOf(bytes: Buffer): Buffer {
  const lines = split(bytes);
  if (lines.length === 0) return Buffer.from("[]\n");
  const [open, comma, close] = ["[\n", ",\n", "\n]\n"].map((text) => Buffer.from(text)) as [Buffer, Buffer, Buffer];
  return Buffer.concat([...lines.flatMap((parts, index) => [index === 0 ? open : comma, ...parts]), close]);
}
