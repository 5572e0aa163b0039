import type { BehavioralSummary } from "@suss/behavioral-ir";
import { groupBy } from "../collections.js";
import { type Touch, touchesOf } from "../touches.js";

/** Something that a unit does at a boundary, itself or through the functions named in `through`. */
export interface Reached extends Touch {
  through: string[];
}

/** The calls between the units of one run. */
export class CallGraph {
  readonly #callees = new Map<BehavioralSummary, BehavioralSummary[]>();

  constructor(summaries: readonly BehavioralSummary[]) {
    const byId = new Map(summaries.map((summary) => [summary.identity.id, summary]));
    for (const summary of summaries) {
      const effects = summary.transitions.flatMap((transition) => transition.effects);
      const ids = new Set(effects.flatMap((effect) => (effect.type === "invocation" && effect.summary) || []));
      this.#callees.set(
        summary,
        [...ids].flatMap((id) => byId.get(id) ?? []),
      );
    }
  }

  calls(): [caller: BehavioralSummary, callee: BehavioralSummary][] {
    return [...this.#callees].flatMap(([caller, callees]) =>
      callees.map((callee): [BehavioralSummary, BehavioralSummary] => [caller, callee]),
    );
  }

  /** The given units and every unit that reaches one of them. */
  reaching(targets: readonly BehavioralSummary[]): Set<BehavioralSummary> {
    const callers = groupBy(this.calls(), ([, callee]) => callee);
    const found = new Set(targets);
    for (const unit of found) for (const [caller] of callers.get(unit) ?? []) found.add(caller);
    return found;
  }

  /** Shortest chains first. */
  reachedFrom(start: BehavioralSummary): Reached[] {
    const chains = new Map<BehavioralSummary, string[]>([[start, []]]);
    for (const [unit, chain] of chains) {
      for (const callee of this.#callees.get(unit) ?? []) {
        if (!chains.has(callee)) chains.set(callee, [...chain, callee.identity.name]);
      }
    }
    return [...chains].flatMap(([{ transitions }, through]) =>
      touchesOf(transitions.flatMap(({ effects }) => effects)).map((touch) => ({ ...touch, through })),
    );
  }
}
