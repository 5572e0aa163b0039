import type { Call, PackContext, Value } from "@suss/extractor";
import { configOf, type Field, fieldsOf, unwrap } from "./fields.js";

/** Constructing settings reads one environment variable for each field that is not passed. */
export function readSettings({ receiver, keywords }: Call, context: PackContext): undefined {
  const cls = context.classOf(receiver);
  if (!receiver || !cls) return;
  for (const field of fieldsOf(cls, context)) {
    context.set(receiver, field.name, keywords?.get(field.name) ?? readField(field, cls, context));
  }
}

function readField(field: Field, cls: Value, context: PackContext): Value {
  const prefix = context.string(configOf(cls, "env_prefix", context)) ?? "";
  const alias = field.options.get("validation_alias") ?? field.options.get("alias") ?? field.options.get("env");
  const name = alias ? context.string(alias) : prefix + field.name;
  const { fallback, isRequired, annotation } = field;
  const isNested = unwrap(annotation, context).type?.kind === "class";
  // The fields of a nested model may each have a variable of their own.
  const isSpread = isNested && configOf(cls, "env_nested_delimiter", context) !== undefined;
  const spelled = context.truth(configOf(cls, "case_sensitive", context)) ? name : name?.toUpperCase();
  const key = spelled === undefined || isSpread ? context.unknown() : context.literal(spelled);
  const stated = fallback?.kind === "literal" ? fallback : context.unknown();
  const value = context.call(context.get(context.library("os"), "getenv"), {
    args: isRequired ? [key] : [key, stated],
  });
  const text = context.string(fallback);
  // Routes are mounted under a default that is a path, and requests are sent to one that is a URL.
  if (fallback && text?.startsWith("/")) return fallback;
  if (text?.includes("://")) return value;
  const variable = isNested ? undefined : context.possibleItems(value).findLast(({ kind }) => kind === "unknown");
  return variable ?? context.unknown(annotation);
}
