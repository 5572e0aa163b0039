import { type BehavioralSummary, boundaryKey } from "@suss/behavioral-ir";
import { touchesOf } from "../touches.js";
import type { CallGraph } from "./reach.js";

/** The stores that each module writes, and the calls that enter a module past its public exports. */
export function moduleCrossings(summaries: readonly BehavioralSummary[], graph: CallGraph): Set<string> {
  const inModules = summaries.filter(({ location }) => location.module);
  const placeOf = ({ location }: BehavioralSummary): string => `${location.file}:${location.range.start}`;
  const exported = new Set(
    inModules.filter(({ identity: { boundaryBinding: binding } }) => binding && boundaryKey(binding)).map(placeOf),
  );
  const writes = inModules.flatMap(({ location, transitions }) =>
    touchesOf(transitions.flatMap(({ effects }) => effects))
      .filter(({ relation }) => relation === "writes")
      .map(({ boundary }) => `module ${location.module} writes ${boundary}`),
  );
  const bypasses = graph.calls().flatMap(([caller, callee]) => {
    const { module, file } = callee.location;
    if (!module || module === caller.location.module || exported.has(placeOf(callee))) return [];
    return `${caller.location.file} calls ${file}::${callee.identity.name}, which module ${module} does not export`;
  });
  return new Set([...writes, ...bypasses]);
}
