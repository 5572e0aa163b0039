import { isOptionalShape, type TypeShape, unionOf } from "@suss/behavioral-ir";
import { fieldOf, ITEMS, isNothing, lacks, variantsOf } from "../rest/bodies.js";
import { mismatches } from "../rest/mismatch.js";
import { shapeKey } from "../runs/behaviour.js";

export interface FieldChange {
  change: "dropped" | "added" | "retyped";
  path: string[];
  before: TypeShape;
  after: TypeShape;
}

const MAX_DEPTH = 5;

/** The fields that one shape provably has and the other lacks, or that can no longer hold what they did. */
export function fieldChanges(before: TypeShape, after: TypeShape, path: string[] = []): FieldChange[] {
  if (path.length > MAX_DEPTH || shapeKey(before) === shapeKey(after)) return [];
  const here = { path, before, after };
  if (path.length > 0 && after.type === "undefined") return [{ change: "dropped", ...here }];
  if (path.length > 0 && before.type === "undefined") return [{ change: "added", ...here }];
  if (isRetyped(before, after)) return [{ change: "retyped", ...here }];
  return [...new Set([...namesIn(before), ...namesIn(after)])].flatMap((name) => {
    // A spread that went away may never have held the field.
    if (lacks(after, [name]) && !namesIn(before).includes(name)) return [];
    return fieldChanges(fieldOf(before, [name]), fieldOf(after, [name]), [...path, name]);
  });
}

function namesIn(shape: TypeShape): string[] {
  return variantsOf(shape).flatMap((variant) => {
    if (variant.type === "array") return [ITEMS];
    return variant.type === "record" ? Object.keys(variant.properties) : [];
  });
}

function isRetyped(before: TypeShape, after: TypeShape): boolean {
  if (isNothing(before) || isNothing(after)) return false;
  const outline = (shape: TypeShape): TypeShape => unionOf(variantsOf(shape).map(kindOf));
  return mismatches(outline(after), outline(before)).length > 0;
}

function kindOf(shape: TypeShape): TypeShape {
  if (shape.type === "record") return { type: "record", properties: {} };
  if (shape.type === "array") return { type: "array", items: { type: "unknown" } };
  if (shape.type !== "literal") return shape;
  return { type: typeof shape.value === "string" ? "text" : typeof shape.value === "number" ? "number" : "boolean" };
}

export interface InputChange {
  change: "required" | "narrowed" | "added";
  path: string[];
}

/** What a request must now hold that it did not have to, and the optional fields that are new. */
export function inputChanges(before: TypeShape | undefined, after: TypeShape, path: string[] = []): InputChange[] {
  const records = variantsOf(after).filter((variant) => !isNothing(variant));
  const [only] = records;
  if (path.length > MAX_DEPTH || records.length !== 1 || only?.type !== "record") return [];
  // What was accepted may have been there all along, unread.
  if (before && path.length === 0 && before.type !== "record" && before.type !== "union") return [];
  return Object.entries(only.properties).flatMap(([name, now]): InputChange[] => {
    const at = [...path, name];
    const was = before && namesIn(before).includes(name) ? fieldOf(before, [name]) : undefined;
    if (!isOptionalShape(now) && (!was || isOptionalShape(was))) return [{ change: "required", path: at }];
    if (!was) return [{ change: "added", path: at }];
    const refused = variantsOf(was).some(
      (value) => !isNothing(value) && mismatches(value, now).some((mismatch) => mismatch.path.length === 0),
    );
    return refused || becameEnum(was, now) ? [{ change: "narrowed", path: at }] : inputChanges(was, now, at);
  });
}

function becameEnum(before: TypeShape, after: TypeShape): boolean {
  const values = variantsOf(after).filter((variant) => !isNothing(variant));
  return variantsOf(before).some(({ type }) => type === "text") && values.every(({ type }) => type === "literal");
}
