// A schema says what a route requires only if no request succeeds without fitting it. One that is tried on some
// paths, or whose failure is caught and forgiven, requires nothing.
import { requestPaths, type TypeShape, unionOf } from "@suss/behavioral-ir";
import { noteSchemaCheck } from "../bodies/schemas.js";
import { type Bdd, FALSE, implies, or } from "../logic/bdd.js";
import type { Run } from "../run.js";
import { annotate, type UnitState } from "../units/state.js";
import { isEmptyCollection } from "../values/cells.js";
import { alternatives, narrow } from "../values/choice.js";
import { isNothing } from "../values/make.js";
import { truthOf } from "../values/truth.js";
import type { Val } from "../values/types.js";

export interface Validation {
  readonly part: string;
  readonly shape: TypeShape;
  readonly fits: Bdd;
  readonly coerces: boolean;
}

export function noteValidation(run: Run, given: Val, shapeOf: () => TypeShape, fits: Val, coerces = false): void {
  const { unit } = run;
  if (unit?.pending?.length) noteSchemaCheck(run, narrow(run, given), shapeOf, fits);
  if (!unit?.current) return;
  const value = withoutEmptyFallback(narrow(run, given));
  if (value.kind === "object") {
    // As in `schema.parse({ body: req.body, query: req.query })`.
    const field = (name: string) => (): TypeShape => {
      const whole = shapeOf();
      const shape = (whole.type === "record" && whole.properties[name]) || { type: "unknown" };
      // A framework gives an empty body or query where the request has none.
      return shape.type === "union" ? unionOf(shape.variants.filter(({ type }) => type !== "undefined")) : shape;
    };
    for (const [name, cell] of value.fields)
      if (cell.value.kind === "unknown") noteValidation(run, cell.value, field(name), fits, coerces);
  }
  const ref = value.kind === "unknown" && !value.fields?.size ? value.ref() : undefined;
  const [[part = "", ...below] = []] = ref?.type === "input" ? requestPaths(unit.inputs, ref.inputRef, ref.path) : [];
  if (below.length > 0 || (part !== "body" && part !== "query")) return;
  const shape = shapeOf();
  if (shape.type !== "record" && shape.type !== "union") return;
  const known = unit.validations ?? new Map<string, Validation>();
  const key = JSON.stringify([part, shape]);
  const validation = { part, shape, coerces, fits: or(known.get(key)?.fits ?? FALSE, truthOf(run, fits).bdd) };
  unit.validations = known.set(key, validation);
}

/** In `req.body ?? {}`, what stands in for a missing body has no field either. */
function withoutEmptyFallback(value: Val): Val {
  const isEmpty = (each: Val): boolean => isNothing(each) || (isEmptyCollection(each) && !each.open);
  const [only = value, ...others] = alternatives(value).filter((each) => !isEmpty(each));
  return others.length === 0 ? only : value;
}

export function annotateAccepted(unit: UnitState): void {
  const served = unit.outcomes.filter(
    ({ output, segment }) =>
      !segment.wrapper &&
      output.type === "response" &&
      output.statusCode?.type === "literal" &&
      Number(output.statusCode.value) < 400,
  );
  const accepted = new Map<string, TypeShape>();
  for (const { part, shape, fits, coerces } of served.length > 0 ? (unit.validations?.values() ?? []) : []) {
    if (!served.every(({ path }) => implies(path.bdd, fits))) continue;
    accepted.set(part, withFieldsOf(accepted.get(part), shape));
    annotate(unit.metadata, { http: { accepts: { [part]: accepted.get(part), ...(coerces && { coerces }) } } });
  }
}

/** Each of several checks may speak of other fields. */
function withFieldsOf(earlier: TypeShape | undefined, later: TypeShape): TypeShape {
  if (earlier?.type !== "record" || later.type !== "record") return later;
  return { ...later, properties: { ...earlier.properties, ...later.properties } };
}
