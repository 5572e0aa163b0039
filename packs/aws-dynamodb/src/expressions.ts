import { type PackContext, textsOf, type Value } from "@suss/extractor";

const KEYWORDS = /^(and|or|not|between|in|set|remove|add|delete)$/i;
/** A name that is no `:value`, no function and no later step of a path. */
const ATTRIBUTE = /(?<![\w:.#])#?\w+(?![\w(]|\s+\()/g;
const INDEX = /\[\d+\]/g;

/** The top-level attributes that one of an input's expressions names. `*` stands for those that are not known. */
export function attributesIn(input: Value | undefined, key: string, context: PackContext): string[] {
  const expression = context.field(input, key);
  if (!expression || context.isNothing(expression)) return [];
  // Clauses are often added under conditions. Only what every version names is certain to be sent.
  const [first = [], ...others] = textsOf(context, expression).map((parts) =>
    parts.every((part) => typeof part === "string") ? attributesOf(parts.join(""), input, context) : ["*"],
  );
  const certain = first.filter((name) => others.every((names) => names.includes(name)));
  const isWhole = [first, ...others].every(({ length }) => length === certain.length);
  return isWhole ? certain : [...new Set([...certain, "*"])];
}

function attributesOf(text: string, input: Value | undefined, context: PackContext): string[] {
  const aliases = context.field(input, "ExpressionAttributeNames");
  const words = (text.replace(INDEX, "").match(ATTRIBUTE) ?? []).filter((word) => !KEYWORDS.test(word));
  return [
    ...new Set(
      words.map((word) => (word.startsWith("#") ? (context.string(context.field(aliases, word)) ?? "*") : word)),
    ),
  ];
}
