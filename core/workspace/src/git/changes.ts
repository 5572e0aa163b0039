import { cpSync, existsSync, mkdirSync } from "node:fs";
import path from "node:path";
import { git } from "./git.js";

export interface Changes {
  /** From the repository's top. A renamed file is here under both of its names. */
  files: string[];
  /** From the old name to the new. */
  renames: Map<string, string>;
}

/**
 * How the working tree differs from a commit, untracked files included. git refreshes the index as it compares, and
 * finds a rename only between files that the index knows, so it works on a copy of the index in `scratch`.
 */
export function changesSince(repository: string, commit: string, scratch: string): Changes {
  const gitPath = (name: string): string =>
    path.resolve(repository, git(repository, ["rev-parse", "--git-path", name]).trim());
  const env = {
    GIT_INDEX_FILE: path.join(scratch, "working-index"),
    GIT_OBJECT_DIRECTORY: path.join(scratch, "objects"),
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(gitPath("objects")),
  };
  mkdirSync(env.GIT_OBJECT_DIRECTORY);
  if (existsSync(gitPath("index"))) cpSync(gitPath("index"), env.GIT_INDEX_FILE, { preserveTimestamps: true });
  const run = (...args: string[]): string => git(repository, ["-c", "core.splitIndex=false", ...args], env);

  const untracked = run("ls-files", "--others", "--exclude-standard", "--exclude=node_modules", "--exclude=.suss", "-z")
    .split("\0")
    .filter((file) => file && !file.endsWith("/"));
  for (let at = 0; at < untracked.length; at += 200) {
    run("--literal-pathspecs", "add", "--intent-to-add", "--", ...untracked.slice(at, at + 200));
  }

  const listing = run("diff", "--name-status", "--find-renames", "--no-ext-diff", "-z", commit, "--");
  const changes: Changes = { files: [], renames: new Map() };
  for (const [, from, to, file] of listing.matchAll(/R\d*\0([^\0]+)\0([^\0]+)\0|\w+\0([^\0]+)\0/g)) {
    if (from && to) changes.renames.set(from, to);
    changes.files.push(...[from, to, file].filter((name) => name !== undefined));
  }
  changes.files.sort();
  return changes;
}
