import { HOLE } from "./dialect.js";
import type { TableUse, Uses } from "./uses.js";

/** Something in a `FROM`. A subquery, a function or a CTE has no `use`: its columns are no table's. */
interface Source {
  alias: string;
  use?: () => TableUse;
}

/** Columns that every table has, and words that other engines take as values. */
const NOT_COLUMNS = /^(ctid|xmin|xmax|cmin|cmax|tableoid|oid|rowid|_rowid_|utc_timestamp|utc_date)$/;
const TIME_UNITS = /^(microsecond|second|minute|hour|day|week|month|quarter|year)$/;

/** The names that one query can see. */
export class Scope {
  readonly sources: Source[] = [];
  readonly commonTables = new Set<string>();
  /** The names that the select list gives with `AS`. */
  readonly outputs = new Set<string>();

  constructor(
    readonly uses: Uses,
    private readonly parent?: Scope,
  ) {}

  child(): Scope {
    return new Scope(this.uses, this);
  }

  isCommonTable(name: string): boolean {
    return this.commonTables.has(name) || Boolean(this.parent?.isCommonTable(name));
  }

  /** Records a reference such as `["b", "title"]` on the table that it belongs to. */
  refer(path: readonly string[], role: "fields" | "selector"): void {
    const [name = "", qualifier] = path.toReversed();
    if (NOT_COLUMNS.test(name) || (name.includes(HOLE) && role === "selector")) return;
    const visible = this.visible();
    const named = (alias: string): Source | undefined =>
      visible.find((source) => source.alias.toLowerCase() === alias.toLowerCase());
    const owner = qualifier === undefined ? undefined : named(qualifier);
    if (owner) owner.use?.().names[role].add(name);
    else if (name === "*" || name.includes(HOLE)) for (const { use } of this.sources) use?.().names.fields.add("*");
    else if (qualifier !== undefined || this.outputs.has(name) || TIME_UNITS.test(name)) perhaps(name, visible);
    // A bare alias is the whole row, unless the table has a column of that name.
    else if (named(name)) named(name)?.use?.().names.fields.add("*");
    else unqualified(name, role, visible);
  }

  private visible(): Source[] {
    return [...this.sources, ...(this.parent?.visible() ?? [])];
  }
}

function unqualified(name: string, role: "fields" | "selector", sources: Source[]): void {
  const uses = [...new Set(sources.map(({ use }) => use?.()))];
  const tables = uses.flatMap((use) => use?.table ?? []);
  if (tables.length < uses.length) perhaps(name, sources);
  else if (uses.length === 1) uses[0]?.names[role].add(name);
  else {
    for (const use of uses)
      use?.shared.set(
        name,
        tables.filter((table) => table !== use.table),
      );
  }
}

function perhaps(name: string, sources: Source[]): void {
  for (const { use } of sources) use?.().names.possibleFields.add(name);
}
