// Each of an agent's hooks loads this file, so it imports no package.

import { readFileSync } from "node:fs";
import path from "node:path";
import { enclosingFolders, relativeTo } from "../files/paths.js";
import { hashOf } from "../hash.js";

export type StateKind = "cache" | "map" | "live";

/** Where suss keeps one kind of state for a project. */
export function stateFolder(root: string, kind: StateKind, cacheDir: string | undefined): string {
  const moved = cacheDir ?? process.env.SUSS_CACHE_DIR;
  if (!moved)
    return kind === "map"
      ? path.join(root, ".suss")
      : path.join(kind === "cache" ? inMainWorktree(root) : root, ".suss", kind);
  // A cache must be found again from a checkout at another path, so its name comes from the project and not its place.
  const key = kind === "cache" ? projectName(root) : root;
  return path.resolve(root, moved, kind, hashOf(key).slice(0, 12));
}

function projectName(root: string): string {
  return textOf(path.join(root, "package.json")).match(/"name"\s*:\s*"([^"]*)"/)?.[1] ?? "";
}

/** The worktrees of a repository share one cache. In a linked one, `.git` is a file that points into the main one. */
function inMainWorktree(root: string): string {
  const worktree = enclosingFolders(root).at(-1) ?? root;
  const main = textOf(path.join(worktree, ".git")).match(/^gitdir: (.*)[\\/]\.git[\\/]worktrees[\\/][^\\/]+$/m)?.[1];
  return main ? path.resolve(worktree, main, relativeTo(worktree, root)) : root;
}

function textOf(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return "";
  }
}
