import type { DeleteStmt, FuncCall, InsertStmt, Node, RangeVar, SelectStmt, UpdateStmt, WithClause } from "libpg-query";
import { HOLE } from "./dialect.js";
import { Scope } from "./scope.js";
import type { Uses } from "./uses.js";

const TYPE_NAME = /^(date(time2?)?|time|n?(var)?char|(un)?signed|int|decimal|float)$/;

export function readStatement(node: Node, uses: Uses): void {
  if ("MergeStmt" in node || "CallStmt" in node || "DoStmt" in node) uses.of().names.fields.add("*");
  else if ("SelectStmt" in node || "InsertStmt" in node || "UpdateStmt" in node || "DeleteStmt" in node) {
    visit(node, new Scope(uses), "fields");
  }
}

/** Finds the column references and nested statements in any part of the parser's tree. */
function visit(part: unknown, scope: Scope, role: "fields" | "selector"): void {
  if (typeof part !== "object" || part === null) return;
  const node = part as Node;
  if ("ColumnRef" in node) scope.refer(namesOf(node.ColumnRef.fields), role);
  else if ("FuncCall" in node) visit({ ...node.FuncCall, args: valuesGiven(node.FuncCall) }, scope, role);
  else if ("SelectStmt" in node) select(node.SelectStmt, scope.child());
  else if ("InsertStmt" in node) insert(node.InsertStmt, scope.child());
  else if ("UpdateStmt" in node) change(node.UpdateStmt, "update", scope.child());
  else if ("DeleteStmt" in node) change(node.DeleteStmt, "delete", scope.child());
  else for (const child of Object.values(part)) visit(child, scope, role);
}

/** Other engines name a type with a bare word, as in `CONVERT(DATE, due)`. */
function valuesGiven({ funcname, args = [] }: FuncCall): Node[] {
  if (!/^(try_)?convert$/.test(namesOf(funcname).join())) return args;
  return args.filter((arg) => !("ColumnRef" in arg && TYPE_NAME.test(namesOf(arg.ColumnRef.fields).join())));
}

function select(query: SelectStmt, scope: Scope): void {
  commonTables(query.withClause, scope);
  for (const side of [query.larg, query.rarg]) if (side) select(side, scope.child());
  // The clauses of a `UNION` name its outputs.
  if (query.larg) return;
  for (const item of query.fromClause ?? []) from(item, scope);
  visit([query.targetList, query.valuesLists], scope, "fields");
  for (const { name } of targetsOf(query.targetList)) if (name) scope.outputs.add(name);
  visit(query.whereClause, scope, "selector");
  // An output with no `AS` is named after its function.
  for (const { val } of targetsOf(query.targetList)) {
    if (val && "FuncCall" in val) scope.outputs.add(namesOf(val.FuncCall.funcname).at(-1) ?? "");
  }
  const { groupClause, havingClause, sortClause, distinctClause, windowClause } = query;
  visit([groupClause, havingClause, sortClause, distinctClause, windowClause], scope, "selector");
}

function insert(query: InsertStmt, scope: Scope): void {
  commonTables(query.withClause, scope);
  const conflict = query.onConflictClause;
  const written = scope.uses.of(query.relation, "insert").names.fields;
  for (const { name = "*" } of [...targetsOf(query.cols), ...targetsOf(conflict?.targetList)]) written.add(name);
  if (!query.cols) written.add("*");
  visit(query.selectStmt, scope, "fields");
  addTarget(query.relation, scope);
  visit(query.returningClause, scope, "fields");
  for (const key of conflict?.infer?.indexElems ?? []) {
    if ("IndexElem" in key && key.IndexElem.name) scope.refer([key.IndexElem.name], "selector");
  }
  scope.sources.push({ alias: "excluded" });
  visit([conflict?.targetList, conflict?.whereClause], scope, "fields");
}

function change(query: UpdateStmt & DeleteStmt, operation: string, scope: Scope): void {
  commonTables(query.withClause, scope);
  const written = scope.uses.of(query.relation, operation).names.fields;
  for (const { name = "*", indirection } of targetsOf(query.targetList)) {
    // MySQL lets an alias stand before the column.
    const qualified = name === (query.relation?.alias?.aliasname ?? query.relation?.relname) && indirection;
    written.add(qualified ? (namesOf(indirection)[0] ?? "*") : name);
  }
  addTarget(query.relation, scope);
  for (const item of query.fromClause ?? query.usingClause ?? []) from(item, scope);
  visit([query.targetList, query.returningClause], scope, "fields");
  visit(query.whereClause, scope, "selector");
}

function commonTables(clause: WithClause | undefined, scope: Scope): void {
  for (const node of clause?.ctes ?? []) {
    if (!("CommonTableExpr" in node)) continue;
    const { ctename = "", ctequery } = node.CommonTableExpr;
    if (clause?.recursive) scope.commonTables.add(ctename);
    visit(ctequery, scope, "fields");
    scope.commonTables.add(ctename);
  }
}

function from(item: Node | undefined, scope: Scope): void {
  if (!item) return;
  if ("JoinExpr" in item) {
    const { larg, rarg, quals, usingClause } = item.JoinExpr;
    from(larg, scope);
    from(rarg, scope);
    visit(quals, scope, "selector");
    for (const name of namesOf(usingClause)) scope.refer([name], "selector");
  } else if ("RangeVar" in item) {
    const { relname = "", alias } = item.RangeVar;
    if (scope.isCommonTable(relname) || alias?.colnames) scope.sources.push({ alias: alias?.aliasname ?? relname });
    else addTarget(item.RangeVar, scope)();
  } else {
    visit(item, scope, "fields");
    const [inner] = Object.values(item) as Pick<RangeVar, "alias">[];
    scope.sources.push({ alias: inner?.alias?.aliasname ?? "" });
  }
}

/** Returns what marks the table as read, which the target of a write is only once a column of it is named. */
function addTarget(table: RangeVar | undefined, scope: Scope): () => unknown {
  const name = table?.relname ?? "";
  const alias = table?.alias?.aliasname ?? name;
  const use = () => scope.uses.of(table);
  // A hole after a table parses as its alias, but it is a clause, which may join other tables.
  if (alias.includes(HOLE)) scope.sources.push({ alias: name, use }, { alias });
  else scope.sources.push({ alias, use });
  return use;
}

function targetsOf(nodes: Node[] = []): Extract<Node, { ResTarget: unknown }>["ResTarget"][] {
  return nodes.flatMap((node) => ("ResTarget" in node ? node.ResTarget : []));
}

function namesOf(nodes: Node[] = []): string[] {
  return nodes.map((node) => ("String" in node ? (node.String.sval ?? "") : "*"));
}
