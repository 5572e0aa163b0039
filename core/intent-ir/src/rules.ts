// Rules that span several keys. zod skips a refinement once anything else is wrong, which would hide these
// until the other faults were fixed. They run regardless, and so must not trust what they are given.
import { z } from "zod";

export type Fields = Record<string, unknown>;
export type Report = (path: (string | number)[], message: string) => void;
type Rule = (fields: Fields, report: Report) => void;

export const text = z.string().regex(/\S/, "is blank");

export function withRules<Schema extends z.ZodType>(schema: Schema, ...rules: Rule[]): Schema {
  return schema.superRefine(
    (value, context) => {
      for (const rule of rules) {
        rule(fieldsOf(value), (path, message) => context.addIssue({ code: "custom", path, message }));
      }
    },
    { when: ({ value }) => isFields(value) },
  );
}

export function exactlyOne(...keys: string[]): Rule {
  return (fields, report) => {
    if (keys.every((key) => fields[key] === undefined)) report([], `needs one of ${keys.join(", ")}`);
    atMostOne(...keys)(fields, report);
  };
}

export function atMostOne(...keys: string[]): Rule {
  return (fields, report) => {
    const [first, second] = keys.filter((key) => fields[key] !== undefined);
    if (second) report([second], `cannot stand beside ${first}; keep one of them`);
  };
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

/** A key that takes one value or a list of them, as a list. */
export function listOf<Item>(value: Item | readonly Item[] | undefined): readonly Item[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? value : [value as Item];
}

export const oneOrMore = z.union([text, z.array(text).min(1)]);

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
