// The fields of the rows that a query gives. Their types are left unknown.
import type { TypeShape } from "@suss/behavioral-ir";
import { fieldNames, fieldsOf, type PackContext, type Value } from "@suss/extractor";
import type { Table } from "./tables.js";

const UNKNOWN: TypeShape = { type: "unknown" };

/** With no selection, a row has every column of the table. */
export function selectedRows(selection: Value | undefined, table: Table | undefined, context: PackContext): TypeShape {
  return { type: "array", items: rowOf(selection ? fieldNames(fieldsOf(context, selection)) : columnsOf(table)) };
}

/** `db.query.users.findMany({ columns, with, extras })` */
export function foundRow(table: Table | undefined, options: Value | undefined, context: PackContext): TypeShape {
  if (fieldNames(fieldsOf(context, options)).includes("*") || options?.kind === "choice") return UNKNOWN;
  const part = (key: string): [string, Value][] => fieldsOf(context, context.field(options, key));
  const listed = part("columns");
  const named = (isWanted: boolean): string[] =>
    fieldNames(listed.filter(([, value]) => (context.truth(value) !== false) === isWanted));
  const columns = named(true).length > 0 ? named(true) : columnsOf(table).filter((key) => !named(false).includes(key));
  const extras = context.field(options, "extras")?.kind === "function" ? ["*"] : fieldNames(part("extras"));
  return rowOf([...columns, ...fieldNames(part("with")), ...extras]);
}

function columnsOf(table: Table | undefined): string[] {
  return table ? [...table.keys, ...(table.isPartial ? ["*"] : [])] : ["*"];
}

function rowOf(names: readonly string[]): TypeShape {
  const known = names.filter((name) => name !== "*");
  if (known.length === 0) return UNKNOWN;
  const properties = Object.fromEntries(known.map((name) => [name, UNKNOWN]));
  return { type: "record", properties, ...(known.length < names.length && { spreads: [{ sourceText: "…" }] }) };
}
