import { z } from "zod";
import { ResultSchema, VERBS, verbs } from "./effect.js";
import { atMostOne, exactlyOne, type Fields, listOf, type Report, text, withRules } from "./rules.js";
import { BodyShapeSchema } from "./shape.js";

const ENDINGS = ["response", "returns", "throws", "exits"] as const;

export const StatusSchema = z.int().min(100, "must be 100 to 599").max(599, "must be 100 to 599");

const ClauseSchema = withRules(
  z.strictObject({
    ...verbs,
    input: text.optional().describe("A path in what the caller sent."),
    finds: z.enum(["nothing", "something"]).optional(),
    // YAML reads a bare `null` as the value, and people do not quote it.
    is: z.literal(["set", "missing", "null", "a string", null]).optional(),
    equals: z.union([z.string(), z.number(), z.boolean(), z.null()]).optional(),
    has: text.optional(),
    where: text.optional().describe("Words about a deeper read of the same result."),
  }),
  exactlyOne(...VERBS, "input"),
  atMostOne("finds", "is", "equals", "has"),
);
export type Clause = z.infer<typeof ClauseSchema>;

const body = BodyShapeSchema.optional();

export const OutcomeSchema = withRules(
  z.strictObject({
    id: text.describe("What the team calls this outcome. Scenarios link to it."),
    when: z.union([text, z.array(z.union([text, ClauseSchema])).min(1)]),
    response: z.strictObject({ status: StatusSchema, body }).optional(),
    returns: z.strictObject({ body }).nullish(),
    throws: z.strictObject({ errorType: text.optional() }).nullish(),
    exits: z.int().min(0, "must be 0 to 255").max(255, "must be 0 to 255").optional(),
    results: z.array(ResultSchema).optional(),
  }),
  atMostOne(...ENDINGS),
  saysSomething,
);
export type Outcome = z.infer<typeof OutcomeSchema>;

export function hasEnding(outcome: Fields): boolean {
  return ENDINGS.some((ending) => outcome[ending] !== undefined);
}

function saysSomething(outcome: Fields, report: Report): void {
  if (!hasEnding(outcome) && listOf(outcome.results).length === 0)
    report([], `needs results, or one of ${ENDINGS.join(", ")}`);
}
