import { atom, evaluate, not, rule, variable } from "@suss/datalog";
import { type Call, isCertain } from "./calls.js";
import type { Codebase } from "./codebase.js";
import type { Unit } from "./units.js";

const [a, b] = [variable("a"), variable("b")];

const RULES = [
  rule("start", atom("certain", a), atom("start", a)),
  rule("certain step", atom("certain", b), atom("certain", a), atom("step", a, b, "certain")),
  rule("any start", atom("reached", a), atom("start", a)),
  rule("any step", atom("reached", b), atom("reached", a), atom("step", a, b, variable("certainty"))),
  rule("only possible", atom("possible", a), atom("reached", a), not(atom("certain", a))),
];

/** The units that some units lead to, or with `callers` the ones that lead to them. */
export class Reach {
  /** Nearest first, and the certain before the possible. It includes the starts. */
  readonly units: Unit[];
  readonly #possible: ReadonlySet<Unit | undefined>;
  readonly #arrivals = new Map<Unit, Call | undefined>();
  readonly #ends: Record<"near" | "far", "from" | "to">;

  constructor(codebase: Codebase, starts: readonly Unit[], direction: "callees" | "callers") {
    this.#ends = direction === "callees" ? { near: "from", far: "to" } : { near: "to", far: "from" };
    const { near, far } = this.#ends;
    const numbers = new Map(codebase.units.map((unit, index) => [unit, index]));
    const number = (unit: Unit): number => numbers.get(unit) ?? -1;
    const result = evaluate(RULES, {
      start: starts.map((unit) => [number(unit)]),
      step: codebase.calls.map((call) => [
        number(call[near]),
        number(call[far]),
        isCertain(call) ? "certain" : "possible",
      ]),
    });
    const unitsIn = (relation: string): Unit[] =>
      result.tuples(relation).flatMap(([index]) => codebase.units[Number(index)] ?? []);
    this.#possible = new Set(unitsIn("possible"));
    this.#findShortestWays(starts, (unit) => (near === "from" ? codebase.callsFrom(unit) : codebase.callsTo(unit)));
    const rank = (unit: Unit): number => this.callsTo(unit).length + (this.isPossible(unit) ? numbers.size : 0);
    this.units = unitsIn("reached")
      .map((unit) => ({ unit, rank: rank(unit) }))
      .sort((one, other) => one.rank - other.rank)
      .map(({ unit }) => unit);
  }

  isPossible(unit: Unit): boolean {
    return this.#possible.has(unit);
  }

  /** The shortest chain between a start and a reached unit, in the order in which the calls run. */
  callsTo(unit: Unit): Call[] {
    const calls: Call[] = [];
    for (let call = this.#arrivals.get(unit); call; call = this.#arrivals.get(call[this.#ends.near])) calls.push(call);
    return this.#ends.near === "from" ? calls.reverse() : calls;
  }

  #findShortestWays(starts: readonly Unit[], stepsFrom: (unit: Unit) => Call[]): void {
    for (const start of starts) this.#arrivals.set(start, undefined);
    for (const [unit] of this.#arrivals) {
      for (const call of stepsFrom(unit)) {
        const next = call[this.#ends.far];
        const isAsCertainAsItGets = this.isPossible(next) || (isCertain(call) && !this.isPossible(unit));
        if (isAsCertainAsItGets && !this.#arrivals.has(next)) this.#arrivals.set(next, call);
      }
    }
  }
}
