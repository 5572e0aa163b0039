import { hash } from "node:crypto";
import type { RawCodeStructure } from "@suss/extractor";
import type { Carrier } from "../bodies/carriers.js";
import { traceBodies } from "../bodies/find.js";
import { withUses } from "../bodies/uses.js";
import type { Memory } from "../memo/memo.js";
import type { Run } from "../run.js";
import { borrowedFiles } from "./borrowed.js";
import { exploreFile } from "./explore.js";
import { type FoundCall, isVague, mostInformed } from "./found-calls.js";
import { Leads, type Offer } from "./leads.js";
import { suppliedFiles } from "./suppliers.js";
import { unusedCalls } from "./unused.js";

/** Explores the files that use a client library, and from there the importers of each wrapper. */
export function findClients(run: Run, memory: Memory): RawCodeStructure[] {
  const { project, library } = run;
  const packs = library.contexts.map(({ pack }) => pack).filter(({ client }) => client);
  const borrowed = project.scans.ofImports("borrowed", () => borrowedFiles(project));
  const others = [...borrowed.keys()];
  const supplied = suppliedFiles(run);
  const importersOf = (file: string): readonly string[] => {
    const importers = borrowed.get(file) ?? project.scans.importersOf(file);
    return supplied.has(file) ? [...importers, ...(supplied.get(file) ?? [])] : importers;
  };
  const senders = new Set(
    packs
      .flatMap(({ modules, mentions }) => project.scans.filesUsing(modules, mentions, others))
      .filter((file) => !isCopyOfLibrary(run, file)),
  );
  const leads = new Leads(project, senders, importersOf);
  const calls = new Map<string, FoundCall[]>();
  const carried = new Map<string, Carrier[]>();
  const pending = new Set(senders);
  // Some files import a client only for its errors or types. The search does not go into those from other files.
  const active = new Set(senders);
  let idle = "";
  const order = project.scans.ofImports(`order ${[...senders, ...supplied]}`, () =>
    importedFirst(senders, importersOf),
  );
  // Only a cycle of imports takes a second round.
  while (pending.size > 0) {
    for (const file of order) {
      if (!pending.delete(file)) continue;
      const lead = leads.of(file);
      const isOwn = !borrowed.has(file);
      const key = `requests ${file} ${isOwn} ${senders.has(file)} ${lead.key} ${idle}`;
      if (senders.has(file)) active.add(file);
      const {
        calls: found,
        carriers,
        offer,
      } = memory.recall(key, () => {
        const listsCalls = isOwn && !project.adapter.isSuite?.(project.text(file) ?? "", file);
        return exploreFile(run, project.module(file), lead, active, listsCalls);
      });
      calls.set(file, found);
      carried.set(file, carriers);
      lead.wasFollowed = true;
      if (found.length === 0 && isOwn && offersNothing(offer) && active.delete(file))
        idle = hash("sha1", idle + file, "base64");

      // What is supplied goes by no name of this file's.
      const handed = supplied.has(file) ? { ...offer, hasClient: true, exports: undefined } : offer;
      for (const importer of leads.handOn(file, handed, found.length > 0 && !found.some(isVague)))
        pending.add(importer);
    }
  }
  const uses = traceBodies(run, memory, [...carried.values()].flat(), order);
  const listed = mostInformed([...calls.values()].flat());
  for (const use of unusedCalls(project, listed)) uses.set(use[0], [...(uses.get(use[0]) ?? []), use]);
  return withUses(listed, uses);
}

/** The rows of a pack stand for what a tool has copied into the project. */
function isCopyOfLibrary({ library, project }: Run, file: string): boolean {
  const isBehindEntry = (copy: string): boolean => {
    const folder = copy.slice(0, copy.lastIndexOf("/") + 1);
    return project.scans.importersOf(copy).some((each) => each.startsWith(folder) && library.generatedAt(each));
  };
  // What only the copy imports belongs to it, even in another folder.
  const importers = project.scans.importersOf(file);
  return isBehindEntry(file) || (importers.length > 0 && importers.every(isBehindEntry));
}

function offersNothing({ wrappers, templates, hasClient, isBarrel }: Offer): boolean {
  return wrappers.length + templates.length === 0 && !hasClient && !isBarrel;
}

/** The files and all their importers, each after those that it imports. */
function importedFirst(files: Iterable<string>, importersOf: (file: string) => readonly string[]): string[] {
  const seen = new Set<string>();
  const finished: string[] = [];
  const visit = (file: string): void => {
    if (seen.has(file)) return;
    seen.add(file);
    importersOf(file).forEach(visit);
    finished.push(file);
  };
  [...files].reverse().forEach(visit);
  return finished.reverse();
}
