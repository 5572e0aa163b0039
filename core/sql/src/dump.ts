import type { Metadata } from "@suss/behavioral-ir";
import { type ColumnDef, type Constraint, type CreateStmt, type Node, parseSync, type RangeVar } from "libpg-query";

type Contract = NonNullable<Metadata["storageContract"]>;
type Field = NonNullable<Contract["fields"]>[number];

export interface DumpedTable {
  readonly name: string;
  /** Its lines. */
  readonly range: { readonly start: number; readonly end: number };
  readonly contract: Contract;
}

const GIVES_VALUE = ["CONSTR_DEFAULT", "CONSTR_IDENTITY", "CONSTR_GENERATED"];

/** The tables and views that `pg_dump` wrote out. It throws the parser's error for any other text. */
export function dumpedTables(text: string): DumpedTable[] {
  // A line that starts with a backslash is for `psql`.
  const sql = text.replace(/^\\.*/gm, "");
  const lineAt = lineFinder(sql);
  const tables = new Map<string, DumpedTable>();
  for (const { stmt, stmt_location: start = 0, stmt_len: length = 0 } of parseSync(sql).stmts ?? []) {
    const [relation, contract] = (stmt && declared(stmt)) ?? [];
    if (relation && contract) {
      const at = relation.location ?? start;
      const range = { start: lineAt(at), end: lineAt(Math.max(at, start + length)) };
      tables.set(nameOf(relation), { name: nameOf(relation), range, contract });
    } else if (stmt) amend(stmt, (relation) => tables.get(nameOf(relation))?.contract);
  }
  return [...tables.values()];
}

function declared(node: Node): [RangeVar | undefined, Contract] | undefined {
  if ("CreateStmt" in node) return [node.CreateStmt.relation, contractOf(node.CreateStmt)];
  if ("ViewStmt" in node) return [node.ViewStmt.view, { fieldSet: "partial" }];
  return "CreateTableAsStmt" in node ? [node.CreateTableAsStmt.into?.rel, { fieldSet: "partial" }] : undefined;
}

function contractOf({ tableElts = [], inhRelations, ofTypename }: CreateStmt): Contract {
  const takesColumns = inhRelations || ofTypename || tableElts.some((each) => "TableLikeClause" in each);
  const fields = tableElts.flatMap((each) => ("ColumnDef" in each ? fieldOf(each.ColumnDef) : []));
  const contract: Contract = { fieldSet: takesColumns ? "partial" : "exhaustive", dump: true, fields, indexes: [] };
  for (const constraint of constraintsIn(tableElts)) constrain(contract, constraint);
  return contract;
}

function fieldOf({ colname = "", typeName, constraints }: ColumnDef): Field {
  const kinds = constraintsIn(constraints).map(({ contype = "" }) => contype);
  const isKey = kinds.includes("CONSTR_PRIMARY");
  return {
    name: colname,
    type: `${textsIn(typeName?.names).at(-1)}${typeName?.arrayBounds ? "[]" : ""}`,
    nullable: !isKey && !kinds.includes("CONSTR_NOTNULL"),
    ...(kinds.some((kind) => GIVES_VALUE.includes(kind)) && { hasDefault: true }),
    ...(isKey && { primary: true }),
  };
}

/** A dump gives keys, indexes and the defaults of counters after all the tables. */
function amend(node: Node, contractFor: (relation: RangeVar | undefined) => Contract | undefined): void {
  if ("IndexStmt" in node) {
    const { relation, indexParams = [], unique = false } = node.IndexStmt;
    const fields = indexParams.flatMap((each) => ("IndexElem" in each && each.IndexElem.name) || []);
    if (fields.length === indexParams.length) contractFor(relation)?.indexes?.push({ fields, unique });
  }
  const contract = "AlterTableStmt" in node && contractFor(node.AlterTableStmt.relation);
  if (!contract) return;
  for (const command of node.AlterTableStmt.cmds ?? []) {
    const { subtype, name, def } = "AlterTableCmd" in command ? command.AlterTableCmd : {};
    const field = contract.fields?.find((each) => each.name === name);
    if (field && def && (subtype === "AT_ColumnDefault" || subtype === "AT_AddIdentity")) field.hasDefault = true;
    else if (def && "Constraint" in def) constrain(contract, def.Constraint);
    else if (def && "ColumnDef" in def && subtype === "AT_AddColumn") contract.fields?.push(fieldOf(def.ColumnDef));
  }
}

function constrain({ fields = [], indexes }: Contract, { contype, keys }: Constraint): void {
  const names = textsIn(keys);
  if (contype === "CONSTR_UNIQUE") indexes?.push({ fields: names, unique: true });
  if (contype !== "CONSTR_PRIMARY") return;
  for (const field of fields) if (names.includes(field.name)) field.primary = true;
}

function constraintsIn(nodes: readonly Node[] = []): Constraint[] {
  return nodes.flatMap((each) => ("Constraint" in each ? each.Constraint : []));
}

function textsIn(nodes: readonly Node[] = []): string[] {
  return nodes.flatMap((each) => ("String" in each && each.String.sval) || []);
}

function nameOf({ schemaname = "public", relname = "" }: RangeVar = {}): string {
  return schemaname === "public" ? relname : `${schemaname}.${relname}`;
}

/** The parser counts in bytes, and the offsets are asked for in rising order. */
function lineFinder(text: string): (offset: number) => number {
  const bytes = Buffer.from(text);
  let [at, line] = [0, 1];
  return (offset) => {
    for (; at < offset; at++) if (bytes[at] === 0x0a) line++;
    return line;
  };
}
