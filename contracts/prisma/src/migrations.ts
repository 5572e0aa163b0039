// A migration that was written by hand may add columns which no model has, and which only SQL text reaches.
import { posix } from "node:path";
import type { Metadata } from "@suss/behavioral-ir";
import type { ContractContext } from "@suss/extractor";

type Contract = NonNullable<Metadata["storageContract"]>;
type Columns = ReadonlyMap<string, ReadonlySet<string>>;

/** The columns of each table, by the migrations beside the schema's file or folder. */
export async function readMigrations(context: ContractContext, system: string | null): Promise<Columns> {
  const near = posix.dirname(context.source);
  const files = [near, posix.dirname(near)]
    .map((folder) => context.filesUnder(posix.join(folder, "migrations")))
    .map((all) => all.filter((file) => file.endsWith("/migration.sql")))
    .find(({ length }) => length > 0);
  if (!files) return new Map();
  const { migratedColumns } = await import("@suss/sql");
  return migratedColumns(await Promise.all(files.map((file) => context.readText(file))), system);
}

export function withMigrated(model: string, contract: Contract, migrated: Columns): Contract {
  const declared = new Set(contract.fields?.map(({ name, column }) => column ?? name));
  const unmodelled = [...(migrated.get(contract.physicalTable ?? model) ?? [])].filter((name) => !declared.has(name));
  return unmodelled.length > 0 ? { ...contract, unmodelled } : contract;
}
