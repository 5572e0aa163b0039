import type { PackContext, Value } from "@suss/extractor";

/** The GraphQL that a value holds. What was not read is left out. */
export interface GraphqlText {
  text: string;
  isWhole: boolean;
}

const WRAPPERS = /^(gql|graphql-tag|parse|mergeTypeDefs)$/;
const UNREAD: GraphqlText = { text: "", isWhole: false };

/** Reads a string, a `gql` template with its interpolations, an imported file, or a list of those. */
export function graphqlText(value: Value | undefined, context: PackContext, seen = new Set<Value>()): GraphqlText {
  if (!value) return UNREAD;
  const inner = (part: string | Value | undefined): GraphqlText =>
    typeof part === "string" ? { text: part, isWhole: true } : graphqlText(part, context, seen);
  if (value.kind === "literal" || value.kind === "text") return join(context.parts(value).map(inner), "");
  // A fragment that many others use is needed only once.
  if (seen.has(value)) return { text: "", isWhole: true };
  seen.add(value);
  if (value.kind === "list")
    return join([...context.possibleItems(value).map(inner), ...(context.isOpen(value) ? [UNREAD] : [])], "\n");

  const file = /^file:(.*\.(?:graphqls?|gql))$/.exec(context.libraryPath(value) ?? "")?.[1];
  if (file) return { text: context.readText(file) ?? "", isWhole: false };
  const made = context.madeBy(value);
  if (!made || !WRAPPERS.test(made.name)) return UNREAD;
  const [first, ...values] = made.args;
  const strings = values.length > 0 ? context.items(first) : undefined;
  if (!strings) return inner(first);
  return join(
    strings.flatMap((piece, index) => [piece, ...values.slice(index, index + 1)].map(inner)),
    "",
  );
}

function join(parts: readonly GraphqlText[], separator: string): GraphqlText {
  return { text: parts.map(({ text }) => text).join(separator), isWhole: parts.every(({ isWhole }) => isWhole) };
}
