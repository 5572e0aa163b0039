import { bodyShapesMatch, isOptionalShape, type TypeShape } from "@suss/behavioral-ir";
import type { Outcome } from "@suss/intent-ir";

export function nameEnding({ id, response, returns, throws, exits }: Outcome): string {
  if (response) return `status ${response.status}`;
  if (returns !== undefined) return "a return";
  if (throws !== undefined) return throws?.errorType ? `a throw of ${throws.errorType}` : "a throw";
  return exits === undefined ? `outcome "${id}"` : `exit code ${exits}`;
}

/** The first place where a shape does not fit the declared one. */
export function describeDifference(actual: TypeShape, declared: TypeShape, path = ""): string {
  const misfits = (part: TypeShape, wanted: TypeShape): boolean => bodyShapesMatch(part, wanted) === "nomatch";
  if (actual.type === "union") {
    return describeDifference(actual.variants.find((part) => misfits(part, declared)) ?? actual, declared, path);
  }
  const wanted = declared.type === "union" ? (declared.variants[0] ?? declared) : declared;
  if (actual.type === "array" && wanted.type === "array")
    return describeDifference(actual.items, wanted.items, `${path}[]`);
  if (actual.type === "record" && wanted.type === "record") {
    for (const [name, shape] of Object.entries(wanted.properties)) {
      const sent = Object.hasOwn(actual.properties, name) ? actual.properties[name] : undefined;
      const inner = path ? `${path}.${name}` : name;
      if (!sent && !isOptionalShape(shape)) return `${inner} is missing`;
      if (sent && misfits(sent, shape)) return describeDifference(sent, shape, inner);
    }
  }
  return `${path || "the body"} is ${nameShape(actual)}, not ${nameShape(wanted)}`;
}

function nameShape(shape: TypeShape): string {
  if (shape.type === "literal") return JSON.stringify(shape.value);
  if (shape.type === "record" || shape.type === "dictionary") return "object";
  return shape.type === "text" ? "string" : shape.type;
}
