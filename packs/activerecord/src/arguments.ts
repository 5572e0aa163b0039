// The column names in the arguments of a query.
import type { Call, PackContext, Value } from "@suss/extractor";
import { names } from "./model.js";
import type { Named } from "./store.js";

/** A column's name, and not one of the values that SQL spells as a word. */
const PLAIN = /^(?!(true|false|null|current_(date|time|timestamp))$)[a-z_]\w*$/i;

/** The keys of the hashes that a call is given. */
export function attributes({ args, keywords }: Call, context: PackContext): Named {
  const hashes = args
    .flatMap((arg) => context.possibleItems(arg))
    .filter((arg) => arg.kind === "object" && !context.classOf(arg));
  return [...hashes.flatMap((hash) => context.entries(hash) ?? []), ...(keywords ?? [])].filter(([key]) =>
    PLAIN.test(key),
  );
}

/** A key whose value is a hash names another table. */
export function conditions(call: Call, context: PackContext): Named {
  const [first] = call.args;
  // Whatever else comes first is SQL, and the keys after it name its placeholders.
  const hasPlaceholders = call.args.length > 1 || Boolean(call.keywords?.size);
  if (first && first.kind !== "object" && (first.kind !== "choice" || hasPlaceholders)) return [];
  const isHash = (value: Value): boolean => value.kind === "object" && !context.classOf(value);
  return attributes(call, context).filter(([, value]) => !context.possibleItems(value).some(isHash));
}

/** Names given one by one, as to `pluck`. Anything else may be SQL that reads any column. */
export function listed({ args }: Call, context: PackContext): Named {
  const plain = names(context, args).filter((name) => PLAIN.test(name) && !isAlias(name, context));
  const isWhole = plain.length === args.flatMap((arg) => context.possibleItems(arg)).length;
  return [...plain, ...(isWhole ? [] : ["*"])].map((name) => [name, undefined]);
}

/** The clause that gives an alias may be chained on later, so the whole file is searched for one. */
export function isAlias(name: string, context: PackContext, file = context.file): boolean {
  // A grouped calculation gives its result such a name.
  const calculation = /^(count|sum|average|minimum|maximum)_/.exec(name)?.[1];
  // PostgreSQL takes `posts.count` for `count(posts)`.
  if (name === "count" && context.readText(file)?.includes(".group(")) return true;
  if (name === "count_all" || (calculation && context.readText(file)?.includes(`.${calculation}(`))) return true;
  return new RegExp(`\\bas[\\s(]+\\\\?["':]?${name}\\b`, "i").test(context.readText(file) ?? "");
}

/** Whether the chain that the running call is part of goes on to bring in another table. */
export function joinsLater(context: PackContext): boolean {
  const { file, range } = context.place;
  const lines = (context.readText(file) ?? "").split("\n").slice(range.end - 1);
  const end = lines.findIndex((line, at) => !/\.\s*$/.test(line) && !/^\s*&?\./.test(lines[at + 1] ?? ""));
  return /\b(\w*joins|eager_load|includes|from|merge)\b/.test(lines.slice(0, end + 1).join("\n"));
}
