import { existsSync, mkdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { git } from "./git.js";

/**
 * Writes a commit's files into `scratch`, and gives the folder. It goes through an index of its own, since
 * `git archive` leaves out files marked `export-ignore` and a worktree would be registered in the repository.
 */
export function writeSnapshot(repository: string, commit: string, scratch: string): string {
  const folder = path.join(scratch, "tree");
  // A `.git` stops every search for an enclosing project or ignore file, and its index says which files are tracked.
  mkdirSync(path.join(folder, ".git"), { recursive: true });
  const env = { GIT_INDEX_FILE: path.join(folder, ".git", "index"), GIT_LFS_SKIP_SMUDGE: "1" };
  const settings = ["core.sparseCheckout=false", "core.splitIndex=false", `core.hooksPath=${scratch}`];
  const run = (...args: string[]): string => git(repository, [...settings.flatMap((s) => ["-c", s]), ...args], env);
  run("read-tree", commit);
  run("checkout-index", "--all", `--prefix=${folder}/`);

  const packages = run("ls-files", "--stage", "-z").matchAll(
    /(?:^|\0)(?:160000 [^\t]*\t([^\0]+)|[^\t]*\t([^\0]*\/)?package\.json)(?=\0)/g,
  );
  const shared = Array.from(packages, ([, submodule, parent = ""]) => submodule ?? `${parent}node_modules`);
  for (const name of new Set(shared)) share(path.join(repository, name), path.join(folder, name));
  return realpathSync(folder);
}

/** Installed packages and submodules are not in the commit, so the working tree's stand in for them. */
function share(source: string, target: string): void {
  if (!existsSync(source)) return;
  rmSync(target, { recursive: true, force: true });
  symlinkSync(source, target, "junction");
}
