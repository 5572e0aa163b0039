import { existsSync } from "node:fs";
import path from "node:path";
import { UserError } from "@suss/documents";
import { Fingerprints } from "../cache/fingerprints.js";
import type { Read } from "../config/schema.js";
import { relativeTo } from "../files/paths.js";
import { ProjectState } from "../project-state.js";
import { omitNeedless } from "../reads/omit.js";
import { commandOf, type ReadResult } from "../reads/result.js";
import type { Runner } from "../reads/runner.js";
import type { SummarySet } from "../summaries/folder.js";
import { changesSince } from "./changes.js";
import { type Base, findBase, repositoryOf } from "./git.js";
import { followRenames } from "./renames.js";
import { writeSnapshot } from "./snapshot.js";

/** A project as it was where its branch began. */
export interface BaseReading {
  base: Base;
  /** From the root. */
  changedFiles: string[];
  /** Under today's file names. */
  set: SummarySet;
}

/** Finds the commit to compare with. It is quick, so a bad ref is reported before anything is read. */
export function locateBase(root: string, ref: string): Base {
  return findBase(requireRepository(root), ref);
}

/** Runs the working tree's reads over a copy of the base in `scratch`. The checkout and its index are not touched. */
export async function readBase(
  { state, runner }: { state: ProjectState; runner: Runner },
  base: Base,
  reads: readonly Read[],
  scratch: string,
): Promise<BaseReading> {
  const { root } = state;
  const repository = requireRepository(root);
  const local = (file: string): string => relativeTo(root, path.join(repository, file));
  const changes = changesSince(repository, base.commit, scratch);
  const renames = new Map(Array.from(changes.renames, ([from, to]) => [local(from), local(to)]));
  const identity = runner.identityOf(reads);
  const key = identity && JSON.stringify([base.commit, local("."), identity, state.config, [...renames]]);

  const readCopy = async (): Promise<ReadResult[]> => {
    const snapshot = writeSnapshot(repository, base.commit, scratch);
    const folder = path.join(snapshot, path.relative(repository, root));
    const earlier = existsSync(folder) ? reads.flatMap((read) => asItWas(read, folder, renames)) : [];
    if (earlier.length === 0) return [];
    const copy = new ProjectState(folder, state.loaded, new Fingerprints(), root);
    const results = await runner.run(earlier, earlier, copy);
    // A submodule's files come from the working tree, which may gain or lose some.
    if (key && !existsSync(path.join(snapshot, ".gitmodules"))) runner.commits.add(key, results, copy);
    return results;
  };
  const picked = new Set(reads.filter((read) => state.isPicked(read)).map(({ kind }) => kind));
  const results = omitNeedless((key && runner.commits.find(key, state)) || (await readCopy()), ({ kind }) =>
    picked.has(kind),
  );
  const failed = results.find(({ failure }) => failure !== undefined);
  if (failed) {
    const where = `\`${commandOf(failed.read)}\` failed at ${base.commit.slice(0, 7)}`;
    throw new UserError(`${where}, so there is nothing to compare with: ${failed.failure}`);
  }

  const set = runner.gather(results);
  const summaries = followRenames(set.summaries, renames);
  return { base, changedFiles: changes.files.map(local), set: { ...set, summaries } };
}

function requireRepository(root: string): string {
  const repository = repositoryOf(root);
  if (!repository) throw new UserError(`${root} is not in a git repository, so it has no base to compare with.`);
  return repository;
}

/** The read in the base's terms, or nothing when what it reads did not exist then. */
function asItWas(read: Read, copy: string, renames: ReadonlyMap<string, string>): Read[] {
  const exists = (file: string): boolean => existsSync(path.resolve(copy, file));
  const oldName = (file: string): string => [...renames].find(([, to]) => to === file)?.[0] ?? file;
  if (read.kind === "contract") {
    const file = oldName(read.file);
    return exists(file) || /^https?:/i.test(file) ? [{ ...read, file }] : [];
  }
  if (!exists(read.dir ?? ".") || !exists(read.project ?? ".")) return [];
  return [read.files ? { ...read, files: read.files.map(oldName).filter(exists) } : read];
}
