import { compareText } from "../collections.js";
import { isCertain } from "../questions/calls.js";
import type { Codebase } from "../questions/codebase.js";
import type { Crossing } from "../questions/crossings.js";
import { holds, type Unit } from "../questions/units.js";
import type { MapReach } from "./types.js";

/** The shortest chain of names to each unit that certainly runs. What a message starts belongs to its receiver. */
export function chainsFrom(start: Unit, codebase: Codebase): Map<Unit, string[]> {
  const chains = new Map<Unit, string[]>([[start, []]]);
  for (const [unit, chain] of chains) {
    for (const call of codebase.callsFrom(unit)) {
      if (isCertain(call) && call.how !== "message" && !chains.has(call.to))
        chains.set(call.to, [...chain, call.to.identity.name]);
    }
  }
  return chains;
}

/** The entries that those units touch. `targets` gives the entry that each crossing leads to. */
export function reachOf(
  chains: ReadonlyMap<Unit, string[]>,
  codebase: Codebase,
  targets: ReadonlyMap<Crossing, string>,
): MapReach[] {
  const found = new Map<string, MapReach & { isAtSource: boolean }>();
  for (const [unit, through] of chains) {
    for (const crossing of codebase.crossingsOf(unit)) {
      const [entry, { relation }, isAtSource] = [targets.get(crossing), crossing, holds(unit, crossing)];
      const known = found.get(`${entry} ${relation}`);
      if (entry && (!known || (isAtSource && !known.isAtSource)))
        found.set(`${entry} ${relation}`, { entry, relation, through, isAtSource });
    }
  }
  return [...found]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, { entry, relation, through }]) => ({ entry, relation, through }));
}
