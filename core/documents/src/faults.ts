import type { z } from "zod";
import { problemsOf } from "./validate.js";

/** What a schema rejects in a value that came from code, and so has no lines. Each fault starts with its path. */
export function faultsIn(data: unknown, schema: z.ZodType): string[] {
  if (schema.safeParse(data).success) return [];
  return problemsOf({ file: "", data, linesOf: () => ({ start: 1, end: 1 }) }, schema).map(({ message }) => message);
}
