import { posix } from "node:path";
import { type ContractContext, type ContractReader, declaredSummary, defineContractReader } from "@suss/extractor";
import type { DumpedTable } from "@suss/sql";
import { tablesChangedSince } from "./pending.js";
import { tablesIn } from "./tables.js";

const SYSTEMS: [string, RegExp][] = [
  ["postgresql", /^(postgres|postgis)/],
  ["mysql", /^(mysql|trilogy)/],
  ["sqlite", /^sqlite/],
];

const reader: ContractReader = defineContractReader({
  name: "rails-schema",
  async read(context) {
    const file = context.source;
    const text = await context.readText(file);
    const isDump = file.endsWith(".sql");
    const tables = await (isDump ? readDump : readSchema)(text, context);
    const storageSystem = isDump ? "postgresql" : await systemOf(context);
    return tables.map(({ name, range, contract }) =>
      declaredSummary({
        kind: "library",
        name,
        file,
        range,
        binding: {
          transport: storageSystem ?? "sql",
          semantics: { name: "storage", storageSystem, scope: "default", container: name, accessPath: null },
          recognition: "rails-schema",
        },
        metadata: { storageContract: contract },
      }),
    );
  },
});

export default reader;

async function readSchema(text: string, context: ContractContext): Promise<DumpedTable[]> {
  const { createAdapter } = await import("@suss/adapter-ruby");
  const adapter = await createAdapter({ all: [], has: () => false, readText: () => undefined });
  const { body, syntaxErrors } = adapter.lower(context.source, text);
  const lineAt = (offset: number): number => text.slice(0, offset).split("\n").length;
  if (syntaxErrors[0]) context.fail("is not valid Ruby", { line: lineAt(syntaxErrors[0].offset) });
  if (!text.includes("ActiveRecord::Schema")) context.fail("is not a Rails schema: it has no ActiveRecord::Schema");
  const changed = await tablesChangedSince(text, context);
  return tablesIn(body).map(({ name, span, contract }) => ({
    name,
    range: { start: lineAt(span.start), end: lineAt(span.end) },
    contract: changed.has(name) ? { ...contract, fieldSet: "partial" } : contract,
  }));
}

async function readDump(text: string, context: ContractContext): Promise<DumpedTable[]> {
  const { dumpedTables } = await import("@suss/sql");
  try {
    return dumpedTables(text);
  } catch (error) {
    return context.fail(`is not a PostgreSQL dump: ${(error as Error).message}`);
  }
}

/** `database.yml` is an ERB template, which no YAML parser takes. Null unless it names one engine. */
async function systemOf(context: ContractContext): Promise<string | null> {
  const [config] = context.filesUnder(posix.join(posix.dirname(context.source), "../config/database.yml"));
  const adapters = [...(config ? await context.readText(config) : "").matchAll(/^\s*adapter:\s*["']?(\S+)/gm)];
  const [only = null, ...others] = new Set(
    adapters.map(([, name = ""]) => SYSTEMS.find(([, spelling]) => spelling.test(name))?.[0]),
  );
  return others.length === 0 ? only : null;
}
