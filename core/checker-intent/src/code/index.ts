import {
  type BehavioralSummary,
  type BoundaryBinding,
  boundaryKey,
  CONSUMER_KINDS,
  type Effect,
  matchesSpelling,
  summaryRef,
} from "@suss/behavioral-ir";

/** The summaries of a run, arranged for the questions that documents ask. */
export interface Code {
  /** Everything that was read from source, in a stable order. */
  units: readonly BehavioralSummary[];
  /** The units that serve a boundary, with a key or without. */
  providers: readonly BehavioralSummary[];
  byId: ReadonlyMap<string, BehavioralSummary>;
}

// A `consumer` takes messages, so it is the code behind a channel.
const CALLING_KINDS = new Set<string>(CONSUMER_KINDS.filter((kind) => kind !== "consumer"));

export function indexCode(summaries: readonly BehavioralSummary[]): Code {
  const units = summaries
    .filter(({ confidence }) => confidence.source !== "declared")
    .sort((a, b) => Number(idOf(a) > idOf(b)) - Number(idOf(a) < idOf(b)));
  return {
    units,
    providers: units.filter(({ kind, identity }) => identity.boundaryBinding && !CALLING_KINDS.has(kind)),
    byId: new Map(units.map((unit) => [idOf(unit), unit])),
  };
}

export function idOf(unit: BehavioralSummary): string {
  return unit.identity.id ?? summaryRef(unit);
}

export function invocationsOf({
  transitions,
}: Pick<BehavioralSummary, "transitions">): Extract<Effect, { type: "invocation" }>[] {
  return transitions.flatMap(({ effects }) => effects.filter((effect) => effect.type === "invocation"));
}

/** These units and every unit that they call, at any depth. */
export function reachedFrom(units: readonly BehavioralSummary[], code: Code): BehavioralSummary[] {
  const reached = new Set(units);
  for (const caller of reached) {
    for (const callee of invocationsOf(caller).flatMap(({ summary = "" }) => code.byId.get(summary) ?? []))
      reached.add(callee);
  }
  return [...reached];
}

/** Equal for two spellings of one route, whatever they call their holes. */
export function plainLabel(label: string): string {
  return label.replace(/(?<=\/\{)\w+/g, "");
}

/** The units behind a keyed boundary. A route for any method counts only where no route has this one. */
export function implementationsOf(binding: BoundaryBinding, code: Code): BehavioralSummary[] {
  const key = boundaryKey(binding);
  if (key === null) return [];
  if (binding.semantics.name === "unit-invocation") return code.providers.filter((unit) => keysOf(unit).includes(key));
  const found = code.providers.filter(({ identity: { boundaryBinding: served } }) => {
    if (served?.semantics.name !== binding.semantics.name) return false;
    return boundaryKey(served) === key || (served.semantics.name === "rest" && matchesSpelling(key, served));
  });
  const specific = found.filter((unit) => !keysOf(unit)[0]?.startsWith("* "));
  return specific.length > 0 ? specific : found;
}

/** A deployed function can be invoked by name, whatever else triggers it. */
function keysOf({ identity: { boundaryBinding, deployableUnit } }: BehavioralSummary): (string | null)[] {
  const deployed = deployableUnit && `unit:${deployableUnit.deploymentTarget} ${deployableUnit.instanceName}`;
  return [boundaryBinding && boundaryKey(boundaryBinding), deployed ?? null];
}
