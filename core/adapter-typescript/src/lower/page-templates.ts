// What a server's template puts into a script is not known. Each such tag becomes a run of one rare letter, which is a
// name where code is expected and a hole inside a string.
import type { Node, Span } from "@suss/syntax";
import * as make from "./nodes.js";

const FILLER = "\u01C2";
const FILLED = new RegExp(`${FILLER}+`);
const OUTPUT_TAG = /\{\{\{?.*?\}?\}\}|<%[=-][\s\S]*?%>/g;
const OTHER_TAG = /\{%[\s\S]*?%\}|<%[\s\S]*?%>|\{#.*?#\}|\{\{[#/^!].*?\}\}|\{\{else\}\}/g;

/** The result is as long as the script. */
export function withoutTags(script: string): string {
  return script
    .replace(OTHER_TAG, (tag) => (/^<%[=-]/.test(tag) ? tag : " ".repeat(tag.length)))
    .replace(OUTPUT_TAG, (tag) => FILLER.repeat(tag.length));
}

export function textWithHoles(at: Span, text: string): Node {
  if (!text.includes(FILLER)) return make.literal(at, text);
  const parts = text.split(FILLED).flatMap((piece) => [make.opaque(at, "template tag"), make.literal(at, piece)]);
  return { type: "template", ...at, parts: parts.slice(1) };
}
