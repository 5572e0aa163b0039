import type { BoundaryBinding } from "@suss/behavioral-ir";
import { type PackContext, type Place, recordAccess, type StoreAccess, type Value } from "@suss/extractor";
import type { Field } from "./columns.js";

export interface Table {
  readonly name: string;
  /** Worked out on first use, because annotations may name classes that are defined later. */
  fields(): readonly Field[];
  /** The class of its rows, for a model. */
  readonly cls?: Value;
  /** Its subclasses that keep their columns in its table. */
  readonly sharers?: Table[];
}

interface Declaration {
  readonly physicalTable: string | undefined;
  /** False when it may have columns that the source does not show. */
  readonly isWhole: boolean;
}

const tables = new WeakMap<Value, Table>();
const undeclared = new WeakMap<Table, Declaration & { place: Place }>();
const columns = new WeakMap<Value, { table: Table; name: string }>();
const DEEPEST_EXPRESSION = 8;

/** A migration, in whatever folder, may declare a model with only the columns that it needs. */
export const MIGRATION = /^down_revision\b/m;

export const tableOf = (value: Value | undefined): Table | undefined => value && tables.get(value);

export function addTable(value: Value, table: Table, declaration: Declaration, context: PackContext): void {
  tables.set(value, table);
  undeclared.set(table, { ...declaration, place: context.place });
}

/** A base with an `__init_subclass__` of its own registers each model from there. Undefined when another file has the class. */
function placeOf({ cls, name }: Table, registered: Place, file: string, context: PackContext): Place | undefined {
  const hook = cls && context.signature(context.method(cls, "__init_subclass__"));
  if (!hook) return registered;
  const line = (context.readText(file) ?? "").split("\n").findIndex((text) => text.includes(`class ${name}(`)) + 1;
  return line > 0 ? { file, range: { start: line, end: line } } : undefined;
}

/** Gives each table that a module holds its summary, once. */
export function declareTables(file: string, context: PackContext): void {
  if (MIGRATION.test(context.readText(file) ?? "")) return;
  for (const [, value] of context.entries(context.module(file)) ?? []) {
    const table = tableOf(value);
    const declaration = table && undeclared.get(table);
    if (!table || !declaration) continue;
    const place = placeOf(table, declaration.place, file, context);
    if (!place) continue;
    undeclared.delete(table);
    const { physicalTable, isWhole } = declaration;
    const storageContract = {
      fieldSet: isWhole ? "exhaustive" : "partial",
      fields: allFields(table),
      lazyRelations: true,
      ...(physicalTable && { physicalTable }),
    };
    context.declare({
      kind: "library",
      name: table.name,
      binding: bindingOf(table.name),
      metadata: { storageContract },
      place,
    });
  }
}

function allFields({ fields, sharers = [] }: Table): Field[] {
  const all = [...fields(), ...sharers.flatMap(allFields)];
  return all.filter(({ name }, at) => all.findIndex((other) => other.name === name) === at);
}

const ASKS =
  /\b(?:hasattr|getattr(?=\([^(),]+,[^(),]+,))\([\w.]+,\s*["'](\w+)|["'](\w+)["'] (?:not )?in [\w.]+\.c(?:olumns)?\b/g;

let lastAsked: { text: string; names: string[] } = { text: "", names: [] };

/** A file that asks whether a table has a column serves tables without it too. */
export function namesAskedFor(context: PackContext): string[] {
  const text = context.readText(context.file) ?? "";
  if (text !== lastAsked.text)
    lastAsked = { text, names: Array.from(text.matchAll(ASKS), ([, attribute, column = ""]) => attribute ?? column) };
  return lastAsked.names;
}

export function record(container: string | null, interaction: StoreAccess["interaction"], context: PackContext): void {
  const tested = interaction.kind === "write" ? namesAskedFor(context) : [];
  const possible = interaction.fields.filter((name) => tested.includes(name));
  const loosened = possible.length > 0 && {
    fields: interaction.fields.filter((name) => !possible.includes(name)),
    possibleFields: [...(interaction.possibleFields ?? []), ...possible],
  };
  recordAccess(context, null, { container, interaction: { ...interaction, ...loosened } });
}

function bindingOf(container: string | null): Omit<BoundaryBinding, "recognition"> {
  return {
    transport: "sql",
    semantics: { name: "storage", storageSystem: null, scope: "default", container, accessPath: null },
  };
}

export function columnValue(table: Table, name: string, context: PackContext): Value {
  const value = context.kind("column");
  columns.set(value, { table, name });
  // Comparing a column builds an expression, which must still lead back to it.
  context.set(
    value,
    "__eq__",
    context.native("compare", ({ args }) => context.callMethod(value, "op", { args })),
  );
  return value;
}

/** The columns that an expression is built from. */
export function columnsIn(value: Value, context: PackContext, depth = 0): { table: Table; name: string }[] {
  const column = columns.get(value);
  if (column || depth > DEEPEST_EXPRESSION) return column ? [column] : [];
  const call = context.madeBy(value);
  const operands =
    value.kind === "list" ? context.possibleItems(value) : [call?.receiver ?? [], call?.args ?? []].flat();
  return operands.flatMap((operand) => columnsIn(operand, context, depth + 1));
}
