// In a monorepo, the client that an application sends through often lives in another package, which another read owns.
import type { Project } from "../project/project.js";

/** A package's entry, a barrel below it, the wrapper, and the function that sends. */
const DEPTH = 4;
/** Characters of a file that is too long to be a general wrapper. */
const LONGEST = 12_000;
/** The same for a file that is named like a client. */
const LONGEST_CLIENT = 100_000;
const CLIENT_NAME = /(api|client|http|fetch|request|axios)[^/]*(\/index\.\w+)?$/i;

/** The files of other packages that the sources import, each with its importers. Their own read lists their requests. */
export function borrowedFiles(project: Project): Map<string, string[]> {
  const { adapter, sources } = project;
  const own = new Set(sources);
  const importers = new Map<string, string[]>();
  const isBorrowed = (file: string): boolean =>
    !own.has(file) &&
    !file.startsWith("\0") &&
    adapter.isSource(file) &&
    !adapter.isTest(file) &&
    project.scans.lengthOf(file) <= (CLIENT_NAME.test(file) ? LONGEST_CLIENT : LONGEST);
  let level = sources;
  for (let depth = 0; depth < DEPTH; depth++) {
    const before = importers.size;
    for (const file of level) {
      for (const target of project.scans.targetsOf(file)) {
        if (importers.has(target)) importers.get(target)?.push(file);
        else if (isBorrowed(target)) importers.set(target, [file]);
      }
    }
    level = [...importers.keys()].slice(before);
  }
  return importers;
}
