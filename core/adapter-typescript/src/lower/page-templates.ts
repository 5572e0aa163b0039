// What a server's template puts into a script is not known. Each such tag becomes a run of one rare letter, which is a
// name where code is expected and a hole inside a string. One that asks for a route's path keeps the route's name.
import type { Node, Span } from "@suss/syntax";
import { helperIn } from "../route-helpers.js";
import * as make from "./nodes.js";

const FILLER = "\u01C2";
/** Before the run, a helper's name has this letter in front and in place of each dot. */
const MARK = "\u01C1";
const FILLED = new RegExp(`((?:${MARK}\\w+)*${FILLER}+)`);
const OUTPUT_TAG = /\{\{\{?.*?\}?\}\}|<%[=-][\s\S]*?%>/g;
const LONG_TAG = /\{\{[^{}]*\}\}/g;
const INTERPOLATION = /#\{(?:[^{}\n]|\{(?:[^{}\n]|\{[^{}\n]*\})*\})*\}/g;
const OTHER_TAG = /\{%[\s\S]*?%\}|<%[\s\S]*?%>|\{#.*?#\}|\{\{[#/^!].*?\}\}|\{\{else\}\}/g;

/** The result is as long as the script. */
export function withoutTags(script: string): string {
  return script
    .replace(OTHER_TAG, (tag) => (/^<%[=-]/.test(tag) ? tag : " ".repeat(tag.length)))
    .replace(OUTPUT_TAG, filled);
}

/** The same for a whole page, where a tag may take several lines. */
export function withoutMarkupTags(page: string): string {
  return withoutTags(page).replace(LONG_TAG, filled);
}

/** The same for a script in Slim or Haml, whose tags are Ruby's interpolations. */
export function withoutInterpolation(script: string): string {
  return script.replace(INTERPOLATION, filled);
}

function filled(tag: string): string {
  const helper = helperIn(tag);
  return (helper ? `.${helper}`.replaceAll(".", MARK) : "").padEnd(tag.length, FILLER);
}

/** Whether a name stands for a tag that asks for a route's path, as `{{ url_for("notes.show") | tojson }}` does. */
export function isRouteTag(name: string): boolean {
  return name.startsWith(MARK);
}

export function textWithHoles(at: Span, text: string): Node {
  if (!text.includes(FILLER)) return make.literal(at, text);
  let end = at.start + 1;
  const parts = text.split(FILLED).map((piece, index) => {
    end += piece.length;
    // Each tag is named after its own text.
    return index % 2 ? holeFor({ start: end - piece.length, end }, piece) : make.literal(at, piece);
  });
  return { type: "template", ...at, parts };
}

function holeFor(at: Span, text: string): Node {
  const helper = text.replaceAll(FILLER, "").slice(1).replaceAll(MARK, ".");
  const tag = make.opaque(at, "template tag");
  return helper ? make.call(at, make.member(at, tag, helper), []) : tag;
}
