import { type TypeShape, unionOf } from "@suss/behavioral-ir";
import { loadModule } from "libpg-query";
import { HOLE, toPostgres } from "./dialect.js";
import { outputsOf } from "./outputs.js";
import { parse } from "./parse.js";
import { readStatement } from "./statement.js";
import { type SqlAccess, Uses } from "./uses.js";

export { type DumpedTable, dumpedTables } from "./dump.js";
export { migratedColumns } from "./migrations.js";
export type { SqlAccess };

await loadModule();

/**
 * What a statement reads and writes, table by table. In a list of parts, anything that is not a string is a hole.
 * Text that cannot be parsed gives one access with no container, which holds every word that could be a column.
 */
export function sqlAccesses(statement: string | readonly unknown[], system: string | null): SqlAccess[] {
  const written = withHoles(statement);
  const statements = parse(toPostgres(written, system));
  if (!statements) return [unparsed(written)];
  const words = wordsOf(written);
  // The parser folds unquoted names to lower case, as only PostgreSQL does.
  const spell = (name: string): string =>
    system === "postgresql" ? name : (words.find((word) => word.toLowerCase() === name) ?? name);
  const uses = new Uses(spell);
  for (const node of statements) readStatement(node, uses);
  return uses.accesses();
}

/** The shape of the rows that one of these statements gives. Unknown unless each is read, and names a column. */
export function sqlRowShape(statements: readonly (string | readonly unknown[])[], system: string | null): TypeShape {
  const shapes = statements.map(withHoles).map((written): TypeShape => {
    const [node, ...others] = parse(toPostgres(written, system)) ?? [];
    const isPostgres = system === "postgresql";
    const outputs = node && others.length === 0 ? outputsOf(node, isPostgres) : [];
    const spellings = (name: string): string[] =>
      isPostgres || written.includes(`\`${name}\``)
        ? [name]
        : wordsOf(written).filter((word) => word.toLowerCase() === name);
    const names = outputs.flatMap((name) => (name === undefined ? [] : spellings(name)));
    if (names.length === 0) return { type: "unknown" };
    const properties = Object.fromEntries(names.map((name) => [name, { type: "unknown" } as const]));
    return { type: "record", properties, ...(outputs.includes(undefined) && { spreads: [{ sourceText: "*" }] }) };
  });
  return shapes.length > 0 ? unionOf(shapes) : { type: "unknown" };
}

function withHoles(statement: string | readonly unknown[]): string {
  return [statement]
    .flat()
    .map((part) => (typeof part === "string" ? part : HOLE))
    .join("");
}

function unparsed(text: string): SqlAccess {
  const takesAll = text.includes(HOLE) || /(select|returning|[.,])\s*\*/i.test(text);
  const possibleFields = wordsOf(text).filter((word) => !word.includes(HOLE));
  return {
    container: null,
    interaction: {
      class: "storage-access",
      kind: "read",
      fields: takesAll ? ["*"] : [],
      possibleFields,
      physical: true,
    },
  };
}

const wordsOf = (text: string): string[] => [...new Set(text.match(/[\p{L}_][\p{L}\d_]*/gu))];
