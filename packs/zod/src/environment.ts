import { isOptionalShape } from "@suss/behavioral-ir";
import type { Call, PackContext, Value } from "@suss/extractor";
import { chainOf, fieldsOf } from "./fields.js";
import { schemaShape } from "./shapes.js";

/** What a schema gives for the environment, or for a record of its variables. Each field is a read of one. */
export function parsedEnvironment({ receiver, args: [given] }: Call, context: PackContext): Value | undefined {
  const isWhole = context.is(given, "global.{process,Bun,importMeta}.env");
  const variableAt = (key: string): string | undefined =>
    isWhole ? key : /^\{(\w+)\}$/.exec(context.resourceName(context.field(given, key)) ?? "")?.[1];
  if (!isWhole && !context.entries(given)?.some(([key]) => variableAt(key))) return undefined;
  const shape = schemaShape(receiver, "input", context);
  if (shape.type !== "record") return undefined;
  const schemas = fieldsOf(receiver, context) ?? new Map(context.entries(chainOf(receiver, context).at(-1)?.args[0]));
  const fields = Object.entries(shape.properties).map(([key, field]): [string, Value] => {
    const name = variableAt(key);
    // A field whose schema was not read may have a default.
    const fallback = isOptionalShape(field) || field.type === "unknown" ? context.unknown() : undefined;
    const stated = chainOf(schemas.get(key), context).find((call) => call.name === "default")?.args[0];
    return [key, name ? context.environment(context.literal(name), stated ?? fallback) : context.unknown()];
  });
  return context.record(fields, true);
}
