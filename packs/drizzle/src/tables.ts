import type { Metadata } from "@suss/behavioral-ir";
import { type Call, fieldsOf, type PackContext, type Row, type Value } from "@suss/extractor";

type Field = NonNullable<NonNullable<Metadata["storageContract"]>["fields"]>[number];

export interface Table {
  name: string | null;
  system: string;
  keys: string[];
  /** Some of its columns were not read. */
  isPartial: boolean;
  relations: Map<string, Value>;
}

export const tables = new WeakMap<Value, Table>();
export const columns = new WeakMap<Value, { table: Table; key: string }>();
/** Each read's tables by the names that they are exported under, which is how `db.query` calls them. */
export const exported = new WeakMap<PackContext, Map<string, Value>>();

const DIALECTS = { pg: "postgresql", mysql: "mysql", sqlite: "sqlite" };
const NOT_COLUMNS = /^(_|\$.*|enableRLS|getSQL|then)$/;

export const TABLE_ROWS: Row[] = [
  ...Object.entries(DIALECTS).flatMap(([prefix, system]): Row[] => {
    const core = `drizzle-orm/${prefix}-core`;
    return [
      {
        type: "call",
        on: `${core}.{${prefix}Table,${prefix}Table.withRLS,${prefix}Schema().table}`,
        run: ({ args }, context) => declareTable(args, system, context),
      },
      {
        type: "call",
        on: `${core}.${prefix}TableCreator`,
        run: ({ args: [rename] }, context) =>
          context.native("table", ({ args }) =>
            declareTable(
              [rename ? context.call(rename, { args }) : context.unknown(), ...args.slice(1)],
              system,
              context,
            ),
          ),
      },
      { type: "returns", on: `${core}.alias`, value: "0" },
    ];
  }),
  { type: "returns", on: "{drizzle-orm.aliasedTable,<table>.enableRLS}", value: "0|$receiver" },
  {
    type: "read",
    on: "<table>.*",
    run: (table, key, context) => (NOT_COLUMNS.test(key) ? undefined : columnOf(table, key, context)),
  },
  { type: "call", on: "drizzle-orm.{getTableColumns,getColumns}", run: allColumns },
  { type: "call", on: "drizzle-orm.relations", run: declareRelations },
];

export function readSchemaFile(file: string, context: PackContext): void {
  const known = exported.get(context) ?? new Map<string, Value>();
  exported.set(context, known);
  for (const [name, value] of context.entries(context.module(file)) ?? [])
    if (tables.has(value)) known.set(name, value);
}

function declareTable([written, definition]: readonly Value[], storageSystem: string, context: PackContext): Value {
  const name = context.string(written) ?? null;
  const builders =
    definition?.kind === "function"
      ? context.call(definition, { args: [context.library("drizzle-orm.columns")] })
      : definition;
  const entries = fieldsOf(context, builders);
  const isSnakeCase = usesSnakeCase(context);
  const fields = entries
    .filter(([key]) => key !== "*")
    .map(([key, builder]) => fieldOf(key, stepsOf(builder, context), isSnakeCase, context));
  const isPartial = fields.length < entries.length;
  if (name) {
    context.declare({
      kind: "library",
      name,
      binding: {
        transport: storageSystem,
        semantics: { name: "storage", storageSystem, scope: "default", container: name, accessPath: null },
      },
      metadata: { storageContract: { fieldSet: isPartial ? "partial" : "exhaustive", fields } },
    });
  }
  const table = context.kind("table");
  tables.set(table, {
    name,
    system: storageSystem,
    keys: fields.map((field) => field.name),
    isPartial,
    relations: new Map(),
  });
  return table;
}

/** The calls of a chain such as `text("a").notNull()`, first to last. */
function stepsOf(builder: Value | undefined, context: PackContext): Call[] {
  const call = context.madeBy(builder);
  return call ? [...stepsOf(call.receiver, context), call] : [];
}

function fieldOf(name: string, steps: Call[], isSnakeCase: boolean, context: PackContext): Field {
  const has = (pattern: RegExp): boolean => steps.some((step) => pattern.test(step.name));
  const named = steps
    // The call that declares an enum names its type. The call of what that gives names the column.
    .filter((step) => !/^\$|default|unique/i.test(step.name) && !(step.name === "pgEnum" && step.args.length > 1))
    .map((step) => context.string(step.args[0]))[0];
  const column = named ?? (isSnakeCase ? name.replace(/([a-z\d])([A-Z])/g, "$1_$2").toLowerCase() : name);
  return {
    name,
    ...(column !== name && { column }),
    ...(steps[0] && {
      type: steps[0].name + (has(/^array$/) ? "[]" : ""),
      nullable: !has(/^(notNull|primaryKey|\w*serial)$/),
    }),
    ...(has(/^primaryKey$/) && { primary: true }),
    ...(has(/^unique$/) && { unique: true }),
    ...(has(/default|serial|generated|autoincrement/i) && { hasDefault: true }),
  };
}

function usesSnakeCase(context: PackContext): boolean {
  const configs = context.filesUnder(".").filter((file) => /(^|\/)drizzle[\w.-]*\.config\.\w+$/.test(file));
  return configs.some((file) => /casing"?:\s*["']snake_case/.test(context.readText(file) ?? ""));
}

function columnOf(owner: Value | undefined, key: string, context: PackContext): Value | undefined {
  const table = owner && tables.get(owner);
  if (!table) return undefined;
  // Behind `"key" in table`, a table that lacks the column never gets here.
  if (!table.keys.includes(key) && context.truth(context.compare("in", context.literal(key), owner)))
    return context.unknown();
  const column = context.kind("column");
  columns.set(column, { table, key });
  return column;
}

function allColumns({ args: [owner] }: Call, context: PackContext): Value | undefined {
  const keys = owner && tables.get(owner)?.keys;
  return keys && context.record(keys.map((key) => [key, columnOf(owner, key, context) ?? context.unknown()]));
}

function declareRelations({ args: [owner, describe] }: Call, context: PackContext): undefined {
  const table = owner && tables.get(owner);
  if (!table || !describe) return;
  const target = context.native("relation", ({ args }) => args[0]);
  const described = context.call(describe, { args: [context.record(["one", "many"].map((name) => [name, target]))] });
  for (const [name, value] of fieldsOf(context, described)) table.relations.set(name, value);
}
