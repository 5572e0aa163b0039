import { z } from "zod";
import { EffectSchema } from "./effect.js";
import { StatusSchema } from "./outcome.js";
import { exactlyOne, type Fields, type Report, text, withRules } from "./rules.js";

export const CHANGE_VERBS = ["adds", "removes", "changes"] as const;
export type ChangeVerb = (typeof CHANGE_VERBS)[number];

const ListedOutcomeSchema = z.union([StatusSchema, z.enum(["returns", "throws"]), z.strictObject({ throws: text })], {
  error: "must be a status such as 404, returns, throws, or { throws: ErrorType }",
});
export type ListedOutcome = z.infer<typeof ListedOutcomeSchema>;

const subject = z.union([text, EffectSchema]).optional().describe("A boundary, or an effect.");
const change = {
  adds: subject,
  removes: subject,
  changes: subject,
  outcomes: z.array(ListedOutcomeSchema).optional(),
  at: text.optional().describe("The boundary that has the effect. Any, if it is left out."),
};
const rules = [exactlyOne(...CHANGE_VERBS), keysFitTheSubject];

const ChangeSchema = withRules(z.strictObject({ ...change, asked: text.optional(), note: text.optional() }), ...rules);
export type Change = z.infer<typeof ChangeSchema>;

const ExplainedSchema = withRules(z.strictObject({ ...change, why: text }), ...rules);
export type ExplainedChange = z.infer<typeof ExplainedSchema>;

export const ChangeListSchema = z.strictObject({
  $schema: z.string().optional(),
  asked: text.optional().describe("The request, quoted. `...` stands for words left out."),
  changes: z.array(ChangeSchema).nullish(),
  explained: z.array(ExplainedSchema).nullish(),
});

/** The changes of behaviour that someone means to make, and those that they made besides, with a reason. */
export interface ChangeList {
  asked?: string;
  changes: Change[];
  explained: ExplainedChange[];
}

function keysFitTheSubject(entry: Fields, report: Report): void {
  const about = entry.adds ?? entry.removes ?? entry.changes;
  if (typeof about === "string" && entry.at !== undefined) report(["at"], "belongs to an effect, not to a boundary");
  if (typeof about === "object" && entry.outcomes !== undefined) {
    report(["outcomes"], "belongs to a boundary, not to an effect");
  }
}
