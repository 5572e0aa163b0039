import type { AlterTableStmt, Node, RenameStmt } from "libpg-query";
import { toPostgres } from "./dialect.js";
import { parse } from "./parse.js";

type Tables = Map<string, Set<string>>;

/** The columns of each table after these migrations have run in turn. One that cannot be parsed is passed over. */
export function migratedColumns(migrations: readonly string[], system: string | null): Map<string, Set<string>> {
  const tables: Tables = new Map();
  for (const node of migrations.flatMap((text) => parse(toPostgres(text, system)) ?? [])) {
    if ("CreateStmt" in node)
      tables.set(node.CreateStmt.relation?.relname ?? "", new Set(node.CreateStmt.tableElts?.flatMap(columnIn)));
    else if ("AlterTableStmt" in node) alter(tables, node.AlterTableStmt);
    else if ("RenameStmt" in node) rename(tables, node.RenameStmt);
  }
  return tables;
}

function alter(tables: Tables, { relation, cmds = [] }: AlterTableStmt): void {
  const table = relation?.relname ?? "";
  const columns = tables.get(table) ?? new Set<string>();
  tables.set(table, columns);
  for (const command of cmds) {
    const { subtype, name = "", def } = "AlterTableCmd" in command ? command.AlterTableCmd : {};
    if (subtype === "AT_DropColumn") columns.delete(name);
    if (subtype === "AT_AddColumn" && def) for (const added of columnIn(def)) columns.add(added);
  }
}

function rename(tables: Tables, { renameType, relation, subname = "", newname = "" }: RenameStmt): void {
  const columns = tables.get(relation?.relname ?? "");
  if (columns && renameType === "OBJECT_TABLE") tables.set(newname, columns);
  if (renameType === "OBJECT_COLUMN" && columns?.delete(subname)) columns.add(newname);
}

function columnIn(node: Node): string[] {
  return "ColumnDef" in node && node.ColumnDef.colname ? [node.ColumnDef.colname] : [];
}
