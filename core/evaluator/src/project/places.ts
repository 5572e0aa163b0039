import type { Range } from "@suss/behavioral-ir";
import type { Span } from "@suss/syntax";
import { shorten } from "../logic/conditions.js";
import type { Fn, Mod, Site } from "../values/types.js";
import { holdsBody, noteBody } from "./parts.js";

export function quote(module: Mod, at: Span): string {
  return shorten(textAt(module, at));
}

/** The text of code that has been run. */
export function textAt(module: Mod, at: Span): string {
  if (!module.lowered) return "";
  module.isQuotedWhole ||= holdsBody(module.lowered, at);
  return module.lowered.unnotedText.slice(at.start, at.end);
}

export function sourceOf(fn: Fn): string {
  noteBody(fn);
  return fn.frame.module.lowered?.unnotedText.slice(fn.node.start, fn.node.end) ?? "";
}

export function siteOf(fn: Fn): Site {
  return { module: fn.frame.module, start: fn.node.start, end: fn.node.end };
}

export function siteKey({ module, start }: Site): string {
  module.note(module.file);
  return `${module.file}:${start}`;
}

export function contains(outer: Site, module: Mod, inner: Span): boolean {
  return outer.module === module && outer.start <= inner.start && inner.end <= outer.end;
}

export function linesOf({ module, start, end }: Site): Range {
  return { start: lineAt(module, start), end: lineAt(module, Math.max(start, end - 1)) };
}

export function lineAt(module: Mod, offset: number): number {
  module.note(module.file);
  module.lineStarts ??= lineStartsOf(module.lowered?.text ?? "");
  const starts = module.lineStarts;
  let low = 0;
  let high = starts.length;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((starts[middle] as number) <= offset) low = middle;
    else high = middle;
  }
  return low + 1;
}

/** What a call calls, as it is written. Any other node is quoted whole. */
export function calleeText(module: Mod, at: Span): string {
  return quote(module, "callee" in at ? (at.callee as Span) : at);
}

function lineStartsOf(text: string): number[] {
  const starts = [0];
  const lineEnd = /\r\n?|\n/g;
  while (lineEnd.test(text)) starts.push(lineEnd.lastIndex);
  return starts;
}
