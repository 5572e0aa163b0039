import { hash } from "node:crypto";
import type { RawCodeStructure } from "@suss/extractor";
import { groupBy } from "../group-by.js";
import type { Memory } from "../memo/memo.js";
import type { Run } from "../run.js";
import { borrowedFiles } from "./borrowed.js";
import { type TestedField, withTestedFields } from "./callers.js";
import { exploreFile } from "./explore.js";
import type { FoundCall } from "./explore-function.js";
import { Leads, type Offer } from "./leads.js";

/** Explores the files that use a client library, and from there the importers of each wrapper. */
export function findClients(run: Run, memory: Memory): RawCodeStructure[] {
  const { project, library } = run;
  const packs = library.contexts.map(({ pack }) => pack).filter(({ client }) => client);
  const borrowed = project.scans.ofImports("borrowed", () => borrowedFiles(project));
  const others = [...borrowed.keys()];
  const importersOf = (file: string): readonly string[] => borrowed.get(file) ?? project.scans.importersOf(file);
  const senders = new Set(
    packs
      .flatMap(({ modules, mentions }) => project.scans.filesUsing(modules, mentions, others))
      .filter((file) => !isCopyOfLibrary(run, file)),
  );
  const leads = new Leads(project, senders, importersOf);
  const calls = new Map<string, FoundCall[]>();
  const tests = new Map<string, TestedField[]>();
  const pending = new Set(senders);
  // Some files import a client only for its errors or types. The search does not go into those from other files.
  const active = new Set(senders);
  let idle = "";
  const order = project.scans.ofImports(`order ${[...senders]}`, () => importedFirst(senders, importersOf));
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
        tested,
        offer,
      } = memory.recall(key, () => {
        const listsCalls = isOwn && !project.adapter.isSuite?.(project.text(file) ?? "");
        return exploreFile(run, project.module(file), lead, active, listsCalls);
      });
      calls.set(file, found);
      tests.set(file, tested);
      lead.wasFollowed = true;
      if (found.length === 0 && isOwn && offersNothing(offer) && active.delete(file))
        idle = hash("sha1", idle + file, "base64");

      for (const importer of leads.handOn(file, offer, found.length > 0 && !found.some(isVague))) pending.add(importer);
    }
  }
  const byCall = new Map(groupBy([...tests.values()].flat(), ([call]) => call).map((same) => [same[0]?.[0], same]));
  return mostInformed([...calls.values()].flat()).map(({ structure, sender, owner }) =>
    withTestedFields(structure, byCall.get(`${sender} ${owner}`)),
  );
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

/** Drops the summary of a wrapper when its callers have their own, and of a call that was read better elsewhere. */
function mostInformed(calls: readonly FoundCall[]): FoundCall[] {
  const passedThrough = new Set(calls.flatMap(({ sender, through }) => through.map((owner) => `${sender} ${owner}`)));
  const resolved = new Set(calls.filter((call) => !isVague(call)).map(({ sender, owner }) => `${sender} ${owner}`));
  const distinct = new Map<string, FoundCall>();
  for (const call of calls) {
    const place = `${call.sender} ${call.owner}`;
    if ((call.isOpen && passedThrough.has(place)) || (isVague(call) && resolved.has(place))) continue;
    const key = keyOf(call);
    if (!distinct.has(key)) distinct.set(key, call);
  }
  return [...distinct.values()];
}

const keys = new WeakMap<FoundCall, string>();

/** Equal for calls from one place to one target. */
function keyOf(call: FoundCall): string {
  const { identity, metadata } = call.structure;
  const key =
    keys.get(call) ??
    JSON.stringify([
      call.sender,
      call.owner,
      identity.boundaryBinding,
      metadata?.graphql,
      Object(metadata?.http).urlHelper,
    ]);
  keys.set(call, key);
  return key;
}

function isVague({ structure }: FoundCall): boolean {
  const semantics = structure.identity.boundaryBinding?.semantics;
  const http = structure.metadata?.http as { origin?: string } | undefined;
  return semantics?.name === "rest" && (semantics.path === null || semantics.method === null || http?.origin === "?");
}
