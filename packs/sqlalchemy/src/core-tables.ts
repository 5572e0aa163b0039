// A `Table(...)`, whose columns are read through `table.c`.
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { describeColumn, named } from "./columns.js";
import { isSpeltOut } from "./models.js";
import { addTable, columnValue, namesAskedFor, record, tableOf } from "./tables.js";

const METHODS = /^(_|(keys|values|items|get|contains_column|corresponding_column|as_readonly)$)/;
const OTHER_SOURCES = ["autoload", "autoload_with", "extend_existing", "keep_existing"];

export const coreTableRows: Row[] = [
  { type: "call", on: named("Table"), run: declareCoreTable },
  { type: "read", on: "<table>.{c,columns}", run: (table) => table },
  { type: "read", on: "<table>.*", run: missingColumn },
];

function declareCoreTable({ args: [written, ...rest], keywords, open }: Call, context: PackContext): Value | undefined {
  const name = context.string(written);
  if (!name || context.inUnit) return undefined;
  const isColumn = (item: Value | undefined): boolean => context.is(item, named("Column()"));
  // Flask-SQLAlchemy's `db.Table` takes no metadata.
  const items = isColumn(rest[0]) ? rest : rest.slice(1);
  const columns = items.filter(isColumn);
  const fields = columns.map((column) => {
    const call = context.madeBy(column);
    return describeColumn(context.string(call && context.pick(call, "key|0")) ?? "", column, undefined, context);
  });
  const isWhole =
    !open &&
    !OTHER_SOURCES.some((option) => keywords?.has(option)) &&
    fields.every((field) => field.name) &&
    items.every((item) => columns.includes(item) || /(Constraint|Index)\(\)/.test(context.libraryPath(item) ?? "")) &&
    !context.readText(context.file)?.includes(".append_column(");
  const value = context.kind("table");
  const table = { name, fields: () => fields };
  addTable(value, table, { physicalTable: name, isWhole }, context);
  for (const field of fields) context.set(value, field.name, columnValue(table, field.name, context));
  return value;
}

function missingColumn(value: Value | undefined, name: string, context: PackContext): Value | undefined {
  const table = tableOf(value);
  if (!table || METHODS.test(name)) return undefined;
  if (![`.c.${name}`, `.columns.${name}`].some((text) => isSpeltOut(text, context))) return undefined;
  if (!namesAskedFor(context).includes(name))
    record(table.name, { kind: "read", fields: [], selector: [name] }, context);
  return context.unknown();
}
