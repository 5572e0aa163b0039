import type { Interaction } from "@suss/behavioral-ir";
import type { RangeVar } from "libpg-query";
import { HOLE } from "./dialect.js";

export interface SqlAccess {
  /** The table, or null when it is not known. */
  container: string | null;
  interaction: Extract<Interaction, { class: "storage-access" }>;
}

const DEFAULT_SCHEMA = /^(public|main|dbo)$/;

type Role = "fields" | "selector" | "possibleFields";

/** The columns that a statement uses of one table. */
export class TableUse {
  readonly names: Record<Role, Set<string>> = { fields: new Set(), selector: new Set(), possibleFields: new Set() };
  readonly shared = new Map<string, string[]>();

  constructor(
    readonly table: string | null,
    readonly operation: string,
    readonly schema: string | undefined,
  ) {}
}

export class Uses {
  private readonly all = new Map<string, TableUse>();

  constructor(private readonly spell: (name: string) => string) {}

  of({ relname: name, schemaname = "public" }: RangeVar = {}, operation = "select"): TableUse {
    const table = !name || name.includes(HOLE) ? null : this.spell(name);
    const schema = DEFAULT_SCHEMA.test(schemaname) || schemaname.includes(HOLE) ? undefined : this.spell(schemaname);
    const key = `${operation} ${schema} ${table}`;
    const use = this.all.get(key) ?? new TableUse(table, operation, schema);
    this.all.set(key, use);
    return use;
  }

  accesses(): SqlAccess[] {
    return [...this.all.values()].map(({ table, operation, schema, names, shared }) => {
      const list = (role: Role): string[] =>
        [...names[role]].map((name) => (name.includes(HOLE) ? "*" : this.spell(name)));
      const sharedFields = [...shared].map(([name, others]) => ({ name: this.spell(name), others }));
      return {
        container: table,
        interaction: {
          class: "storage-access",
          kind: operation === "select" ? "read" : "write",
          fields: list("fields"),
          ...(names.selector.size > 0 && { selector: list("selector") }),
          ...(names.possibleFields.size > 0 && { possibleFields: list("possibleFields") }),
          ...(sharedFields.length > 0 && { sharedFields }),
          physical: true,
          ...(schema && { schema }),
          operation,
        },
      };
    });
  }
}
