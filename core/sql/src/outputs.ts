// The columns of the rows that a statement gives back.
import type { Node, SelectStmt } from "libpg-query";
import { HOLE } from "./dialect.js";

/** Undefined stands for `*`, and for whatever else has no name that the text shows. */
export function outputsOf(node: Node, namesFunctions: boolean): (string | undefined)[] {
  return targetsOf(node).map((target) => {
    if (!("ResTarget" in target) || JSON.stringify(target).includes(HOLE)) return undefined;
    const { name, val } = target.ResTarget;
    return name ?? (val && nameOf(val, namesFunctions));
  });
}

function targetsOf(node: Node): Node[] {
  if ("SelectStmt" in node) return firstSelect(node.SelectStmt).targetList ?? [];
  const change = "InsertStmt" in node ? node.InsertStmt : "UpdateStmt" in node ? node.UpdateStmt : undefined;
  return (change ?? ("DeleteStmt" in node ? node.DeleteStmt : undefined))?.returningClause?.exprs ?? [];
}

function firstSelect(query: SelectStmt): SelectStmt {
  return query.larg ? firstSelect(query.larg) : query;
}

function nameOf(value: Node, namesFunctions: boolean): string | undefined {
  if (namesFunctions && "TypeCast" in value) return value.TypeCast.arg && nameOf(value.TypeCast.arg, namesFunctions);
  const ofFunction = namesFunctions && "FuncCall" in value ? value.FuncCall.funcname : undefined;
  const last = ("ColumnRef" in value ? value.ColumnRef.fields : ofFunction)?.at(-1);
  return last && "String" in last ? last.String.sval : undefined;
}
