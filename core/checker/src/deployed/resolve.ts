import type { BehavioralSummary, Effect, Semantics } from "@suss/behavioral-ir";
import { Runtimes } from "./runtimes.js";

/** Replaces a name such as `{JOBS_TABLE}` in each interaction by the resource that the deployment gives it. */
export function resolveDeployedNames(summaries: readonly BehavioralSummary[]): BehavioralSummary[] {
  const runtimes = new Runtimes(summaries);
  if (runtimes.all.length === 0) return [...summaries];
  return summaries.map((summary) => {
    const resolve = (name: string): string => {
      const [only = name, ...others] = runtimes.resolve(name, summary);
      return others.length === 0 ? only : name;
    };
    const resolved = (effect: Effect): Effect =>
      effect.type === "interaction"
        ? { ...effect, binding: { ...effect.binding, semantics: renamed(effect.binding.semantics, resolve) } }
        : effect;
    return {
      ...summary,
      transitions: summary.transitions.map((path) => ({ ...path, effects: path.effects.map(resolved) })),
    };
  });
}

function renamed(semantics: Semantics, resolve: (name: string) => string): Semantics {
  if (semantics.name === "storage" && semantics.container)
    return { ...semantics, container: resolve(semantics.container) };
  if (semantics.name === "message-bus" && semantics.channel) {
    return { ...semantics, channel: semantics.channel.split("#").map(resolve).join("#") };
  }
  if (semantics.name === "unit-invocation" && semantics.instanceName) {
    return { ...semantics, instanceName: resolve(semantics.instanceName) };
  }
  return semantics;
}
