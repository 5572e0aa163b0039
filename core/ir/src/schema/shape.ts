import { z } from "zod";

export type TypeShape =
  | { type: "record"; properties: Record<string, TypeShape>; spreads?: { sourceText: string }[] }
  | { type: "dictionary"; values: TypeShape }
  | { type: "array"; items: TypeShape }
  | { type: "literal"; value: string | number | boolean; raw?: string }
  | { type: "union"; variants: TypeShape[] }
  | { type: "ref"; name: string; def?: string; from?: string }
  | { type: "text" | "integer" | "number" | "boolean" | "null" | "undefined" | "unknown" };

export const TypeShapeSchema: z.ZodType<TypeShape> = z
  .lazy(() =>
    z.discriminatedUnion("type", [
      z.object({
        type: z.literal("record"),
        properties: z.record(z.string(), TypeShapeSchema),
        spreads: z.array(z.object({ sourceText: z.string() })).optional(),
      }),
      z.object({ type: z.literal("dictionary"), values: TypeShapeSchema }),
      z.object({ type: z.literal("array"), items: TypeShapeSchema }),
      z.object({
        type: z.literal("literal"),
        value: z.union([z.string(), z.number(), z.boolean()]),
        raw: z.string().optional(),
      }),
      z.object({ type: z.literal("union"), variants: z.array(TypeShapeSchema) }),
      z.object({ type: z.literal("ref"), name: z.string(), def: z.string().optional(), from: z.string().optional() }),
      z.object({ type: z.enum(["text", "integer", "number", "boolean", "null", "undefined", "unknown"]) }),
    ]),
  )
  .meta({ id: "TypeShape" });
