// A query is a chain of calls with no last step to wait for, so each step records what it adds.
import {
  type Call,
  fieldNames,
  fieldsOf,
  type PackContext,
  type Row,
  recordAccess,
  recordAccesses,
  type StoreAccess,
  type Value,
  ValueMap,
} from "@suss/extractor";
import { sqlAccesses } from "@suss/sql";
import { foundRow, selectedRows } from "./results.js";
import { columns, exported, type Table, tables } from "./tables.js";

interface Query {
  operation: string;
  /** What `select` was given. */
  selection?: Value;
  target?: Table;
}

const DRIVERS = `node-postgres postgres-js neon-http neon-serverless vercel-postgres pglite bun-sql xata-http aws-data-api/pg
  mysql2 planetscale-serverless tidb-serverless better-sqlite3 libsql bun-sqlite d1 durable-sqlite expo-sqlite pg-core mysql-core sqlite-core`;
const DATABASE = `{${DRIVERS.split(/\s+/)
  .map((driver) => `drizzle-orm/${driver}`)
  .join(",")}}.*()`;
const CLAUSES = "{where,having,groupBy,orderBy,onConflictDoNothing}";
const JOINS = "{from,innerJoin,leftJoin,rightJoin,fullJoin,crossJoin}";
const MAX_DEPTH = 24;

const queries = new ValueMap<Query>();

export const QUERY_ROWS: Row[] = [
  { type: "call", on: `${DATABASE}.{select,selectDistinct,selectDistinctOn,insert,update,delete}`, run: start },
  {
    type: "call",
    on: `${DATABASE}.transaction`,
    run: ({ args: [work], receiver }, context) => work && receiver && context.call(work, { args: [receiver] }),
  },
  { type: "returns", on: `${DATABASE}.with`, value: "$receiver" },
  {
    type: "call",
    on: `${DATABASE}.query.*.{findMany,findFirst}`,
    run: find,
  },
  { type: "call", on: `${DATABASE}.{execute,run,all,get}`, run: rawQuery },
  {
    type: "call",
    on: `${DATABASE}.$count`,
    run: ({ args }, context) => recordColumns(args.slice(1), "selector", context),
  },
  step(JOINS, (query, { name, receiver, args: [source, ...conditions] }, context) => {
    const table = source && tables.get(source);
    // After a join, a row with no selection holds a record for each table.
    if (receiver && query.operation === "select")
      context.describe(receiver, () => selectedRows(query.selection, name === "from" ? table : undefined, context));
    if (query.operation === "select" && !query.selection && (table || !context.libraryPath(source)))
      record(table, { kind: "read", fields: ["*"], operation: "select" }, context);
    recordColumns(conditions, "selector", context);
  }),
  step(CLAUSES, (_, { args }, context) => recordColumns(args, "selector", context)),
  step("{values,set}", (query, { args }, context) => write(query, args[0], context)),
  step("{onConflictDoUpdate,onDuplicateKeyUpdate}", (query, { args: [options] }, context) => {
    write(query, context.field(options, "set"), context);
    recordColumns(
      ["target", "where", "setWhere"].flatMap((key) => context.field(options, key) ?? []),
      "selector",
      context,
    );
  }),
  step("returning", ({ target }, { args, receiver }, context) => {
    if (receiver) context.describe(receiver, () => selectedRows(args[0], target, context));
    if (args.length > 0) recordColumns(args, "fields", context);
    else record(target, { kind: "read", fields: ["*"], operation: "returning" }, context);
  }),
  step("{limit,offset,for,$dynamic,ignore}", () => undefined),
];

function step(names: string, run: (query: Query, call: Call, context: PackContext) => void): Row {
  return {
    type: "call",
    on: `<query>.${names}`,
    run(call, context) {
      const query = call.receiver && queries.get(call.receiver);
      if (query) run(query, call, context);
      return call.receiver;
    },
  };
}

function start({ name, args }: Call, context: PackContext): Value {
  const value = context.kind("query");
  if (name.startsWith("select")) {
    queries.set(value, { operation: "select", selection: args[name === "selectDistinctOn" ? 1 : 0] });
    recordColumns(args, "fields", context);
    return value;
  }
  const target = args[0] && tables.get(args[0]);
  queries.set(value, { operation: name, target });
  if (name === "delete") record(target, { kind: "write", fields: [], operation: name }, context);
  return value;
}

function write({ target, operation }: Query, values: Value | undefined, context: PackContext): void {
  const fields = fieldsOf(context, values);
  // Drizzle ignores a key that is no column, so only the known ones are written.
  const known = fields.filter(([key]) => key === "*" || target?.keys.includes(key));
  record(target, { kind: "write", fields: fieldNames(target?.keys.length ? known : fields), operation }, context, {
    fields: known,
  });
  recordColumns(
    fields.map(([, value]) => value),
    "selector",
    context,
  );
}

function find(call: Call, context: PackContext, path: string): undefined {
  const [options] = call.args;
  const owner = exported.get(context)?.get(path.split(".").at(-2) ?? "");
  relational(owner, options, context);
  context.describe(call, () => {
    const row = foundRow(owner && tables.get(owner), options, context);
    return call.name === "findMany" ? { type: "array", items: row } : row;
  });
}

/** `db.query.users.findMany({ columns, with, where })` */
function relational(owner: Value | undefined, options: Value | undefined, context: PackContext, depth = 0): undefined {
  const table = owner && tables.get(owner);
  const picked = fieldsOf(context, context.field(options, "columns")).filter(
    ([, value]) => context.truth(value) !== false,
  );
  record(table, { kind: "read", fields: picked.length > 0 ? fieldNames(picked) : ["*"], operation: "query" }, context);
  const clauses = ["where", "orderBy", "extras"].flatMap((key) => context.field(options, key) ?? []);
  const args = owner ? [owner, context.library("drizzle-orm")] : [];
  recordColumns(
    clauses.map((clause) => (clause.kind === "function" ? context.call(clause, { args }) : clause)),
    "selector",
    context,
  );
  for (const [name, nested] of depth < MAX_DEPTH ? fieldsOf(context, context.field(options, "with")) : []) {
    relational(table?.relations.get(name), nested, context, depth + 1);
  }
}

function rawQuery({ args: [statement] }: Call, context: PackContext): undefined {
  if (!statement) return;
  const [strings, ...values] = context.madeBy(statement)?.args ?? [statement];
  const pieces = context.items(strings) ?? [strings];
  const parts = pieces.flatMap((piece, index) => [context.string(piece) ?? piece, ...values.slice(index, index + 1)]);
  recordAccesses(context, null, sqlAccesses(parts, null));
  recordColumns(values, "selector", context);
}

/** Records the columns that some expressions name, table by table. */
function recordColumns(values: readonly Value[], role: "fields" | "selector", context: PackContext): undefined {
  const found = new Map<Table, Set<string>>();
  const seen = new Set<Value>();
  const visit = (value: Value, depth: number): void => {
    if (seen.has(value) || depth > MAX_DEPTH) return;
    seen.add(value);
    const { table, key } = columns.get(value) ?? { table: role === "fields" ? tables.get(value) : undefined, key: "*" };
    if (table) found.set(table, (found.get(table) ?? new Set()).add(key));
    for (const part of partsOf(value, context)) visit(part, depth + 1);
  };
  for (const value of values) visit(value, 0);
  for (const [table, keys] of found)
    record(table, { kind: "read", fields: [], [role]: [...keys], operation: "select" }, context);
}

function partsOf(value: Value, context: PackContext): readonly Value[] {
  const parts: Value[] = [];
  if (value.kind === "choice") context.split(value, (one) => void parts.push(one));
  if (value.kind === "list") return context.possibleItems(value);
  if (value.kind === "object") return context.entries(value)?.map(([, field]) => field) ?? [];
  const call = context.libraryPath(value)?.startsWith("drizzle-orm") ? context.madeBy(value) : undefined;
  return call ? [...call.args, ...(call.receiver ? [call.receiver] : [])] : parts;
}

function record(
  table: Table | undefined,
  interaction: StoreAccess["interaction"],
  context: PackContext,
  sources?: StoreAccess["sources"],
): void {
  recordAccess(context, table?.system ?? null, { container: table?.name ?? null, interaction, sources });
}
