import type { Metadata } from "@suss/behavioral-ir";
import type { PackContext, Slot, Value } from "@suss/extractor";

export type Field = NonNullable<NonNullable<Metadata["storageContract"]>["fields"]>[number];

/** Anything that the library, or one that re-exports it, calls by one of these names. */
export const named = (names: string): string => `{sqlalchemy,sqlmodel,flask_sqlalchemy}.**{${names}}`;

const COLUMN = `${named("Column,mapped_column,Field")}()`;
const RELATION = `${named("relationship,Relationship")}()`;
const SQL_TYPES: Readonly<Record<string, string>> = {
  text: "text",
  integer: "integer",
  number: "float",
  boolean: "boolean",
};

/** What a class attribute is to the table. Anything but a column is `derived`. */
export function describeAttribute(slot: Slot, isSqlModel: boolean, context: PackContext): Field {
  const { name, annotation, fallback } = slot;
  const parts = context.typeParts(annotation);
  const isMapped = context.is(parts?.args[0], named("Mapped"));
  if (
    context.is(fallback, COLUMN) ||
    (!fallback && isMapped) ||
    (isSqlModel && annotation && fallback?.kind !== "unknown")
  ) {
    return describeColumn(name, fallback, isMapped ? parts?.args[1] : annotation, context);
  }
  if (!context.is(fallback, RELATION)) return { name, derived: true };
  const target = context.madeBy(fallback)?.args[0];
  const relation = context.string(target) ?? context.nameOf(target) ?? classIn(annotation, context);
  return { name, derived: true, ...(relation && { relation }) };
}

export function describeColumn(
  name: string,
  made: Value | undefined,
  type: Value | undefined,
  context: PackContext,
): Field {
  const outer = context.madeBy(made);
  const { args = [], keywords } = context.madeBy(outer?.keywords?.get("sa_column")) ?? outer ?? {};
  const flag = (option: string): boolean | undefined =>
    keywords?.has(option) ? context.truth(keywords.get(option)) : undefined;
  const column =
    context.is(made, named("Field()")) && !outer?.keywords?.has("sa_column")
      ? undefined
      : (context.string(args[0]) ?? context.string(keywords?.get("name")));
  const parts = context.typeParts(type);
  const forms = (parts?.form === "union" ? parts.args : [type]).map(
    (variant) => context.typeParts(variant)?.form ?? "",
  );
  const stated = args.flatMap(
    (arg) => /\.(?!ForeignKey)([A-Z]\w+)(?:\(\))?$/.exec(context.libraryPath(arg) ?? "")?.[1] ?? [],
  );
  const sqlType = stated[0]?.toLowerCase() ?? SQL_TYPES[forms[0] ?? ""];
  const primary = flag("primary_key") === true;
  return {
    name,
    ...(column && column !== name && { column }),
    ...(sqlType && { type: sqlType }),
    nullable: !primary && (flag("nullable") ?? (!type || forms.includes("null"))),
    ...(primary && { primary }),
    ...((args.some((arg) => context.is(arg, named("ForeignKey()"))) || keywords?.has("foreign_key")) && {
      foreign: true,
    }),
    ...(flag("unique") && { unique: true }),
    ...(["default", "server_default", "default_factory"].some((option) => keywords?.has(option)) && {
      hasDefault: true,
    }),
  };
}

/** The attribute that a relationship adds to the model at its other end. */
export function backReference(value: Value | undefined, context: PackContext): string | undefined {
  const options = context.is(value, RELATION) ? context.madeBy(value)?.keywords : undefined;
  const stated = options?.get("backref") ?? context.field(options?.get("sa_relationship_kwargs"), "backref");
  return context.string(context.madeBy(stated)?.args[0] ?? stated);
}

function classIn(type: Value | undefined, context: PackContext): string | undefined {
  if (type?.kind === "class") return context.nameOf(type);
  return context.typeParts(type)?.args.flatMap((arg) => classIn(arg, context) ?? [])[0];
}
