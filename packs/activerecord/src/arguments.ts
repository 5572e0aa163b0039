// The column names in the arguments of a query.
import type { Call, PackContext } from "@suss/extractor";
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
  if (call.args[0] && ["literal", "text"].includes(call.args[0].kind)) return [];
  return attributes(call, context).filter(([, value]) => value?.kind !== "object" || context.classOf(value));
}

/** Names given one by one, as to `pluck`. Anything else may be SQL that reads any column. */
export function listed({ args }: Call, context: PackContext): Named {
  const plain = names(context, args).filter((name) => PLAIN.test(name));
  const isWhole = plain.length === args.flatMap((arg) => context.possibleItems(arg)).length;
  return [...plain, ...(isWhole ? [] : ["*"])].map((name) => [name, undefined]);
}
