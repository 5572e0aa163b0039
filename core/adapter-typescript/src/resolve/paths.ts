import { posix } from "node:path";
import type { ProjectFiles } from "@suss/syntax";
import { parse } from "jsonc-parser";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".json", ".vue", ".d.ts"];
const COMPILED_FROM: Readonly<Record<string, readonly string[]>> = {
  ".js": [".ts", ".tsx", ".jsx"],
  ".jsx": [".tsx"],
  ".mjs": [".mts", ".ts"],
  ".cjs": [".cts", ".ts"],
};

/** The project's root is the empty string. */
export function join(...parts: string[]): string {
  const path = posix.join(".", ...parts).replace(/\/$/, "");
  return path === "." ? "" : path;
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** A folder and each one above it, up to the root. */
export function foldersFrom(folder: string): string[] {
  return folder === "" ? [""] : [folder, ...foldersFrom(folderOf(folder))];
}

/** The file that an import of this path loads: with an extension added, or the source of a compiled file, or an index. */
export function findFile(files: Pick<ProjectFiles, "has">, path: string): string | undefined {
  const extension = posix.extname(path);
  const stem = path.slice(0, path.length - extension.length);
  const index = join(path, "index");
  const withEnding = (start: string, endings: readonly string[]): string | undefined => {
    const ending = endings.find((each) => files.has(start + each));
    return ending === undefined ? undefined : start + ending;
  };
  return (
    withEnding(stem, [...(COMPILED_FROM[extension] ?? []), extension]) ??
    withEnding(path, EXTENSIONS) ??
    withEnding(index, EXTENSIONS)
  );
}

/** Code that is only run on macOS or Windows may spell a path in another case than its file has. */
export function createCaseBlindFinder(files: ProjectFiles): (path: string) => string | undefined {
  let spellings: Map<string, string> | undefined;
  return (path) => {
    const known = spellings ?? new Map(files.all.map((file) => [file.toLowerCase(), file]));
    spellings = known;
    return known.get(findFile({ has: (file) => known.has(file) }, path.toLowerCase()) ?? "");
  };
}

export type Json = Readonly<Record<string, unknown>>;

/** A damaged config file gives what can be read of it: resolution goes on with its fallbacks. */
export function readJson(files: ProjectFiles, file: string): Json {
  return asObject(parse((files.readText(file) ?? "").replace(/^\uFEFF/, ""), [], { allowTrailingComma: true }));
}

export function asObject(value: unknown): Json {
  return typeof value === "object" && value !== null ? (value as Json) : {};
}

export function asStrings(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}

export function firstOf<Item, Result>(
  items: Iterable<Item>,
  find: (item: Item) => Result | undefined,
): Result | undefined {
  for (const item of items) {
    const result = find(item);
    if (result !== undefined) return result;
  }
  return undefined;
}

export function memoised<Result>(compute: (key: string) => Result): (key: string) => Result {
  const results = new Map<string, Result>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as Result;
  };
}
