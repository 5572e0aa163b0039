// A fact of the route, such as its action's name, inside a step that other routes share. The step depends on the fact
// only as far as it looks: passing it on costs nothing, and a comparison splits the routes in two.
import type { Primitive } from "@suss/syntax";
import type { Run } from "../run.js";
import type { UnitState } from "../units/state.js";
import { literal, named } from "./make.js";
import type { Val } from "./types.js";

export interface Routed {
  readonly name: string;
  of(unit: UnitState): Primitive;
}

export function routedValue(run: Run, routed: Routed): Val {
  const { unit } = run;
  if (!unit?.questions) return unit ? literal(routed.of(unit)) : run.nothing;
  return Object.assign(named(run, routed.name), { routed, present: true });
}

/** Any other value is given back as it is. */
export function settled({ unit }: Run, value: Val): Val {
  const routed = value.kind === "unknown" && value.routed;
  if (!routed || !unit) return value;
  unit.questions?.note(routed.name, routed.of);
  return literal(routed.of(unit));
}

export function routeHas({ unit }: Run, routed: Routed, constant: Primitive): boolean {
  const ask = (each: UnitState): boolean => routed.of(each) === constant;
  unit?.questions?.note(`${routed.name} ${constant}`, ask);
  return unit !== undefined && ask(unit);
}
