import type { TypeShape } from "@suss/behavioral-ir";

const MAX_LISTED = 8;

/** A shape in a few words. A record shows the names of its fields. */
export function describeShape(shape: TypeShape): string {
  switch (shape.type) {
    case "record": {
      const names = [...Object.keys(shape.properties), ...(shape.spreads?.length ? ["..."] : [])];
      return names.length > 0 ? `{ ${listed(names, ", ")} }` : "{}";
    }
    case "dictionary":
      return `{ [key]: ${describeShape(shape.values)} }`;
    case "array":
      return shape.items.type === "union" ? `(${describeShape(shape.items)})[]` : `${describeShape(shape.items)}[]`;
    case "union":
      return listed([...new Set(shape.variants.map(describeShape))], " | ");
    case "literal":
      return JSON.stringify(shape.value);
    case "ref":
      return shape.name;
    default:
      return shape.type === "text" ? "string" : shape.type;
  }
}

function listed(words: string[], separator: string): string {
  const rest = words.length - MAX_LISTED;
  return (rest > 1 ? [...words.slice(0, MAX_LISTED), `${rest} more`] : words).join(separator);
}
