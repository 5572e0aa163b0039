import { isOptionalShape, type TypeShape, unionOf } from "@suss/behavioral-ir";

const MAX_COMBINATIONS = 256;

/** A shape for the values that fit both, as `allOf` asks. Where it cannot be exact, it admits more. */
export function intersect(a: TypeShape, b: TypeShape): TypeShape {
  if (a.type === "union" || b.type === "union") {
    const [left, right] = [variantsOf(a), variantsOf(b)];
    if (left.length * right.length > MAX_COMBINATIONS) return { type: "unknown" };
    return unionOf(left.flatMap((one) => right.map((other) => intersect(one, other))));
  }
  if (a.type === "record" && b.type === "record") {
    const properties = new Map(Object.entries(a.properties));
    for (const [name, shape] of Object.entries(b.properties)) properties.set(name, refine(properties.get(name), shape));
    return { ...a, ...b, properties: Object.fromEntries(properties) };
  }
  if (a.type === "null" || b.type === "null") return { type: "null" };
  if (a.type === "record") return withUnread(a, b);
  if (b.type === "record") return withUnread(b, a);
  return b.type === "literal" || a.type === "unknown" || a.type === "dictionary" ? b : a;
}

/** Makes the named fields required. */
export function requiring(shape: TypeShape, names: readonly string[]): TypeShape {
  if (shape.type === "union") return unionOf(shape.variants.map((variant) => requiring(variant, names)));
  if (shape.type !== "record") return shape;
  const entries = Object.entries(shape.properties);
  const properties = entries.map(([name, field]) => [name, names.includes(name) ? present(field) : field]);
  return { ...shape, properties: Object.fromEntries(properties) };
}

/** A later part restates a field to narrow it, or only to describe it. */
function refine(earlier: TypeShape | undefined, later: TypeShape): TypeShape {
  if (!earlier) return later;
  const chosen = present(later).type === "unknown" ? earlier : later;
  return isOptionalShape(earlier) && isOptionalShape(later) ? chosen : present(chosen);
}

function withUnread(record: Extract<TypeShape, { type: "record" }>, other: TypeShape): TypeShape {
  const addsNothing = other.type === "dictionary" && other.values.type === "unknown";
  return addsNothing ? record : { ...record, spreads: [{ sourceText: other.type === "ref" ? other.name : "allOf" }] };
}

const variantsOf = (shape: TypeShape): TypeShape[] => (shape.type === "union" ? shape.variants : [shape]);
const present = (shape: TypeShape): TypeShape => unionOf(variantsOf(shape).filter(({ type }) => type !== "undefined"));
