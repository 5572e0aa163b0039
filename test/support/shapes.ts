import { type BehavioralSummary, inlineDefinitions, type TypeShape } from "@suss/behavioral-ir";

/** `{a,b:[{c}],...}`, with `?` for what is not known. */
function spell(shape: TypeShape): string {
  if (shape.type === "array") return `[${spell(shape.items)}]`;
  if (shape.type === "union") return [...new Set(shape.variants.map(spell))].join("|");
  if (shape.type !== "record") return "?";
  const fields = Object.entries(shape.properties)
    .filter(([, field]) => field.type !== "undefined")
    .map(([name, field]) => `${name}:${spell(field)}`.replace(/:\?$/, ""));
  return `{${[...fields, ...(shape.spreads ? ["..."] : [])]}}`;
}

/** What the first route sends. */
export function bodyOf(summaries: BehavioralSummary[]): string {
  const { transitions, definitions = {} } = summaries.find(({ kind }) => kind === "handler") as BehavioralSummary;
  return transitions
    .flatMap(({ output }) => (output.type === "response" && output.body) || [])
    .map((body) => spell(inlineDefinitions(body, definitions)))
    .join(" or ");
}
