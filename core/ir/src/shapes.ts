import type { TypeShape } from "./schema/shape.js";

export type ShapeVerdict = "match" | "nomatch" | "unknown";

/** Whether a value of the `actual` shape always fits the `declared` one. Inline definitions first. */
export function bodyShapesMatch(actual: TypeShape, declared: TypeShape): ShapeVerdict {
  if (declared.type === "unknown" || actual.type === "unknown") return "unknown";
  if (actual.type === "union") return every(actual.variants.map((variant) => bodyShapesMatch(variant, declared)));
  if (declared.type === "union") return some(declared.variants.map((variant) => bodyShapesMatch(actual, variant)));
  if (actual.type === "ref" || declared.type === "ref") return "unknown";
  switch (declared.type) {
    case "record":
      return matchRecord(actual, declared.properties);
    case "dictionary":
      return matchDictionary(actual, declared.values);
    case "array":
      return actual.type === "array" ? bodyShapesMatch(actual.items, declared.items) : "nomatch";
    case "literal":
      return verdict(actual.type === "literal" && actual.value === declared.value);
    default: {
      const type = actual.type === "literal" ? primitiveOf(actual.value) : actual.type;
      return verdict(type === declared.type || (type === "integer" && declared.type === "number"));
    }
  }
}

/** Replaces each `ref` that has a definition by that definition. A recursive use stays a ref. */
export function inlineDefinitions(shape: TypeShape, definitions: Record<string, TypeShape> = {}): TypeShape {
  const open = new Set<string>();
  const done = new Map<string, TypeShape>();
  const inline = (part: TypeShape): TypeShape => {
    switch (part.type) {
      case "ref": {
        const { def } = part;
        if (def === undefined || open.has(def) || !Object.hasOwn(definitions, def)) return part;
        open.add(def);
        const inlined = done.get(def) ?? inline(definitions[def] ?? part);
        open.delete(def);
        done.set(def, inlined);
        return inlined;
      }
      case "record": {
        const entries = Object.entries(part.properties).map(([name, value]) => [name, inline(value)]);
        return { ...part, properties: Object.fromEntries(entries) };
      }
      case "dictionary":
        return { ...part, values: inline(part.values) };
      case "array":
        return { ...part, items: inline(part.items) };
      case "union":
        return { ...part, variants: part.variants.map(inline) };
      default:
        return part;
    }
  };
  return inline(shape);
}

/** The flat union of some shapes, without repeats. */
export function unionOf(shapes: readonly TypeShape[]): TypeShape {
  const [only] = shapes;
  if (only && shapes.length === 1 && only.type !== "union") return only;
  const flat: TypeShape[] = [];
  for (const shape of shapes) {
    if (shape.type === "union") for (const variant of shape.variants) flat.push(variant);
    else flat.push(shape);
  }
  // A shape may be large, and one that is alone of its type equals no other.
  const isAlone = (shape: TypeShape, at: number): boolean =>
    flat.every((other, position) => position === at || other.type !== shape.type);
  const distinct = new Map<unknown, TypeShape>();
  flat.forEach((shape, at) => void distinct.set(isAlone(shape, at) ? shape : spelled(shape), shape));
  const variants = [...distinct.values()];
  return variants.length > 1 ? { type: "union", variants } : (variants[0] ?? { type: "unknown" });
}

/** Equal for equal shapes. */
function spelled(shape: TypeShape): string {
  const isWord = shape.type === "literal" && typeof shape.value === "string" && shape.raw === undefined;
  return isWord ? `=${shape.value}` : JSON.stringify(shape);
}

export function isOptionalShape(shape: TypeShape): boolean {
  return shape.type === "undefined" || (shape.type === "union" && shape.variants.some(isOptionalShape));
}

function matchRecord(actual: TypeShape, declared: Record<string, TypeShape>): ShapeVerdict {
  if (actual.type === "dictionary") return "unknown";
  if (actual.type !== "record") return "nomatch";
  if (actual.spreads?.length) return "unknown";
  return every(
    Object.entries(declared).map(([name, shape]) => {
      const sent = Object.hasOwn(actual.properties, name) ? actual.properties[name] : undefined;
      return sent ? bodyShapesMatch(sent, shape) : verdict(isOptionalShape(shape));
    }),
  );
}

function matchDictionary(actual: TypeShape, values: TypeShape): ShapeVerdict {
  if (actual.type === "dictionary") return bodyShapesMatch(actual.values, values);
  if (actual.type !== "record") return "nomatch";
  if (actual.spreads?.length) return "unknown";
  return every(Object.values(actual.properties).map((shape) => bodyShapesMatch(shape, values)));
}

function primitiveOf(value: string | number | boolean): TypeShape["type"] {
  if (typeof value === "number") return Number.isInteger(value) ? "integer" : "number";
  return typeof value === "string" ? "text" : "boolean";
}

const verdict = (fits: boolean): ShapeVerdict => (fits ? "match" : "nomatch");

function every(verdicts: ShapeVerdict[]): ShapeVerdict {
  if (verdicts.includes("nomatch")) return "nomatch";
  return verdicts.includes("unknown") ? "unknown" : "match";
}

function some(verdicts: ShapeVerdict[]): ShapeVerdict {
  if (verdicts.includes("match")) return "match";
  return verdicts.includes("unknown") ? "unknown" : "nomatch";
}
