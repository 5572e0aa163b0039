// A schema that was not dumped again after a migration lacks the columns which the database has by now.
import { posix } from "node:path";
import type { ContractContext } from "@suss/extractor";

const VERSION = /\bversion: *(\d[\d_]{13,})/;
const ADDS_COLUMNS =
  /^\s*(?:add_(?:column|reference|belongs_to|timestamps|attachment)|rename_column|change_table)[ (]+[:"'](\w+)/gm;

/** The tables that may get columns from a migration which is newer than the schema. */
export async function tablesChangedSince(schema: string, context: ContractContext): Promise<Set<string>> {
  const version = VERSION.exec(schema)?.[1]?.replaceAll("_", "");
  if (!version || posix.basename(context.source) !== "schema.rb") return new Set();
  const pending = context
    .filesUnder(posix.join(posix.dirname(context.source), "migrate"))
    .filter((file) => Number.parseInt(posix.basename(file), 10) > Number(version));
  const texts = await Promise.all(pending.map((file) => context.readText(file)));
  return new Set(texts.flatMap((text) => Array.from(text.matchAll(ADDS_COLUMNS), ([, table = ""]) => table)));
}
