import { isOptionalShape, type TypeShape, unionOf } from "@suss/behavioral-ir";
import type { BodyShape } from "@suss/intent-ir";

const MAX_DEPTH = 3;

/** A declared shape that the actual one fits. Whatever the format cannot say is `unknown`. */
export function draftBody(shape: TypeShape, depth = MAX_DEPTH): BodyShape {
  const variants = shape.type === "union" ? shape.variants : [shape];
  const types = new Set(variants.map(typeOf));
  if (types.has("number")) types.delete("integer");
  const [type = "unknown"] = types.size === 1 ? types : [];
  if (depth === 0) return { type };
  if (type === "object") return { type, ...propertiesOf(variants, depth) };
  if (type !== "array") return { type };
  const items = draftBody(
    unionOf(variants.flatMap((variant) => (variant.type === "array" ? variant.items : []))),
    depth - 1,
  );
  return items.type === "unknown" ? { type } : { type, items };
}

function propertiesOf(variants: readonly TypeShape[], depth: number): BodyShape {
  const records = variants.map((variant) => (variant.type === "record" ? variant.properties : {}));
  const shapes = [...new Set(records.flatMap(Object.keys))].map((name) => {
    const found = records.map(
      (record): TypeShape => (Object.hasOwn(record, name) && record[name]) || { type: "undefined" },
    );
    return { name, shape: unionOf(found) };
  });
  if (shapes.length === 0) return {};
  const properties = Object.fromEntries(
    shapes.map(({ name, shape }) => [name, draftBody(whenPresent(shape), depth - 1)]),
  );
  const required = shapes.filter(({ shape }) => !isOptionalShape(shape)).map(({ name }) => name);
  return required.length === shapes.length ? { properties } : { properties, required };
}

function whenPresent(shape: TypeShape): TypeShape {
  return shape.type === "union" ? unionOf(shape.variants.filter(({ type }) => type !== "undefined")) : shape;
}

function typeOf(shape: TypeShape): BodyShape["type"] {
  switch (shape.type) {
    case "literal":
      if (typeof shape.value === "number") return Number.isInteger(shape.value) ? "integer" : "number";
      return typeof shape.value === "string" ? "string" : "boolean";
    case "text":
      return "string";
    case "record":
    case "dictionary":
      return "object";
    case "ref":
    case "union":
    case "undefined":
      return "unknown";
    default:
      return shape.type;
  }
}
