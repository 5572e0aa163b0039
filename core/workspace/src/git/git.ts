import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { describeCause, UserError } from "@suss/documents";
import { ancestry } from "../files/paths.js";

/** The commit that a branch is compared with. */
export interface Base {
  ref: string;
  commit: string;
  /** False when git could not find where the branch left the ref, as in a shallow clone. `commit` is then the ref's. */
  branchPoint: boolean;
}

export function git(cwd: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): string {
  const { status, stdout, stderr, error } = spawnSync("git", args, {
    cwd,
    // Inside a git hook these name the hook's own index and tree, and would be wrong for every command here.
    env: { ...process.env, GIT_DIR: undefined, GIT_INDEX_FILE: undefined, GIT_WORK_TREE: undefined, ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  if (error) throw new UserError(`git cannot be run: ${describeCause(error)}`, { cause: error });
  if (status !== 0) throw new GitRefusal(`git failed: ${stderr.trim()}`);
  return stdout;
}

class GitRefusal extends UserError {}

/** What git answers, or undefined when it has no answer. */
function ask(cwd: string, ...args: string[]): string | undefined {
  try {
    return git(cwd, args).trim();
  } catch (error) {
    if (error instanceof GitRefusal) return undefined;
    throw error;
  }
}

/** The top of the working tree that a folder is in. */
export function repositoryOf(folder: string): string | undefined {
  return ancestry(folder).find((above) => existsSync(path.join(above, ".git")));
}

export function findBase(repository: string, ref: string): Base {
  // Fails with git's own words when it refuses the repository, for instance over its owner.
  git(repository, ["rev-parse", "--git-dir"]);
  const tip = ask(repository, "rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`);
  if (!tip) throw new UserError(`git knows no commit named "${ref}". In CI, fetch it before running suss.`);
  const fork = ask(repository, "merge-base", tip, "HEAD");
  return { ref, commit: fork ?? tip, branchPoint: fork !== undefined };
}
