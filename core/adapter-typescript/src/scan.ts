// What can be learnt from a file's text without parsing it. Comments and strings may add to the results.
import type { Writes } from "@suss/syntax";
import { runsInPage, scanScriptNames } from "./resolve/page-scripts.js";
import { plainSpecifier } from "./resolve/registries.js";

const SPECIFIER = /\b(?:from|import|require)\s*(?:\(\s*(?:\/\*[^*]*\*\/\s*)?)?(["'`])([^"'`\n]+)\1/g;

export function scanImports(text: string, file: string, autoImported?: readonly string[]): string[] {
  const written = new Set(Array.from(text.matchAll(SPECIFIER), (match) => plainSpecifier(match[2] ?? "")));
  return [...written, ...(autoImported ?? (runsInPage(file) ? scanScriptNames(text) : []))];
}

// Matching the operator and reading backwards is several times faster than trying every name.
const CHANGE =
  /(?:\*\*|\|\||&&|\?\?|[-+*/%&|^])?=(?![=>])|\+\+|--|\.(?:push|unshift|pop|shift|splice|set|add|delete|clear)\(|\bdelete |\bObject\.assign\(/g;
const PLACE_AFTER = /[\w$#.]+\[?/y;
const NAME_CHARACTER = /[\w$#.]/;
const DECLARATION =
  /(?:\b(?:const|let|var|type|using|import|static|readonly|private|public|protected|override)|[:|&<])\s*$/;
const BEFORE_ITEM = /(?:,|(?:[(,]|\b(?:const|let|var))\s*\{|[\w$]\(|=\s*(?:async\s*)?\()\s*$/;
const PLAIN_DEFAULT = /= *(?:"[^"\n]*"|'[^'\n]*'|[\w$.-]+|\[\]|\{\})\s*[,)}]/y;
const DEFINITION = /^(?:module\.)?exports(?:\.[\w$]+)?$|\.prototype\.[\w$]+$/;

type Found = { [Kind in keyof Writes]: string[] };

export function scanWrites(text: string): Writes {
  const found: Found = { own: [], fields: [], contents: [] };
  for (const { 0: token, index } of text.matchAll(CHANGE)) {
    if (token.startsWith(".")) addContents(found, placeBefore(text, index).place);
    else if (token === "delete " || token.endsWith("("))
      addChangedOperand(found, token, placeAfter(text, index + token.length));
    else for (const place of assignedPlaces(text, index, token)) addPlace(found, place);
  }
  if (text.includes("<script"))
    for (const match of text.matchAll(BINDING)) addPlace(found, match.findLast(Boolean) ?? "");
  return found;
}

/** What a component's markup or its parent sets: `bind:value={title}`, `bind:title`, `v-model="title"` and `export let title`. */
const BINDING = /\bbind:(\w+)(?:=["']?\{([\w$.]+))?|\bv-model[\w:.-]*=["']([\w$.]+)|\bexport let (\w+)/g;

const PATTERN = /[;{(\n]\s*(?:\[([\w$#.,\s]+)\]|\{([\w$#.,:\s]+)\}) *$/;

function assignedPlaces(text: string, index: number, operator: string): string[] {
  const last = text[text[index - 1] === " " ? index - 2 : index - 1];
  const found = last === "]" || last === "}" ? PATTERN.exec(text.slice(Math.max(0, index - 120), index)) : null;
  // A parameter's default looks the same as a pattern in brackets, and is nearly always empty.
  if (!found || /^= *(\{\}|\[\])/.test(text.slice(index, index + 5))) return [assignedPlace(text, index, operator)];
  return (found[1] ?? found[2] ?? "").split(",").map((item) => item.replace(/.*:/s, "").trim());
}

/** The place that an operator writes. One that is written by key ends in `[`. */
function assignedPlace(text: string, index: number, operator: string): string {
  let end = index;
  while (text[end - 1] === " " || text[end - 1] === "\t") end--;
  if (text[end - 1] === "]") return `${placeBefore(text, openingBracket(text, end - 1)).place}[`;
  const { place, start } = placeBefore(text, end);
  if (place === "" && !operator.endsWith("=")) return placeAfter(text, index + 2);
  if (operator !== "=" || place.includes(".")) return place;
  const isAttribute = end === index && /["'{]/.test(text[index + 1] ?? "");
  return isAttribute || isDeclaration(text, start) || isDefault(text, start, index) ? "" : place;
}

/** A plain value for an item of a parameter list or a pattern, as in `(schema, part = "body")`. */
function isDefault(text: string, start: number, operator: number): boolean {
  PLAIN_DEFAULT.lastIndex = operator;
  return PLAIN_DEFAULT.test(text) && BEFORE_ITEM.test(text.slice(Math.max(0, start - 40), start));
}

/** A declaration, or an annotated variable or parameter. `case 1: x = 2` is told apart by its keyword. */
function isDeclaration(text: string, start: number): boolean {
  const before = text.slice(Math.max(0, start - 40), start);
  return DECLARATION.test(before) && !/(?:\bcase\b[^:]*|\bdefault\s*):\s*$/.test(before);
}

function addChangedOperand(found: Found, token: string, place: string): void {
  if (token === "delete " && place.includes(".")) addPlace(found, place);
  else addContents(found, place);
}

function addPlace(found: Found, place: string): void {
  const name = lastName(place);
  if (name === "" || DEFINITION.test(place)) return;
  if (place.endsWith("[")) addContents(found, place);
  else if (place === name) found.own.push(name);
  else if (place === `this.${name}`) found.own.push(`.${name}`);
  else {
    const holder = lastName(place.slice(0, -name.length - 1));
    found.fields.push(name, `${holder}.${name}`);
    found.own.push(`${holder}.*`);
  }
}

function addContents(found: Found, place: string): void {
  const name = lastName(place.replace("[", ""));
  if (name !== "" && !/^(?:const|let|var)$/.test(name)) found.contents.push(name);
}

function lastName(place: string): string {
  return place.slice(place.lastIndexOf(".") + 1);
}

function placeBefore(text: string, position: number): { place: string; start: number } {
  let end = position;
  while (end > 0 && /[\s?!]/.test(text[end - 1] ?? "") && text[position] === ".") end--;
  let start = end;
  while (start > 0 && NAME_CHARACTER.test(text[start - 1] ?? "")) start--;
  return { place: text.slice(start, end), start };
}

function placeAfter(text: string, position: number): string {
  PLACE_AFTER.lastIndex = position;
  return PLACE_AFTER.exec(text)?.[0] ?? "";
}

function openingBracket(text: string, closing: number): number {
  let depth = 0;
  for (let index = closing; index > Math.max(0, closing - 200); index--) {
    if (text[index] === "]") depth++;
    else if (text[index] === "[" && --depth === 0) return index;
  }
  return 0;
}
