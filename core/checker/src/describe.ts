import {
  describeConditions,
  describeOutput,
  type Output,
  readMetadata,
  type Transition,
  type TypeShape,
} from "@suss/behavioral-ir";

const MAX_LISTED = 8;

/** `responds 404 { error } when !row` */
export function describeTransition(transition: Transition): string {
  const { output, conditions, isDefault } = transition;
  const range = readMetadata(transition, "http").statusRange?.spec;
  const ending = describeOutput(
    range && output.type === "response" ? withStatus(output, range) : output,
    describeShape,
  );
  const verb = output.type === "response" ? "responds " : "";
  if (conditions.length === 0) return verb + ending;
  return `${verb}${ending} ${isDefault ? "otherwise" : `when ${describeConditions(conditions)}`}`;
}

function withStatus(output: Extract<Output, { type: "response" }>, sourceText: string): Output {
  return { ...output, statusCode: { type: "unresolved", sourceText } };
}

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
