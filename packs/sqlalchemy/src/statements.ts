// A statement collects the columns that it is built from, and they are recorded when it is run.

import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { ValueMap } from "@suss/extractor";
import { isSpeltOut, mayExist } from "./models.js";
import { columnsIn, record, type Table, tableOf } from "./tables.js";

type Use = "fields" | "selector" | "possibleFields";

interface Statement {
  operation: string;
  /** The table that it selects from or changes. */
  subject: Table | undefined;
  /** The table that `filter_by` refers to: the last one joined. */
  current: Table | undefined;
  /** Whether each row is an instance of the subject. */
  readonly givesRows: boolean;
  readonly uses: { table: Table; use: Use; name: string }[];
  /** Made at set-up, so that several units may build on it. */
  readonly isShared: boolean;
}

const statements = new ValueMap<Statement>();

export const statementRows: Row[] = [
  {
    type: "call",
    on: "{sqlalchemy,sqlalchemy.sql,sqlalchemy.sql.expression,sqlalchemy.future,sqlalchemy.dialects.*,sqlmodel,flask_sqlalchemy.SQLAlchemy()}.{select,insert,update,delete}",
    run: (call, context) => newStatement(call.name, call.args, context),
  },
  {
    type: "call",
    on: "<table>.{select,insert,update,delete}",
    run: ({ name, receiver }, context) => receiver && newStatement(name, [receiver], context),
  },
  { type: "returns", on: "sqlmodel.col", value: "0" },
  step("where,filter,order_by,group_by,having,distinct", (statement, { args }, context) =>
    note(statement, "selector", args, context),
  ),
  step("filter_by", filterBy),
  step("values", noteValues),
  step("join,outerjoin,join_from,select_from", (statement, { name, args }, context) => {
    statement.current = tableOf(args[0]);
    if (name === "select_from") statement.subject ??= statement.current;
    note(statement, "possibleFields", args, context);
  }),
  step(
    "options,limit,offset,returning,with_for_update,execution_options,add_columns,with_entities,with_only_columns,on_conflict_do_update,on_conflict_do_nothing",
    (statement, { args }, context) => note(statement, "possibleFields", args, context),
  ),
];

/** Steps add to the one statement, so that optional filters do not multiply it. */
function step(names: string, apply: (statement: Statement, call: Call, context: PackContext) => void): Row {
  return {
    type: "call",
    on: `<statement>.{${names}}`,
    run(call, context) {
      const known = statementOf(call.receiver);
      if (!known) return undefined;
      const statement = known.isShared ? { ...known, uses: [...known.uses], isShared: !context.inUnit } : known;
      apply(statement, call, context);
      return statement === known ? call.receiver : valueFor(statement, context);
    },
  };
}

export const statementOf = (value: Value | undefined): Statement | undefined => value && statements.get(value);

export function newStatement(operation: string, targets: readonly Value[], context: PackContext): Value {
  const [first] = targets;
  const subject = tableOf(first) ?? (first && columnsIn(first, context)[0]?.table);
  const givesRows = targets.length === 1 && tableOf(first) !== undefined;
  const statement: Statement = { operation, subject, current: subject, givesRows, uses: [], isShared: !context.inUnit };
  if (operation === "select") note(statement, "fields", targets, context);
  return valueFor(statement, context);
}

function valueFor(statement: Statement, context: PackContext): Value {
  const value = context.kind("statement");
  statements.set(value, statement);
  return value;
}

function note(statement: Statement, use: Use, expressions: readonly Value[], context: PackContext): void {
  for (const expression of expressions) {
    const table = tableOf(expression);
    const found = table ? [{ table, name: "*" }] : columnsIn(expression, context);
    statement.uses.push(...found.map((column) => ({ ...column, use })));
    // An expression that was not read may use any column.
    if (found.length === 0 && use === "selector" && statement.subject) {
      statement.uses.push({ table: statement.subject, use: "possibleFields", name: "*" });
    }
  }
}

function noteNames(
  statement: Statement,
  table: Table | undefined,
  use: Use,
  names: Iterable<string> | undefined,
  context: PackContext,
): void {
  if (!table) return;
  for (const name of names ?? [])
    statement.uses.push({ table, use: mayExist(table, name, context) ? "possibleFields" : use, name });
}

/** A dictionary that is passed with `**` may hold a key only for the models that have such a column. */
function filterBy(statement: Statement, { keywords }: Call, context: PackContext): void {
  const { current } = statement;
  for (const name of keywords?.keys() ?? []) {
    const isMeant = current?.fields().some((field) => field.name === name) || isSpeltOut(name, context);
    noteNames(statement, current, isMeant ? "selector" : "possibleFields", [name], context);
  }
}

export function noteValues(statement: Statement, { name: method, args, keywords }: Call, context: PackContext): void {
  const [given] = context.items(args[0]) ?? args;
  // The keywords of `Query.update` are options.
  const stated = method === "values" ? keywords?.keys() : undefined;
  const names = [...(stated ?? []), ...(context.entries(given) ?? []).map(([name]) => name)];
  const attributes = names.map(
    (name) => statement.subject?.fields().find(({ column }) => column === name)?.name ?? name,
  );
  const isRead = names.length > 0 && (!given || !context.isOpen(given));
  noteNames(statement, statement.subject, "fields", isRead ? attributes : [...attributes, "*"], context);
}

export function execute(statement: Statement, context: PackContext): void {
  const { operation, subject, uses } = statement;
  if (!subject) record(null, { kind: operation === "select" ? "read" : "write", fields: ["*"], operation }, context);
  for (const table of new Set([...(subject ? [subject] : []), ...uses.map((use) => use.table)])) {
    const names = (wanted: Use): string[] => [
      ...new Set(uses.filter((use) => use.table === table && use.use === wanted).map(({ name }) => name)),
    ];
    const isChanged = operation !== "select" && table === subject;
    const [fields, selector, possibleFields] = [names("fields"), names("selector"), names("possibleFields")];
    const access = {
      kind: isChanged ? ("write" as const) : ("read" as const),
      fields: isChanged && operation !== "delete" && fields.length === 0 ? ["*"] : fields,
      ...(selector.length > 0 && { selector }),
      ...(possibleFields.length > 0 && { possibleFields }),
      operation: isChanged ? operation : "select",
    };
    record(table.name, access, context);
  }
}
