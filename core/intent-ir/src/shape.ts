import { type TypeShape, unionOf } from "@suss/behavioral-ir";
import { z } from "zod";

const TypeNameSchema = z.enum(["string", "integer", "number", "boolean", "null", "unknown", "array", "object"]);

/** A body as a document states it: a small part of JSON Schema. */
export interface BodyShape {
  type?: z.infer<typeof TypeNameSchema>;
  items?: BodyShape;
  properties?: Record<string, BodyShape>;
  required?: string[];
  const?: string | number | boolean | null;
}

export const BodyShapeSchema: z.ZodType<BodyShape> = z
  .lazy(() =>
    z.strictObject({
      type: TypeNameSchema.optional(),
      items: BodyShapeSchema.optional(),
      properties: z.record(z.string(), BodyShapeSchema).optional(),
      required: z.array(z.string()).optional().describe("The properties that must be there. All of them by default."),
      const: z.union([z.string(), z.number(), z.boolean(), z.null()]).optional(),
    }),
  )
  .meta({ id: "BodyShape" });

/** One entry of a `receives` block. */
export interface InputField extends Pick<BodyShape, "type" | "items"> {
  required?: boolean | string[];
  properties?: Record<string, InputField | null>;
}

const InputFieldSchema: z.ZodType<InputField> = z
  .lazy(() =>
    z.strictObject({
      type: TypeNameSchema.optional(),
      required: z.union([z.boolean(), z.array(z.string())]).optional(),
      items: BodyShapeSchema.optional(),
      properties: InputFieldsSchema.optional(),
    }),
  )
  .meta({ id: "InputField" });

export const InputFieldsSchema = z.record(z.string(), InputFieldSchema.nullable());

export const RequestSchema = z.strictObject({
  headers: InputFieldsSchema.optional(),
  query: InputFieldsSchema.optional(),
  params: InputFieldsSchema.optional(),
  body: InputFieldSchema.optional(),
});

/** The shape in the summary format's terms, ready for `bodyShapesMatch`. */
export function toTypeShape(shape: BodyShape): TypeShape {
  if (shape.const !== undefined)
    return shape.const === null ? { type: "null" } : { type: "literal", value: shape.const };
  const implied = shape.properties || shape.required ? "object" : shape.items ? "array" : "unknown";
  const type = shape.type ?? implied;
  if (type === "array") return { type, items: toTypeShape(shape.items ?? {}) };
  if (type === "object") return toRecord(shape);
  return { type: type === "string" ? "text" : type };
}

function toRecord({ properties = {}, required = Object.keys(properties) }: BodyShape): TypeShape {
  const entries = [...new Set([...Object.keys(properties), ...required])].map((name) => {
    const shape = toTypeShape(properties[name] ?? {});
    return [name, required.includes(name) ? shape : unionOf([shape, { type: "undefined" }])];
  });
  return { type: "record", properties: Object.fromEntries(entries) };
}
