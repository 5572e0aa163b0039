import { type Document, problemsOf, readDocument, UserError } from "@suss/documents";
import { type IntentDoc, IntentDocSchema, type IntentSummary } from "@suss/intent-ir";

export interface IntentProblem {
  file: string;
  line?: number;
  message: string;
}

export type IntentFile =
  | { state: "valid"; intent: IntentSummary }
  /** An inferred document whose only fault is the blanks that a person has to fill in. */
  | { state: "draft"; intent: IntentSummary }
  | { state: "broken"; problems: IntentProblem[] };

const BLANKS = new Set<unknown>(["title", "purpose", "audience", "when", "expect"]);

/** Reads one document. Problems and findings call the file `name`. */
export function readIntentFile(path: string, name = path): IntentFile {
  try {
    return judge(readDocument(path, name));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { state: "broken", problems: [{ file: name, line: error.line, message: error.reason }] };
  }
}

function judge(document: Document): IntentFile {
  const { file, data } = document;
  const parsed = IntentDocSchema.safeParse(data);
  if (parsed.success) return { state: "valid", intent: located(parsed.data, document) };
  if (data === null || data === undefined)
    return { state: "broken", problems: [{ file, line: 1, message: "is empty" }] };

  const problems = problemsOf(document, IntentDocSchema);
  const onlyBlanks = problems.every(({ path, message }) => BLANKS.has(path.at(-1)) && message.endsWith("is blank"));
  const draft = data as IntentDoc;
  if (onlyBlanks && draft.source === "inferred") return { state: "draft", intent: located(draft, document) };
  return { state: "broken", problems: problems.map(({ line, message }) => ({ file, line, message })) };
}

function located(intent: IntentDoc, document: Document): IntentSummary {
  const within = (path: string[], value: unknown, depth: number): string[][] =>
    depth > 0 && typeof value === "object" && value !== null
      ? Object.entries(value).flatMap(([key, child]) => [[...path, key], ...within([...path, key], child, depth - 1)])
      : [];
  const lineOf = (path: string[]): number =>
    document.linesOf(path.map((key) => (/^\d+$/.test(key) ? Number(key) : key))).start;
  const lines = Object.fromEntries(within([], intent, 5).map((path) => [path.join("."), lineOf(path)]));
  return { ...intent, origin: { file: document.file, lines } };
}
