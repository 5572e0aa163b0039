import type { Evaluation, Value } from "@suss/syntax";

/** The GraphQL that a value holds. What was not read is left out. */
export interface GraphqlText {
  text: string;
  isWhole: boolean;
}

const WRAPPERS = /^(gql|graphql-tag|parse|print|mergeTypeDefs|buildSchema)$/;
const UNREAD: GraphqlText = { text: "", isWhole: false };

/** Reads a string, a `gql` template with its interpolations, an imported file, or a list of those. */
export function graphqlText(value: Value | undefined, context: Evaluation, seen = new Set<Value>()): GraphqlText {
  if (!value) return UNREAD;
  const inner = (part: string | Value | undefined): GraphqlText =>
    typeof part === "string" ? { text: part, isWhole: true } : graphqlText(part, context, seen);
  if (value.kind === "literal" || value.kind === "text") return splice(context.parts(value).map(inner));
  // A fragment that many others use is needed only once.
  if (seen.has(value)) return { text: "", isWhole: true };
  seen.add(value);
  if (value.kind === "list")
    return join([...context.possibleItems(value).map(inner), ...(context.isOpen(value) ? [UNREAD] : [])]);

  const file = /^file:(.*\.(?:graphqls?|gql))$/.exec(context.libraryPath(value) ?? "")?.[1];
  if (file) return { text: context.readText(file) ?? "", isWhole: false };
  const made = context.madeBy(value);
  if (!made || !WRAPPERS.test(made.name)) return UNREAD;
  const [first, ...values] = made.args;
  const strings = values.length > 0 ? context.items(first) : undefined;
  if (!strings) return inner(first);
  return splice(strings.flatMap((piece, index) => [piece, ...values.slice(index, index + 1)].map(inner)));
}

/** An unread argument becomes `null`. An unread part of a name spoils the document, which would select the wrong field. */
function splice(parts: readonly GraphqlText[]): GraphqlText {
  let text = "";
  for (const [index, part] of parts.entries()) {
    const isInArguments = text.lastIndexOf("(") > text.lastIndexOf(")");
    const isInName = /\w$/.test(text) || /^\w/.test(parts[index + 1]?.text ?? "");
    if (part === UNREAD && isInName && !isInArguments) return UNREAD;
    text += part === UNREAD && isInArguments && /:\s*$/.test(text) ? "null" : part.text;
  }
  return { text, isWhole: parts.every(({ isWhole }) => isWhole) };
}

function join(parts: readonly GraphqlText[]): GraphqlText {
  return { text: parts.map(({ text }) => text).join("\n"), isWhole: parts.every(({ isWhole }) => isWhole) };
}
