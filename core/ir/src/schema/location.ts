import { z } from "zod";

export const RangeSchema = z.object({ start: z.int().min(0), end: z.int().min(0) });
export type Range = z.infer<typeof RangeSchema>;

export const LocationSchema = z.object({
  file: z.string(),
  range: RangeSchema,
  span: RangeSchema.optional(),
  exportName: z.string().nullable(),
  workspace: z.string().optional(),
  module: z.string().optional(),
});
export type SourceLocation = z.infer<typeof LocationSchema>;
