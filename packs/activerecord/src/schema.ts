// What the dumped schema says of a table, for the questions that must be answered while code is read.
import type { PackContext } from "@suss/extractor";

/** Rails dumps none of these, so a schema that has them was written by hand. */
const BY_HAND = /^\s*(t\.(references|belongs_to|timestamps)\b|t\.\w+[ (]+:|(add|rename)_(column|reference))/m;
const COLUMN = /^(?:\s*t\.(?!index|\w+_constraint)\w+ +["']| {4}"?(?!\w+\.|CONSTRAINT))(\w+)/gm;

interface Schema {
  readonly text: string;
  readonly isDumped: boolean;
  /** That of the last migration that it has seen. */
  readonly version: number;
  readonly columns: ReadonlyMap<string, ReadonlySet<string>>;
}

let last: Schema | undefined;

/** Whether the table has `name_id` and no `name`. A gem may add an association that only its key gives away. */
export function hasOnlyKeyFor(name: string, table: string, file: string, context: PackContext): boolean {
  const columns = schemaIn(file, context).columns.get(table);
  return columns?.has(`${name}_id`) === true && !columns.has(name);
}

/** All the columns of a table, unless a migration is newer than the schema. */
export function columnsOf(table: string, file: string, context: PackContext): ReadonlySet<string> | undefined {
  const { columns, isDumped, version } = schemaIn(file, context);
  if (!isDumped || !columns.has(table)) return undefined;
  const migrations = context.filesUnder(file.replace(/[^/]*$/, "migrate"));
  return migrations.some((each) => Number.parseInt(each.replace(/^.*\//, ""), 10) > version)
    ? undefined
    : columns.get(table);
}

/** Of a `schema.rb` or a `structure.sql`. */
function schemaIn(file: string, context: PackContext): Schema {
  const text = context.readText(file) ?? "";
  if (last?.text === text) return last;
  const tables = text.split(/\bcreate_table\b|^CREATE TABLE (?:public\.)?/m).slice(1);
  const versions = Array.from(text.matchAll(/(?:\bversion: |^\(')([\d_]+)/gm), ([, digits = ""]) =>
    Number(digits.replaceAll("_", "")),
  );
  last = {
    text,
    isDumped: !BY_HAND.test(text),
    version: versions.reduce((a, b) => Math.max(a, b), 0),
    columns: new Map(tables.map((table) => [/\w+/.exec(table)?.[0] ?? "", columnsIn(table)])),
  };
  return last;
}

function columnsIn(table: string): Set<string> {
  const [head = ""] = table.split("\n", 1);
  const hasKey = /\bdo\b/.test(head) && !/\bid: false/.test(head);
  const key = hasKey ? [/\bprimary_key: "(\w+)"/.exec(head)?.[1] ?? "id"] : [];
  const [body = ""] = table.split(/^(?:\s*end|\);?)$/m, 1);
  return new Set([...key, ...Array.from(body.matchAll(COLUMN), ([, column = ""]) => column)]);
}
