import type { RawCodeStructure } from "@suss/extractor";
import type { Run } from "../run.js";
import type { ExploredFile, FoundCall } from "./explore.js";

/** Explores the files that use a client library, and from there the importers of each wrapper. */
export function findClients(run: Run, explore: (file: string) => ExploredFile): RawCodeStructure[] {
  const { project, library } = run;
  const packs = library.contexts.map(({ pack }) => pack).filter(({ client }) => client);
  const files = new Set(packs.flatMap(({ modules, mentions }) => project.filesUsing(modules, mentions)));
  const calls: FoundCall[] = [];
  for (const file of files) {
    const explored = explore(file);
    calls.push(...explored.calls);
    if (explored.leadsOn) for (const importer of project.importersOf(file)) files.add(importer);
  }
  return mostInformed(calls).map(({ structure }) => structure);
}

/** Drops the summary of a wrapper when its callers have their own, and of a call that was read better elsewhere. */
function mostInformed(calls: readonly FoundCall[]): FoundCall[] {
  const passedThrough = new Set(calls.flatMap(({ sender, through }) => through.map((owner) => `${sender} ${owner}`)));
  const resolved = new Set(calls.filter((call) => !isVague(call)).map(({ sender, owner }) => `${sender} ${owner}`));
  const distinct = new Map<string, FoundCall>();
  for (const call of calls) {
    const place = `${call.sender} ${call.owner}`;
    if ((call.isOpen && passedThrough.has(place)) || (isVague(call) && resolved.has(place))) continue;
    const key = `${place} ${JSON.stringify(call.structure.identity.boundaryBinding)}`;
    if (!distinct.has(key)) distinct.set(key, call);
  }
  return [...distinct.values()];
}

function isVague({ structure }: FoundCall): boolean {
  const semantics = structure.identity.boundaryBinding?.semantics;
  const http = structure.metadata?.http as { origin?: string } | undefined;
  return semantics?.name === "rest" && (semantics.path === null || semantics.method === null || http?.origin === "?");
}
