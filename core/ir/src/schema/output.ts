import { z } from "zod";
import { ValueRefSchema } from "./predicate.js";
import { TypeShapeSchema } from "./shape.js";

export type RenderNode =
  | {
      type: "element";
      tag: string;
      attrs?: Record<string, string>;
      target?: { file: string; name: string };
      children: RenderNode[];
    }
  | { type: "text"; value: string }
  | { type: "expression"; sourceText: string }
  | { type: "conditional"; condition: string; whenTrue: RenderNode; whenFalse: RenderNode | null };

const RenderNodeSchema: z.ZodType<RenderNode> = z
  .lazy(() =>
    z.discriminatedUnion("type", [
      z.object({
        type: z.literal("element"),
        tag: z.string(),
        attrs: z.record(z.string(), z.string()).optional(),
        target: z.object({ file: z.string(), name: z.string() }).optional(),
        children: z.array(RenderNodeSchema),
      }),
      z.object({ type: z.literal("text"), value: z.string() }),
      z.object({ type: z.literal("expression"), sourceText: z.string() }),
      z.object({
        type: z.literal("conditional"),
        condition: z.string(),
        whenTrue: RenderNodeSchema,
        whenFalse: RenderNodeSchema.nullable(),
      }),
    ]),
  )
  .meta({ id: "RenderNode" });

export const OutputSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("response"),
    statusCode: ValueRefSchema.nullable(),
    body: TypeShapeSchema.nullable(),
    headers: z.record(z.string(), ValueRefSchema),
  }),
  z.object({
    type: z.literal("throw"),
    exceptionType: z.string().nullable(),
    message: z.string().nullable(),
    exceptionAncestors: z.array(z.string()).optional(),
    ancestryIncomplete: z.boolean().optional(),
    statusWhenUncaught: z.int().optional(),
  }),
  z.object({ type: z.literal("return"), value: TypeShapeSchema.nullable() }),
  z.object({
    type: z.literal("render"),
    component: z.string(),
    props: z.record(z.string(), z.unknown()).optional(),
    root: RenderNodeSchema.optional(),
  }),
  z.object({ type: z.literal("delegate"), to: z.string() }),
  z.object({ type: z.literal("emit"), event: z.string(), payload: TypeShapeSchema.optional() }),
  z.object({ type: z.literal("void") }),
  z.object({ type: z.literal("exit"), code: ValueRefSchema.nullable() }),
]);
export type Output = z.infer<typeof OutputSchema>;
