import path from "node:path";
import { type BehavioralSummary, readMetadata, summaryRef } from "@suss/behavioral-ir";
import type { FindingSide } from "@suss/checker";
import { readText } from "@suss/documents";
import { type Paint, printable } from "../output/text.js";

const WIDTH = 110;

/** Shows the line that a side points at: that of its transition, else the first of its unit. */
export function excerpts(
  root: string,
  summaries: readonly BehavioralSummary[],
  paint: Paint,
): (side: FindingSide) => string[] {
  const units = new Map(summaries.map((unit) => [`${summaryRef(unit)}:${unit.location.range.start}`, unit]));
  const files = new Map<string, string[]>();
  return ({ summary, location, transitionId, readAt, givenAt }) => {
    const at = readAt ?? givenAt;
    const transition = units
      .get(`${summary}:${location.range.start}`)
      ?.transitions.find(({ id }) => id === transitionId);
    const wrapper = transition && readMetadata(transition, "wrappers").from;
    const file = (at?.file ?? wrapper?.file ?? location.file).replace(/^[\w-]+:/, "");
    const line = at?.line ?? wrapper?.line ?? transition?.location.start ?? location.range.start;
    if (!files.has(file)) files.set(file, linesOf(path.join(root, file)));
    const code = files.get(file)?.[line - 1]?.trim().replaceAll("\t", " ");
    const gutter = `${wrapper ? `${printable(file)}:` : ""}${line} │`;
    return code
      ? [`${paint("dim", gutter)} ${printable(code.length > WIDTH ? `${code.slice(0, WIDTH)}…` : code)}`]
      : [];
  };
}

/** Summaries may have been written on another machine, or from a URL. */
function linesOf(file: string): string[] {
  try {
    return readText(file).split("\n");
  } catch {
    return [];
  }
}
