import { z } from "zod";
import { exactlyOne, type Fields, fieldsOf, listOf, oneOrMore, type Report, text, withRules } from "./rules.js";
import { BodyShapeSchema } from "./shape.js";

export const VERBS = ["reads", "writes", "invokes"] as const;
export type Verb = (typeof VERBS)[number];

const spelling = text.optional().describe("A boundary, such as postgresql:orders or unit:lambda Mailer.");
export const verbs = { reads: spelling, writes: spelling, invokes: spelling };

const access = {
  ...verbs,
  fields: z.array(text).optional().describe("Columns that the access must all cover."),
  by: oneOrMore.optional().describe("The columns that select the rows."),
};

export const EffectSchema = withRules(z.strictObject(access), exactlyOne(...VERBS));
export type EffectLine = z.infer<typeof EffectSchema>;

export const ResultSchema = withRules(
  z.strictObject({
    ...access,
    from: z
      .record(z.string(), z.string().regex(/^input\.\S/, "must be an input path, such as input.body.name"))
      .optional()
      .describe("Where the value of a listed column comes from."),
    shape: BodyShapeSchema.optional(),
  }),
  exactlyOne(...VERBS),
  sourcesNameListedColumns,
);
export type ResultLine = z.infer<typeof ResultSchema>;

export const AlwaysSchema = withRules(
  z.strictObject({ ...access, except: oneOrMore.optional().describe("Ids of the outcomes that are exempt.") }),
  exactlyOne(...VERBS),
);

/** The verb and the boundary that a line or a clause names, if it names one. */
export function targetOf(line: Partial<Record<Verb, string>>): { verb: Verb; boundary: string } | undefined {
  const verb = VERBS.find((name) => line[name] !== undefined);
  return verb && { verb, boundary: line[verb] ?? "" };
}

function sourcesNameListedColumns({ from, fields, by }: Fields, report: Report): void {
  const listed = [...listOf(fields), ...listOf(by)];
  for (const column of Object.keys(fieldsOf(from))) {
    if (!listed.includes(column)) report(["from", column], "is not a column listed under fields or by");
  }
}
