import type { ContractDocument } from "@suss/extractor";
import { UserError } from "./error.js";
import { parseJson } from "./formats/json.js";
import { parseToml } from "./formats/toml.js";
import { parseLenientYaml, parseYaml } from "./formats/yaml.js";
import { DOCUMENT_LIMITS } from "./limits.js";
import { readText, tooLarge } from "./text.js";

const PARSERS = { json: parseJson, yaml: parseYaml, "lenient-yaml": parseLenientYaml, toml: parseToml };
const TOO_DEEP = `is refused: it nests deeper than the limit of ${DOCUMENT_LIMITS.depth} levels`;

export type DocumentFormat = keyof typeof PARSERS;

/** A parsed file that still knows its lines, which count from 1. */
export interface Document extends ContractDocument {
  /** What errors call it. */
  readonly file: string;
}

/** Reads JSON (comments and trailing commas allowed), YAML or TOML. Errors call the file `name`. */
export function readDocument(path: string, name = path): Document {
  const text = readText(path, name);
  return parseDocument(text, name, formatOf(path, text));
}

/** The format follows the file's extension, or else the first character of the text. */
export function parseDocument(text: string, file: string, format = formatOf(file, text)): Document {
  const lineAt = lineFinder(text);
  const fail = (reason: string, offset?: number): never => {
    if (offset === undefined) throw new UserError(reason, { file });
    const line = lineAt(offset);
    throw new UserError(reason + pastingHint(text, line), { file, line });
  };
  if (format !== "json" && text.length > DOCUMENT_LIMITS.markupBytes) {
    fail(`is refused: ${tooLarge(DOCUMENT_LIMITS.markupBytes)}`);
  }
  try {
    const { data, spanOf } = PARSERS[format](text, fail);
    if (nestsDeeper(data, DOCUMENT_LIMITS.depth)) fail(TOO_DEEP);
    return {
      file,
      data,
      linesOf(path) {
        const [start, end] = spanOf(path);
        return { start: lineAt(start), end: lineAt(start + text.slice(start, end).trimEnd().length) };
      },
    };
  } catch (error) {
    if (error instanceof RangeError) fail(TOO_DEEP);
    throw error;
  }
}

/** As `parseDocument`, for a file that was written for another tool. */
export function parseContract(text: string, file: string): Document {
  const format = formatOf(file, text);
  return parseDocument(text, file, format === "yaml" ? "lenient-yaml" : format);
}

/** What text copied from a page or a chat brings along, and a parser's own words do not explain. */
function pastingHint(text: string, line: number): string {
  if (text.trimStart().startsWith("```")) return ". Remove the ``` lines around the text.";
  const hasHardSpace = text.split("\n", line).at(-1)?.includes("\u00a0");
  return hasHardSpace ? ". The line has a non-breaking space: type a plain one." : "";
}

function formatOf(file: string, text: string): DocumentFormat {
  if (/\.jsonc?$/i.test(file)) return "json";
  if (/\.toml$/i.test(file)) return "toml";
  return !/\.ya?ml$/i.test(file) && /^\s*(\{\s*["}/]|\[\s*(\]|\{\s*"))/.test(text) ? "json" : "yaml";
}

function nestsDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => nestsDeeper(child, levels - 1));
}

function lineFinder(text: string): (offset: number) => number {
  let breaks: number[] | undefined;
  return (offset) => {
    breaks ??= Array.from(text.matchAll(/\n/g), ({ index }) => index);
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((breaks[middle] ?? 0) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}
