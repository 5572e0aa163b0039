import { existsSync } from "node:fs";
import path from "node:path";
import { SuppressionFileSchema, type SuppressionRule } from "@suss/checker";
import { readDocument, validate } from "@suss/documents";
import { relativeTo } from "../files/paths.js";

const FILE_NAMES = [".sussignore", ".sussignore.yml", ".sussignore.yaml", ".sussignore.json"];
const NEW_FILE = ".sussignore.yml";
const PROJECT_MARKS = ["package.json", ".git"];

export interface Suppressions {
  /** Where the file is, or where a new one belongs. */
  path: string;
  /** What messages call it. */
  file: string;
  rules: SuppressionRule[];
  /** The line that each rule starts on. */
  lines: number[];
}

export interface SuppressionSource {
  /** The working directory. */
  cwd: string;
  /** Where the search starts. */
  from?: string;
  /** A file to read instead of searching. */
  file?: string;
  /** Treats a named file that does not exist as empty. */
  mayBeNew?: boolean;
}

/** Reads the nearest rules file, climbing no higher than the top of the project. */
export function loadSuppressions({ cwd, from = ".", file: named, mayBeNew }: SuppressionSource): Suppressions {
  const found = named === undefined ? nearestFile(path.resolve(cwd, from)) : path.resolve(cwd, named);
  const location = found ?? path.join(cwd, NEW_FILE);
  const file = relativeTo(cwd, location);
  if (!found || (mayBeNew && !existsSync(found))) return { path: location, file, rules: [], lines: [] };
  const document = readDocument(location, file);
  const { rules } = document.data === null ? { rules: [] } : validate(document, SuppressionFileSchema);
  return { path: location, file, rules, lines: rules.map((_, index) => document.linesOf(["rules", index]).start) };
}

function nearestFile(folder: string): string | undefined {
  const has = (name: string): boolean => existsSync(path.join(folder, name));
  const name = FILE_NAMES.find(has);
  if (name) return path.join(folder, name);
  const parent = path.dirname(folder);
  return parent === folder || PROJECT_MARKS.some(has) ? undefined : nearestFile(parent);
}
