// A hook starts for every edit, so it gets by with these few lines rather than loading @suss/documents.
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";

/** The result of an action on a file that another process may have just moved or removed. */
export function unlessGone<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes(Object(error).code)) return undefined;
    throw error;
  }
}

export function parseJson<Data>(text: string | undefined): Data | undefined {
  try {
    return JSON.parse(text ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

export function readJson<Data>(file: string): Data | undefined {
  return parseJson(unlessGone(() => readFileSync(file, "utf8")));
}

/** A line that is still being written is left out, and a damaged one keeps its place. */
export function readLines<Data>(file: string): (Data | undefined)[] {
  const lines = unlessGone(() => readFileSync(file, "utf8"))?.split("\n") ?? [];
  return lines.slice(0, -1).map((line) => parseJson<Data>(line));
}

export function namesIn(folder: string): string[] {
  return unlessGone(() => readdirSync(folder).sort()) ?? [];
}

export function writeWhole(file: string, text: string): void {
  const draft = `${file}.${randomUUID()}.tmp`;
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(draft, text);
  renameSync(draft, file);
}

export function makeIgnoredFolder(folder: string): void {
  if (!existsSync(path.join(folder, ".gitignore"))) writeWhole(path.join(folder, ".gitignore"), "*\n");
}
