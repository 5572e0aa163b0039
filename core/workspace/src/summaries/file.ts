import { type BehavioralSummary, safeParseSummaries } from "@suss/behavioral-ir";
import { parseDocument, readText, UserError } from "@suss/documents";

/** One JSON array with a summary on each line, so that a line diff of two files is readable. */
export function formatSummaries(summaries: readonly BehavioralSummary[]): string {
  return summaries.length === 0 ? "[]\n" : `[\n${summaries.map((summary) => JSON.stringify(summary)).join(",\n")}\n]\n`;
}

/** Reads, validates and upgrades a summary file. Errors call it `name`. */
export function readSummaryFile(location: string, name = location): BehavioralSummary[] {
  const text = readText(location, name);
  const json = parseJson(text, name);
  if (!Array.isArray(json)) throw new UserError("is not a summary file, which holds one JSON array.", { file: name });
  const { data, error } = parseSafely(json, name);
  if (!error) return data;
  const { path = [], message } = error.issues[0] ?? {};
  const keys = path.map((key) => (typeof key === "number" ? key : String(key)));
  const line = parseDocument(text, name, "json").linesOf(keys).start;
  throw new UserError(`is not a summary file: ${keys.join(".")}: ${message}`, { file: name, line });
}

/** The built-in parser is much the faster. The other one allows comments and knows the line of a fault. */
function parseJson(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return parseDocument(text, name, "json").data;
  }
}

function parseSafely(json: unknown, name: string): ReturnType<typeof safeParseSummaries> {
  try {
    return safeParseSummaries(json);
  } catch (cause) {
    if (cause instanceof RangeError) throw new UserError("nests too deeply to be read.", { file: name, cause });
    throw cause;
  }
}
