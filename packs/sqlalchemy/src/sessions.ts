import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { recordAccesses, ValueMap } from "@suss/extractor";
import { sqlAccesses } from "@suss/sql";
import { named } from "./columns.js";
import { constructedWith, mayExist } from "./models.js";
import { execute, newStatement, noteValues, statementOf } from "./statements.js";
import { record, type Table, tableOf } from "./tables.js";

const SESSION = "{sqlalchemy,sqlmodel,flask_sqlalchemy}.**";
const FETCHES = "all,first,one,one_or_none,scalar,scalar_one,scalar_one_or_none,fetchall,fetchone";

/** The model that each row of a result is. */
const results = new ValueMap<Table>();

export const sessionRows: Row[] = [
  { type: "extends", on: "sqlalchemy.exc.NoResultFound", base: "sqlalchemy.orm.exc.NoResultFound" },
  {
    type: "call",
    on: `${SESSION}.{execute,exec,scalars,scalar,stream,stream_scalars,paginate,first_or_404,one_or_404}`,
    run: runStatement,
  },
  { type: "call", on: `${SESSION}.refresh`, run: reload },
  { type: "call", on: `${SESSION}.query`, run: ({ args }, context) => newStatement("select", args, context) },
  { type: "call", on: `${SESSION}.{get,get_one,get_or_404}`, run: getByKey },
  { type: "call", on: `${SESSION}.{add,add_all,merge,delete}`, run: writeRows },
  {
    type: "call",
    on: `<statement>.{${FETCHES},get,count,paginate,first_or_404,get_or_404,one_or_404,update,delete}`,
    run: runQuery,
  },
  // These names are Flask-SQLAlchemy's, whether or not the model was read.
  { type: "call", on: "**.{get,first,one}_or_404", run: ({ name }, context) => rows(undefined, name, context) },
  { type: "returns", on: "<result>.{scalars,unique}", value: "$receiver" },
  {
    type: "call",
    on: `<result>.{${FETCHES}}`,
    run: ({ receiver, name }, context) => rows(receiver && results.get(receiver), name, context),
  },
];

function runStatement({ args: [given], name }: Call, context: PackContext): Value | undefined {
  if (!given) return undefined;
  return context.split(given, (value) => {
    const statement = statementOf(value);
    if (statement) execute(statement, context);
    else runText(value, context);
    const table = statement?.givesRows ? statement.subject : undefined;
    if (!table || name === "scalar" || name.endsWith("_or_404")) return rows(table, name, context);
    const result = context.kind("result");
    results.set(result, table);
    return result;
  });
}

function runText(value: Value, context: PackContext): void {
  const parts = context.parts(sqlOf(value, context));
  if (parts.every((part) => typeof part !== "string")) record(null, { kind: "read", fields: ["*"] }, context);
  else recordAccesses(context, null, sqlAccesses(parts, null));
}

function sqlOf(value: Value, context: PackContext): Value {
  const call = context.madeBy(value);
  if (call?.name === "bindparams" && call.receiver) return sqlOf(call.receiver, context);
  return (context.is(value, named("text()")) && call?.args[0]) || value;
}

/** The methods that run a `Query`. */
function runQuery(call: Call, context: PackContext): Value | undefined {
  const known = statementOf(call.receiver);
  if (!known) return undefined;
  const changes = call.name === "update" || call.name === "delete";
  const statement = changes
    ? { ...known, operation: call.name, uses: known.uses.filter(({ use }) => use !== "fields") }
    : known;
  if (call.name === "update") noteValues(statement, call, context);
  execute(statement, context);
  return rows(
    statement.givesRows && !changes && call.name !== "count" && call.name !== "paginate"
      ? statement.subject
      : undefined,
    call.name,
    context,
  );
}

function getByKey({ args: [model], name }: Call, context: PackContext): Value | undefined {
  const table = tableOf(model);
  if (!table) return undefined;
  const selector = table
    .fields()
    .filter(({ primary }) => primary)
    .map((field) => field.name);
  record(table.name, { kind: "read", fields: ["*"], selector, operation: "get" }, context);
  return rows(table, name, context);
}

function writeRows({ args: [given], name }: Call, context: PackContext): undefined {
  for (const row of context.possibleItems(given)) {
    const table = tableOf(context.classOf(row));
    if (!table) continue;
    const stated = constructedWith.get(row)?.filter((field) => !mayExist(table, field, context));
    const fields = name === "delete" ? [] : stated?.length ? stated : ["*"];
    record(table.name, { kind: "write", fields, operation: name }, context);
  }
}

/** What a method that fetches gives: a row, perhaps a row, or a list of them. */
function rows(table: Table | undefined, method: string, context: PackContext): Value {
  const row = table?.cls ?? context.type("unknown");
  if (method.endsWith("_or_404")) {
    const abort = context.get(context.library("flask"), "abort");
    context.branch(context.undecided("no row is found"), () => context.call(abort, { args: [context.literal(404)] }));
  }
  if (!table?.cls) return context.unknown();
  if (/(^|_)one$/.test(method)) {
    // With no status of its own, it shows only where the project handles it.
    const error = context.error("sqlalchemy.exc.NoResultFound", { status: context.literal(null) });
    context.branch(context.undecided("no row is found"), () => context.raise(error));
  }
  if (method.endsWith("all")) return context.unknown(context.type("array", [row]));
  const isCertain = /(^|_)one$|_or_404$/.test(method);
  return context.unknown(isCertain ? row : context.type("union", [row, context.type("null")]));
}

/** The row may have changed since the code set its fields. */
function reload({ args: [row] }: Call, context: PackContext): undefined {
  for (const [name, value] of context.entries(row) ?? [])
    if (row && value.kind === "literal") context.set(row, name, context.unknown());
}
