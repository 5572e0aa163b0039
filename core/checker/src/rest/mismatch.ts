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

/** The places where a value of the `actual` shape cannot be of the `declared` one. */
export function mismatches(actual: TypeShape, declared: TypeShape, path: string[] = []): Mismatch[] {
  if (path.length > MAX_DEPTH) return [];
  // A `null` beside other variants is too often ruled out by a test that the shape does not record.
  const values = variantsOf(actual).filter((variant) => !isNothing(variant));
  const found = (values.length > 0 ? values : variantsOf(actual)).map((value) => against(value, declared, path));
  return found.every((each) => each.length > 0) ? (found[0] ?? []) : [];
}

function against(value: TypeShape, declared: TypeShape, path: string[]): Mismatch[] {
  if (value.type === "undefined") return isOptionalShape(declared) ? [] : [{ path, actual: value, declared }];
  const kindred = variantsOf(declared).filter((option) => mayBe(value, option));
  if (kindred.length === 0) return [{ path, actual: value, declared }];
  const [closest = []] = kindred.map((option) => inside(value, option, path)).sort((a, b) => a.length - b.length);
  return closest;
}

function inside(value: TypeShape, declared: TypeShape, path: string[]): Mismatch[] {
  if (value.type === "array" && declared.type === "array") {
    return mismatches(value.items, declared.items, [...path, ITEMS]);
  }
  if (value.type !== "record" || declared.type !== "record" || value.spreads?.length) return [];
  return Object.entries(declared.properties).flatMap(([name, shape]) => {
    const sent = Object.hasOwn(value.properties, name) ? value.properties[name] : undefined;
    return mismatches(sent ?? { type: "undefined" }, shape, [...path, name]);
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
