// `bodyShapesMatch` asks whether a value always fits. A finding needs more: proof that it does not.
// A `number` may well be an integer, and `text` may well be one of an enum's values.
import { isOptionalShape, type TypeShape } from "@suss/behavioral-ir";
import { describeShape } from "../describe.js";
import { ITEMS, isNothing, variantsOf } from "./bodies.js";

export interface Mismatch {
  path: string[];
  /** `undefined` for a required field that is left out. */
  actual: TypeShape;
  declared: TypeShape;
}

const MAX_DEPTH = 8;
const MOST_MISMATCHES = 200;

/** The places where a value of the `actual` shape cannot be of the `declared` one. */
export function mismatches(actual: TypeShape, declared: TypeShape): Mismatch[] {
  return new Comparison().of(actual, declared, 0);
}

/** Definitions are shared, and each variant of one union meets each of the other. So a pair is compared once. */
class Comparison {
  readonly #known = new Map<TypeShape, Map<TypeShape, Mismatch[]>>();

  of(actual: TypeShape, declared: TypeShape, depth: number): Mismatch[] {
    if (depth > MAX_DEPTH) return [];
    // A `null` beside other variants is too often ruled out by a test that the shape does not record.
    const values = variantsOf(actual).filter((variant) => !isNothing(variant));
    let first: Mismatch[] | undefined;
    for (const value of values.length > 0 ? values : variantsOf(actual)) {
      const found = this.#against(value, declared, depth);
      if (found.length === 0) return found;
      first ??= found;
    }
    return first ?? [];
  }

  #against(value: TypeShape, declared: TypeShape, depth: number): Mismatch[] {
    const whole = [{ path: [], actual: value, declared }];
    if (value.type === "undefined") return isOptionalShape(declared) ? [] : whole;
    const kindred = variantsOf(declared).filter((option) => mayBe(value, option));
    const [closest] = kindred.map((option) => this.#inside(value, option, depth)).sort((a, b) => a.length - b.length);
    return closest ?? whole;
  }

  #inside(value: TypeShape, declared: TypeShape, depth: number): Mismatch[] {
    const parts = partsOf(value, declared);
    if (parts.length === 0) return [];
    const known = this.#known.get(value) ?? new Map<TypeShape, Mismatch[]>();
    const below = ([name, own, wanted]: Part): Mismatch[] =>
      this.of(own, wanted, depth + 1).map((each) => ({ ...each, path: [name, ...each.path] }));
    const found = known.get(declared) ?? parts.flatMap(below).slice(0, MOST_MISMATCHES);
    this.#known.set(value, known.set(declared, found));
    return found;
  }
}

type Part = [name: string, actual: TypeShape, declared: TypeShape];

function partsOf(value: TypeShape, declared: TypeShape): Part[] {
  if (value.type === "array" && declared.type === "array") return [[ITEMS, value.items, declared.items]];
  if (value.type !== "record" || declared.type !== "record" || value.spreads?.length) return [];
  return Object.entries(declared.properties).map(([name, shape]) => {
    const sent = Object.hasOwn(value.properties, name) ? value.properties[name] : undefined;
    // A form or a query spells a list or a record as `tags[]` or `user[name]`.
    const isInBrackets = !sent && Object.keys(value.properties).some((key) => key.startsWith(`${name}[`));
    return [name, sent ?? { type: isInBrackets ? "unknown" : "undefined" }, shape];
  });
}

function mayBe(value: TypeShape, declared: TypeShape): boolean {
  if (value.type === "literal" && declared.type === "literal") return value.value === declared.value;
  if (value.type === "literal" && declared.type === "integer") return Number.isInteger(value.value);
  const [a, b] = [familyOf(value), familyOf(declared)];
  return a === b || a === "any" || b === "any";
}

function familyOf(shape: TypeShape): string {
  if (shape.type === "literal") return typeof shape.value === "string" ? "text" : typeof shape.value;
  if (shape.type === "unknown" || shape.type === "ref") return "any";
  if (shape.type === "dictionary") return "record";
  return shape.type === "integer" ? "number" : shape.type;
}

export function describeMismatch({ actual, declared }: Mismatch, subject: string): string {
  if (actual.type === "undefined") return `${subject} is missing`;
  return `${subject} is ${describeShape(actual)}, not ${describeShape(declared)}`;
}
