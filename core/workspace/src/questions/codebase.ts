import { type BoundaryBinding, withIds } from "@suss/behavioral-ir";
import { type Pair, resolveDeployedNames } from "@suss/checker";
import { groupBy, uniqueBy } from "../collections.js";
import { type Call, callsOf } from "./calls.js";
import { type Crossing, crossingsOf, variableLabel } from "./crossings.js";
import { byPlace, functionKey, holds, isUse, servedBy, type Unit, variablesOf } from "./units.js";

export interface Boundary {
  label: string;
  binding: BoundaryBinding;
  /** The code that serves it and the contracts that declare it. */
  providers: Unit[];
  crossings: Crossing[];
}

/** The summaries of a run, indexed as units, the calls between them and the boundaries that they cross. */
export class Codebase {
  /** A function that also has client summaries is here once. */
  readonly units: Unit[];
  readonly calls: Call[];
  readonly boundaries = new Map<string, Boundary>();
  readonly #crossings: Map<Unit, Crossing[]>;
  readonly #outgoing: Map<Unit, Call[]>;
  readonly #incoming: Map<Unit, Call[]>;

  constructor(summaries: readonly Unit[], pairs: readonly Pair[]) {
    const all = withIds(resolveDeployedNames(summaries)).filter(({ kind }) => kind !== "test");
    const byFunction = groupBy(all, functionKey);
    const standingFor = (unit: Unit): Unit[] => {
      if (!isUse(unit)) return [unit];
      const namesakes = byFunction.get(functionKey(unit)) ?? [unit];
      const whole = namesakes.filter((each) => !isUse(each));
      return whole.length > 0 ? whole : namesakes.slice(0, 1);
    };
    const crossings = crossingsOf(all, pairs).flatMap((each) =>
      standingFor(each.unit).map((unit) => ({ ...each, unit })),
    );
    this.units = all.filter((unit) => standingFor(unit).includes(unit));
    this.calls = callsOf(all, crossings).flatMap((call) => standingFor(call.from).map((from) => ({ ...call, from })));
    this.#crossings = groupBy(crossings, ({ unit }) => unit);
    this.#outgoing = groupBy(this.calls, ({ from }) => from);
    this.#incoming = groupBy(this.calls, ({ to }) => to);
    for (const unit of this.units) this.#declare(unit);
    for (const crossing of crossings) this.#boundary(crossing.boundary, crossing.binding).crossings.push(crossing);
  }

  crossingsOf(unit: Unit): Crossing[] {
    return this.#crossings.get(unit) ?? [];
  }

  callsFrom(unit: Unit): Call[] {
    return this.#outgoing.get(unit) ?? [];
  }

  callsTo(unit: Unit): Call[] {
    return this.#incoming.get(unit) ?? [];
  }

  #declare(unit: Unit): void {
    const [binding, label] = [unit.identity.boundaryBinding, servedBy(unit)];
    if (!binding || !label) return;
    this.#boundary(label, binding).providers.push(unit);
    const environment = { ...binding, semantics: { name: "runtime-config" as const } };
    for (const name of variablesOf(unit)) this.#boundary(variableLabel(name), environment).providers.push(unit);
  }

  #boundary(label: string, binding: BoundaryBinding): Boundary {
    const boundary = this.boundaries.get(label) ?? { label, binding, providers: [], crossings: [] };
    this.boundaries.set(label, boundary);
    return boundary;
  }
}

/**
 * A route's summary repeats the crossings of everything that it calls. This keeps each place once, under the
 * smallest unit that it is written in.
 */
export function atTheirSource(crossings: readonly Crossing[]): Crossing[] {
  const size = (crossing: Crossing): number => {
    const { start, end } = crossing.unit.location.range;
    return holds(crossing.unit, crossing) ? end - start : Number.MAX_SAFE_INTEGER;
  };
  const innermostFirst = crossings.toSorted((a, b) => size(a) - size(b));
  return uniqueBy(innermostFirst, siteOf).sort(byPlace);
}

export function siteOf({ boundary, relation, file, line }: Crossing): string {
  return `${relation} ${boundary} ${file}:${line}`;
}
