import type { RawCodeStructure } from "@suss/extractor";
import type { Memory } from "../memo/memo.js";
import type { Run } from "../run.js";
import { Borrowed } from "./borrowed.js";
import { exploreFile, type FoundCall, type Lead } from "./explore.js";

/** Explores the files that use a client library, and from there the importers of each wrapper. */
export function findClients(run: Run, memory: Memory): RawCodeStructure[] {
  const { project, library } = run;
  const packs = library.contexts.map(({ pack }) => pack).filter(({ client }) => client);
  const borrowed = new Borrowed(project);
  const files = [...project.sources, ...borrowed.files];
  const senders = new Set(packs.flatMap(({ modules, mentions }) => project.filesUsing(modules, mentions, files)));
  const leads = new Map<string, Lead>();
  const leadOf = (file: string): Lead => leads.get(file) ?? { through: new Set(), wrappers: new Set() };
  const calls = new Map<string, FoundCall[]>();
  // Other packages come first, so that no file is explored again for what they add.
  const [early, late] = [new Set<string>(), new Set<string>()];
  const queue = (file: string): unknown => (borrowed.files.has(file) ? early : late).add(file);
  for (const file of senders) queue(file);
  for (const file of draining(early, late)) {
    const lead = leadOf(file);
    const isOwn = !borrowed.files.has(file);
    const key = `requests ${file} ${isOwn} ${senders.has(file)} ${[...lead.through]} ${[...lead.wrappers]}`;
    const explored = memory.recall(key, () => exploreFile(run, project.module(file), lead, senders, isOwn));
    calls.set(file, explored.calls);
    if (!explored.passesOn && explored.wrappers.length === 0) continue;
    const importers = isOwn ? project.importersOf(file) : borrowed.usersOf(file, explored, lead);
    for (const importer of importers) {
      const { through, wrappers } = leads.set(importer, leadOf(importer)).get(importer) as Lead;
      const before = through.size + wrappers.size;
      for (const each of [file, ...lead.through]) if (!senders.has(each)) through.add(each);
      for (const name of [...explored.wrappers, ...(explored.passesOn ? lead.wrappers : [])]) {
        // A barrel hands on a method by naming its class, also one that is itself part of a generated client.
        const [exported = name, member = name] = name.split(".");
        if ((member !== name || !senders.has(importer)) && project.mayExport(project.module(importer), exported))
          wrappers.add(name).add(member);
      }
      if (!calls.has(importer) || through.size + wrappers.size > before) queue(importer);
    }
  }
  return mostInformed([...calls.values()].flat()).map(({ structure }) => structure);
}

/** Takes each item out as it is given, so that it can be added again. */
function* draining(...queues: Set<string>[]): Iterable<string> {
  for (const queue of queues) for (const item of queue) if (queue.delete(item)) yield item;
}

/** Drops the summary of a wrapper when its callers have their own, and of a call that was read better elsewhere. */
function mostInformed(calls: readonly FoundCall[]): FoundCall[] {
  const passedThrough = new Set(calls.flatMap(({ sender, through }) => through.map((owner) => `${sender} ${owner}`)));
  const resolved = new Set(calls.filter((call) => !isVague(call)).map(({ sender, owner }) => `${sender} ${owner}`));
  const distinct = new Map<string, FoundCall>();
  for (const call of calls) {
    const place = `${call.sender} ${call.owner}`;
    if ((call.isOpen && passedThrough.has(place)) || (isVague(call) && resolved.has(place))) continue;
    const { identity, metadata } = call.structure;
    const key = `${place} ${JSON.stringify([identity.boundaryBinding, metadata?.graphql, Object(metadata?.http).urlHelper])}`;
    if (!distinct.has(key)) distinct.set(key, call);
  }
  return [...distinct.values()];
}

function isVague({ structure }: FoundCall): boolean {
  const semantics = structure.identity.boundaryBinding?.semantics;
  const http = structure.metadata?.http as { origin?: string } | undefined;
  return semantics?.name === "rest" && (semantics.path === null || semantics.method === null || http?.origin === "?");
}
