// A gem may add an association that no macro in the source shows. Its key in the schema gives it away.
import type { PackContext } from "@suss/extractor";

let last: { readonly schema: string; readonly columns: Map<string, Set<string>> } | undefined;

/** Whether the table has `name_id` and no `name`. */
export function hasOnlyKeyFor(name: string, table: string, schemaFile: string, context: PackContext): boolean {
  const schema = context.readText(schemaFile) ?? "";
  if (last?.schema !== schema) last = { schema, columns: columnsByTable(schema) };
  const columns = last.columns.get(table);
  return columns?.has(`${name}_id`) === true && !columns.has(name);
}

/** Of a `schema.rb` or a `structure.sql`. */
function columnsByTable(schema: string): Map<string, Set<string>> {
  const tables = schema.split(/\bcreate_table\b|^CREATE TABLE (?:public\.)?/m).slice(1);
  return new Map(
    tables.map((text) => [
      /\w+/.exec(text)?.[0] ?? "",
      new Set(Array.from(text.matchAll(/^(?:\s*t\.\w+ +["']| {4}"?(?!\w+\.))(\w+)/gm), ([, column = ""]) => column)),
    ]),
  );
}
