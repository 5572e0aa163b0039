import type { BehavioralSummary } from "@suss/behavioral-ir";

const LINE_END = 10;

export function linesOf(summaries: readonly BehavioralSummary[]): Buffer[] {
  return splitLines(Buffer.from(summaries.map((summary) => `${JSON.stringify(summary)}\n`).join("")));
}

/** Each line keeps its line end. */
export function splitLines(bytes: Buffer): Buffer[] {
  const lines: Buffer[] = [];
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(LINE_END, start) + 1 || bytes.length;
    lines.push(bytes.subarray(start, end));
    start = end;
  }
  return lines;
}
