import type { z } from "zod";
import type { Document } from "./document.js";
import { UserError } from "./error.js";
import type { KeyPath } from "./formats/format.js";
import { didYouMean } from "./nearest.js";

export interface Problem {
  path: KeyPath;
  line: number;
  /** Starts with the path, such as `rules[0].kind: ...`. */
  message: string;
}

type Issue = z.core.$ZodIssue;
type Complaint = { path: KeyPath; text: string };

const MAX_SHOWN = 50;

/** The document's data as the schema reads it. Throws one error that lists the problems, one a line. */
export function validate<Schema extends z.ZodType>(document: Document, schema: Schema): z.output<Schema> {
  const result = schema.safeParse(document.data);
  if (result.success) return result.data;
  const problems = problemsOf(document, schema);
  const [first, ...others] = problems.slice(0, MAX_SHOWN);
  const lines = [first?.message, ...others.map(({ line, message }) => `${document.file}:${line}: ${message}`)];
  if (problems.length > MAX_SHOWN) lines.push(`and ${problems.length - MAX_SHOWN} more problems`);
  throw new UserError(lines.join("\n"), { file: document.file, line: first?.line, cause: result.error });
}

/** Everything that the schema rejects, in the order of the file. */
export function problemsOf(document: Document, schema: z.ZodType): Problem[] {
  // zod does not say which keys an object allows, but it shows the schema to an error map.
  const allowedKeys = new Map<unknown, string[]>();
  const { error } = schema.safeParse(document.data, {
    reportInput: true,
    error(issue) {
      const def = issue.code === "unrecognized_keys" ? issue.inst?._zod.def : undefined;
      if (def && "shape" in def && def.shape) allowedKeys.set(issue.keys, Object.keys(def.shape));
      return undefined;
    },
  });
  return (error?.issues ?? [])
    .flatMap((issue) => explain(issue, [], allowedKeys))
    .map(({ path, text }) => ({
      path,
      line: document.linesOf(path).start,
      message: path.length > 0 ? `${spell(path)}: ${text}` : text,
    }))
    .sort((a, b) => a.line - b.line);
}

function explain(issue: Issue, parent: KeyPath, allowedKeys: Map<unknown, string[]>): Complaint[] {
  const path = [...parent, ...issue.path.map((key) => (typeof key === "number" ? key : String(key)))];
  const { input } = issue;
  if (input === undefined && issue.code !== "custom") return [{ path, text: "is required." }];
  if (isBlank(issue)) return [{ path, text: path.length > 0 ? "must not be empty." : "is empty" }];
  switch (issue.code) {
    case "unrecognized_keys": {
      const allowed = allowedKeys.get(issue.keys) ?? [];
      return issue.keys.map((key) => ({ path: [...path, key], text: `is not a known key.${hint(key, allowed)}` }));
    }
    case "invalid_value":
      return [{ path, text: notOneOf(input, issue.values) }];
    case "invalid_union": {
      if (issue.discriminator && "options" in issue && issue.options) {
        const tag: unknown = Object(input)[issue.discriminator];
        return [{ path, text: notOneOf(tag, issue.options) }];
      }
      const closest = closestBranch(issue.errors);
      if (closest) return closest.flatMap((inner) => explain(inner, path, allowedKeys));
      const types = issue.errors.flat().flatMap((inner) => (inner.code === "invalid_type" ? [inner.expected] : []));
      const plain = issue.message === "Invalid input" && types.length > 0;
      return [{ path, text: plain ? `expected ${[...new Set(types)].join(" or ")}` : issue.message }];
    }
    default:
      return [{ path, text: issue.message.replace(/^Invalid input: /, "") }];
  }
}

/** YAML reads a key with nothing after it as null. */
function isBlank({ code, input }: Issue): boolean {
  return input === null ? code === "invalid_type" || code === "invalid_union" : input === "" && code === "too_small";
}

/** The member of a union that the user most likely meant: of the right type, with the fewest faults. */
function closestBranch(branches: Issue[][]): Issue[] | undefined {
  return branches
    .filter((issues) => !issues.some(({ code, path }) => code === "invalid_type" && path.length === 0))
    .sort((a, b) => a.length - b.length)[0];
}

function notOneOf(value: unknown, allowed: readonly unknown[]): string {
  const shown = typeof value === "object" && value !== null ? "this value" : JSON.stringify(value);
  const advice = hint(typeof value === "string" ? value : "", allowed);
  return `${value === undefined ? "is required" : `${shown} is not allowed`}.${advice}`;
}

function hint(word: string, allowed: readonly unknown[]): string {
  if (allowed.length === 0) return "";
  const listed = allowed.map((value) => JSON.stringify(value)).join(", ");
  return (
    didYouMean(
      word,
      allowed.filter((value) => typeof value === "string"),
    ) || ` Use ${allowed.length > 1 ? "one of " : ""}${listed}.`
  );
}

function spell(path: KeyPath): string {
  return path.map((key, index) => (typeof key === "number" ? `[${key}]` : `${index ? "." : ""}${key}`)).join("");
}
