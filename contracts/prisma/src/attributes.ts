import type { SchemaAttribute, SchemaExpression } from "@loancrate/prisma-schema-parser";

export function attributesNamed(attributes: readonly SchemaAttribute[] = [], name: string): SchemaAttribute[] {
  return attributes.filter(({ path }) => path.value.join(".") === name);
}

/** A text argument, given by name or, when `mayBeBare`, without one. */
export function textArgument(
  attribute: SchemaAttribute | undefined,
  name: string,
  mayBeBare = true,
): string | undefined {
  const value = argument(attribute, name, mayBeBare);
  return value?.kind === "literal" ? String(value.value) : undefined;
}

/** The names in a list such as `[a, b(sort: Desc)]`. */
export function fieldList(attribute: SchemaAttribute | undefined, name = "fields"): string[] {
  const value = argument(attribute, name, name === "fields");
  return (value?.kind === "array" ? value.items : value ? [value] : []).flatMap((item) => {
    if (item.kind === "functionCall") return item.path.value.slice(0, 1);
    return item.kind === "path" ? item.value.slice(0, 1) : [];
  });
}

function argument(
  attribute: SchemaAttribute | undefined,
  name: string,
  mayBeBare: boolean,
): SchemaExpression | undefined {
  const args = attribute?.args ?? [];
  for (const arg of args) if (arg.kind === "namedArgument" && arg.name.value === name) return arg.expression;
  return mayBeBare ? args.find((arg) => arg.kind !== "namedArgument") : undefined;
}
