import { z } from "zod";
import type { Variant } from "./variant.js";

export const IoSchema = z.object({ name: z.literal("io"), target: z.enum(["stdout", "stderr"]).nullable() });

export const io: Variant<z.infer<typeof IoSchema>> = {
  key: () => null,
  label: ({ target }) => (target ? `io:${target}` : null),
};
