import { existsSync, mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { UserError } from "@suss/documents";
import type { Read } from "../config/schema.js";
import { relativeTo } from "../files/paths.js";
import { commandOf, type ReadResult } from "../reads/result.js";
import { type SummarySet, summarySetOf } from "../summaries/folder.js";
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

/** Runs the working tree's reads over a temporary copy of the base. The checkout and its index are not touched. */
export async function readBase(
  root: string,
  base: Base,
  reads: readonly Read[],
  readCopy: (root: string, reads: Read[]) => Promise<{ results: ReadResult[]; set: SummarySet }>,
): Promise<BaseReading> {
  const repository = requireRepository(root);
  const scratch = mkdtempSync(path.join(os.tmpdir(), "suss-base-"));
  const cleanUp = (): void => rmSync(scratch, { recursive: true, force: true });
  process.once("exit", cleanUp);
  try {
    const local = (file: string): string => relativeTo(root, path.join(repository, file));
    const changes = changesSince(repository, base.commit, scratch);
    const renames = new Map(Array.from(changes.renames, ([from, to]) => [local(from), local(to)]));
    const copy = path.join(writeSnapshot(repository, base.commit, scratch), path.relative(repository, root));
    const earlier = existsSync(copy) ? reads.flatMap((read) => asItWas(read, copy, renames)) : [];
    const { results, set } =
      earlier.length > 0 ? await readCopy(copy, earlier) : { results: [], set: summarySetOf([]) };
    const failed = results.find(({ failure }) => failure !== undefined);
    if (failed) {
      const where = `\`${commandOf(failed.read)}\` failed at ${base.commit.slice(0, 7)}`;
      throw new UserError(`${where}, so there is nothing to compare with: ${failed.failure}`);
    }

    const summaries = followRenames(set.summaries, renames);
    return { base, changedFiles: changes.files.map(local), set: { ...set, summaries } };
  } finally {
    process.off("exit", cleanUp);
    cleanUp();
  }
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
