import { type ContractReader, declaredSummary, defineContractReader } from "@suss/extractor";
import { readMigrations, withMigrated } from "./migrations.js";
import { readSchema } from "./schema.js";
import { tablesOf } from "./tables.js";

export { fieldsByModel, type ModelField } from "./tables.js";

const SYSTEMS = new Map([
  ["postgres", "postgresql"],
  ["cockroachdb", "postgresql"],
]);

const reader: ContractReader = defineContractReader({
  name: "prisma",
  async read(context) {
    const { provider, models } = await readSchema(context);
    const storageSystem = provider ? (SYSTEMS.get(provider) ?? provider) : null;
    const migrated = await readMigrations(context, storageSystem);
    return tablesOf(models).map(({ name, file, range, contract }) =>
      declaredSummary({
        kind: "library",
        name,
        file,
        range,
        binding: {
          transport: storageSystem ?? "sql",
          semantics: { name: "storage", storageSystem, scope: "default", container: name, accessPath: null },
          recognition: "prisma",
        },
        metadata: { storageContract: withMigrated(name, contract, migrated) },
      }),
    );
  },
});

export default reader;
