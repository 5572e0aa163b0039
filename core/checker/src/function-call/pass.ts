import { type BehavioralSummary, boundaryKey } from "@suss/behavioral-ir";
import { groupBy } from "../collections.js";
import { type Pass, type PassResult, unitOf } from "../pass.js";

/** Pairs each call to a package's export with the export. Their types are the compiler's to compare. */
export const functionCallPass: Pass = { checkAll };

function checkAll(summaries: readonly BehavioralSummary[]): PassResult {
  const ends = summaries.flatMap((summary) => {
    const binding = summary.identity.boundaryBinding;
    const isOfPackage = binding?.semantics.name === "function-call" && binding.semantics.package !== undefined;
    const key = isOfPackage && boundaryKey(binding);
    return key ? { ...unitOf(summary), key } : [];
  });
  const callers = ends.filter(({ kind }) => kind === "caller");
  const exported = ends.filter(({ kind }) => kind !== "caller");
  const [callersOf, exportsOf] = [groupBy(callers, ({ key }) => key), groupBy(exported, ({ key }) => key)];
  return {
    pairs: callers.flatMap(({ key, ...consumer }) =>
      (exportsOf.get(key) ?? []).map(({ key: _, ...provider }) => ({
        key,
        semantics: "function-call",
        provider,
        consumer,
      })),
    ),
    unmatched: {
      providers: exported.filter(({ key }) => !callersOf.has(key)),
      consumers: callers.filter(({ key }) => !exportsOf.has(key)),
    },
  };
}
