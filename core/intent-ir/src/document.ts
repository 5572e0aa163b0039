import { z } from "zod";
import { BoundarySchema } from "./boundary.js";
import { AlwaysSchema } from "./effect.js";
import { hasEnding, OutcomeSchema } from "./outcome.js";
import { type Fields, fieldsOf, listOf, oneOrMore, type Report, text, withRules } from "./rules.js";

const common = {
  $schema: z.string().optional(),
  purpose: text.describe("What this is for, in your words."),
  audience: text.describe("Who observes it or cares about it."),
  source: z.enum(["author", "inferred", "inferred, curated"]).optional(),
};

const BoundaryDocSchema = withRules(
  z.strictObject({
    kind: z.literal("boundary"),
    name: text.describe("What scenarios call this document: the part of a link before the first dot."),
    ...common,
    boundary: BoundarySchema,
    transitions: z.array(OutcomeSchema).min(1, "needs at least one outcome"),
    always: z.array(AlwaysSchema).optional().describe("Effects that every path to a declared outcome has."),
  }),
  idsAreUnique,
  exceptionsNameOutcomes,
);
export type BoundaryDoc = z.infer<typeof BoundaryDocSchema>;

const ScenarioSchema = z.strictObject({
  title: text.optional(),
  when: text.describe("The situation."),
  expect: text.describe("What should happen."),
  link: oneOrMore.optional().describe("<document name>.<outcome id>"),
  coveredBy: oneOrMore.optional().describe("<file> > <suite> > <title>, or <file>::<class>::<function>"),
  about: oneOrMore.optional().describe("The boundary or unit that the covering test must reach."),
});
export type Scenario = z.infer<typeof ScenarioSchema>;

const PrdDocSchema = withRules(
  z.strictObject({
    kind: z.literal("prd"),
    title: text,
    ...common,
    scenarios: z.array(ScenarioSchema).min(1, "needs at least one scenario"),
  }),
  testsHaveASubject,
);
export type PrdDoc = z.infer<typeof PrdDocSchema>;

export const IntentDocSchema = z.discriminatedUnion("kind", [BoundaryDocSchema, PrdDocSchema]);
export type IntentDoc = BoundaryDoc | PrdDoc;

/** Where a document was read. `lines` has the line of each entry, by a path such as `transitions.0`. */
export interface IntentOrigin {
  file: string;
  lines: Record<string, number>;
}

/** A valid document, ready to be checked. */
export type IntentSummary<Doc extends IntentDoc = IntentDoc> = Doc & { origin?: IntentOrigin };

function idsAreUnique({ transitions }: Fields, report: Report): void {
  const ids = listOf(transitions).map((outcome) => fieldsOf(outcome).id);
  for (const [index, id] of ids.entries()) {
    if (typeof id !== "string" || ids.indexOf(id) === index) continue;
    report(["transitions", index, "id"], `"${id}" is a duplicate: an earlier outcome has this id`);
  }
}

function exceptionsNameOutcomes({ transitions, always }: Fields, report: Report): void {
  const outcomes = listOf(transitions).map(fieldsOf);
  for (const [index, line] of listOf(always).entries()) {
    for (const id of listOf(fieldsOf(line).except)) {
      const outcome = outcomes.find((candidate) => candidate.id === id);
      if (outcome && hasEnding(outcome)) continue;
      const fault = outcome ? "has no ending, so it would exempt every path" : "is not an outcome of this document";
      report(["always", index, "except"], `"${id}" ${fault}`);
    }
  }
}

function testsHaveASubject(prd: Fields, report: Report): void {
  const scenarios = listOf(prd.scenarios).map(fieldsOf);
  if (scenarios.some(({ link }) => link !== undefined)) return;
  for (const [index, { coveredBy, about }] of scenarios.entries()) {
    if (coveredBy === undefined || about !== undefined) continue;
    report(["scenarios", index, "coveredBy"], "needs `about` beside it, because no scenario of this PRD has a link");
  }
}
