import { z } from "zod";

/**
 * A tagged union that keeps members it has never heard of, because new ones arrive without a version bump.
 * The static type lists the known members only, so code that switches on the tag needs a default.
 */
export function openUnion<Union extends z.ZodDiscriminatedUnion<readonly z.ZodObject[]>>(
  tag: string,
  known: Union,
): z.ZodType<z.infer<Union>> {
  const tags = new Set(known.options.map((option) => (option.shape[tag] as z.ZodLiteral<string>).value));
  const newer = z.looseObject({ [tag]: z.string().refine((value) => !tags.has(value), { abort: true }) });
  return z.union([known, newer]) as z.ZodType as z.ZodType<z.infer<Union>>;
}
