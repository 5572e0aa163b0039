import { existsSync } from "node:fs";
import path from "node:path";
import { readText } from "@suss/documents";
import { relativeTo, repositoryOf } from "@suss/workspace";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };

/** Reads a list of paths as `git diff --name-only` writes it. git's paths start at the repository, and ours at `cwd`. */
export function readChangedFiles(cwd: string, list: string | undefined): string[] | undefined {
  if (list === undefined) return undefined;
  const prefix = `${relativeTo(repositoryOf(cwd) ?? cwd, cwd)}/`;
  return readText(path.resolve(cwd, list), list)
    .split("\n")
    .map((line) => unquote(line.trim()))
    .filter(Boolean)
    .map((file) => {
      const isFromRepository = file.startsWith(prefix) && !existsSync(path.join(cwd, file));
      return relativeTo(cwd, isFromRepository ? file.slice(prefix.length) : file);
    });
}

/** git quotes a path with unusual characters, and writes each byte outside ASCII in octal. */
function unquote(line: string): string {
  if (!/^".*"$/.test(line)) return line.replaceAll("\\", "/");
  const bytes = Buffer.from(line.slice(1, -1))
    .toString("latin1")
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  return Buffer.from(bytes, "latin1").toString();
}
