import { INTENT_KINDS } from "@suss/intent-ir";
import { z } from "zod";
import { FINDING_KINDS } from "../catalog.js";

const words = z.string().regex(/\S/, "must not be empty");
const SideSchema = z
  .strictObject({ summary: words.optional(), transitionId: words.optional(), field: words.optional() })
  .refine((side) => Object.keys(side).length > 0, "needs a summary, a transitionId or a field");

const RuleSchema = z
  .strictObject({
    kind: z.enum([...Object.keys(FINDING_KINDS), ...Object.keys(INTENT_KINDS)]).optional(),
    boundary: words.optional(),
    provider: SideSchema.optional(),
    consumer: SideSchema.optional(),
    description: words.optional(),
    scenario: words.optional(),
    deployments: z.array(words).min(1).optional(),
    scope: z.enum(["narrow", "broad"]).optional(),
    reason: words,
    effect: z.enum(["mark", "downgrade", "hide"]).optional(),
    expires: z.iso.date("must be a date such as 2030-01-31").optional(),
  })
  .superRefine(({ kind, boundary, provider, consumer, scope }, context) => {
    if (scope === "broad") {
      if (!(kind || boundary || provider || consumer)) context.addIssue("needs a kind, a boundary or a side");
    } else if (!kind || !(boundary || provider?.transitionId || consumer?.transitionId)) {
      context.addIssue("needs a kind, and a boundary or a transitionId. To match more, add scope: broad");
    }
  });

/** A `.sussignore` file. */
export const SuppressionFileSchema = z.strictObject({
  version: z.literal(1),
  // `rules:` with every rule commented out reads as null.
  rules: z
    .array(RuleSchema)
    .nullable()
    .transform((rules) => rules ?? []),
});

export type SuppressionRule = z.infer<typeof RuleSchema>;

/** The part of a rule that picks out findings. */
export type RuleSelector = Omit<SuppressionRule, "reason" | "effect" | "expires" | "scope">;
