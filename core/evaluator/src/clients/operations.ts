// A GraphQL operation needs no client of its own: any POST whose body has one as its `query` sends it.
import type { Request } from "@suss/extractor";
import { graphqlText, type Operation, operationsOf, parseGraphql } from "@suss/graphql";
import type { Context } from "../library/context.js";
import type { Run } from "../run.js";
import { alternatives, narrow } from "../values/choice.js";
import type { Val } from "../values/types.js";
import { unserialised } from "./sends.js";
import { isInput } from "./url.js";

export interface Posted {
  readonly operations: readonly (Operation & { readonly isWhole: boolean })[];
  /** The values that hold them, by which the function that chose one is found. */
  readonly documents: readonly Val[];
  /** The document is a parameter of the function being read, whose callers know it. */
  readonly isOpen: boolean;
}

/** Keeps the parser from loading for a `query` that is a search term or SQL. */
const DOCUMENT = /^\s*(?:#.*\s*)*(?:(?:query|mutation|subscription|fragment)\b|\{\s*\w)/;

export function postedOperations(run: Run, context: Context, { body }: Request): Posted {
  const queries = (body ? alternatives(unserialised(run, body as Val)) : [])
    .flatMap((each) => context.field(each, "query") ?? [])
    .flatMap((query) => alternatives(narrow(run, query)))
    .map((query) => (query.kind === "unknown" && query.madeBy?.name === "print" && query.madeBy.args[0]) || query);
  const found = queries.flatMap((value) => {
    const { text, isWhole } = graphqlText(value, context.api);
    const all = DOCUMENT.test(text) ? operationsOf(parseGraphql(text)) : [];
    return all.length === 1 ? all.map((operation) => ({ value, operation: { ...operation, isWhole } })) : [];
  });
  return {
    operations: found.map(({ operation }) => operation),
    documents: found.map(({ value }) => value),
    isOpen: queries.some(isInput),
  };
}
