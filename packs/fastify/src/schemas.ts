// What a route's `schema` option says about its requests. A part is JSON Schema, or zod with a type provider.
import { type Metadata, type TypeShape, unionOf } from "@suss/behavioral-ir";
import type { PackContext, Value } from "@suss/extractor";
import { isSchema, mayRejectText, schemaShape } from "@suss/pack-zod";

const MAX_DEPTH = 8;
const UNKNOWN: TypeShape = { type: "unknown" };
const UNDEFINED: TypeShape = { type: "undefined" };
const HARMLESS_KEYWORDS = /^(type|description|title|default|examples?|%optional)$/;

export function mayReject(schema: Value | undefined, context: PackContext): boolean {
  if (context.field(schema, "body")) return true;
  return ["params", "querystring", "query", "headers"].some((name) => {
    const part = context.field(schema, name);
    if (!part) return false;
    if (isSchema(part, context)) return mayRejectText(part, name === "params", context);
    const properties = context.entries(context.field(part, "properties"));
    if (!properties || (name !== "params" && requiredKeys(part, context).length > 0)) return true;
    return !properties.every(([, property]) => acceptsAnyText(property, context));
  });
}

export function acceptedBy(schema: Value | undefined, context: PackContext): NonNullable<Metadata["http"]>["accepts"] {
  const parts = {
    body: context.field(schema, "body"),
    query: context.field(schema, "querystring") ?? context.field(schema, "query"),
  };
  const shapes = Object.entries(parts).flatMap(([name, part]) => {
    const shape = isSchema(part, context) ? schemaShape(part, "input", context) : shapeOf(part, context, 0);
    return shape.type === "record" ? [[name, shape]] : [];
  });
  return shapes.length > 0 ? { ...Object.fromEntries(shapes), coerces: !isSchema(parts.body, context) } : undefined;
}

function acceptsAnyText(property: Value, context: PackContext): boolean {
  const keywords = context.entries(property) ?? [];
  return (
    context.string(context.field(property, "type")) === "string" &&
    keywords.every(([key]) => HARMLESS_KEYWORDS.test(key))
  );
}

function requiredKeys(schema: Value | undefined, context: PackContext): string[] {
  const keys = context.possibleItems(context.field(schema, "required")).flatMap((key) => context.string(key) ?? []);
  return keys.filter((key) => !context.field(context.field(context.field(schema, "properties"), key), "default"));
}

function shapeOf(schema: Value | undefined, context: PackContext, depth: number): TypeShape {
  if (schema?.kind !== "object" || depth > MAX_DEPTH) return UNKNOWN;
  const keyword = (name: string): Value | undefined => context.field(schema, name);
  const inner = (value: Value | undefined): TypeShape => shapeOf(value, context, depth + 1);
  const values = context.possibleItems(keyword("enum") ?? keyword("const"));
  if (values.length > 0) return unionOf(values.map((value) => context.shape(value)));
  const options = context.items(keyword("anyOf") ?? keyword("oneOf"));
  if (options?.length) return unionOf(options.map(inner));
  const shapes = context.possibleItems(keyword("type")).map((value): TypeShape => {
    const type = context.string(value);
    if (type === "string") return { type: "text" };
    if (type === "number" || type === "integer" || type === "boolean" || type === "null") return { type };
    if (type === "array") return { type, items: inner(keyword("items")) };
    const fields = type === "object" ? context.entries(keyword("properties")) : undefined;
    const required = requiredKeys(schema, context);
    const properties = fields?.map(([key, field]) => [
      key,
      required.includes(key) ? inner(field) : unionOf([inner(field), UNDEFINED]),
    ]);
    return properties ? { type: "record", properties: Object.fromEntries(properties) } : UNKNOWN;
  });
  if (shapes.length === 0) return UNKNOWN;
  return unionOf(context.primitive(keyword("nullable")) ? [...shapes, { type: "null" }] : shapes);
}
