import path from "node:path";
import { relativeTo } from "../files/paths.js";
import { loadFile } from "../files/source-text.js";
import { enclosingFolders } from "../files/top.js";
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
  return loadFile(path.join(root, "package.json")).text?.match(/"name"\s*:\s*"([^"]*)"/)?.[1] ?? "";
}

/** The worktrees of a repository share one cache. In a linked one, `.git` is a file that points into the main one. */
function inMainWorktree(root: string): string {
  const worktree = enclosingFolders(root).at(-1) ?? root;
  const link = loadFile(path.join(worktree, ".git")).text;
  const main = link?.match(/^gitdir: (.*)[\\/]\.git[\\/]worktrees[\\/][^\\/]+$/m)?.[1];
  return main ? path.resolve(worktree, main, relativeTo(worktree, root)) : root;
}
