// A query's arguments are read without the schema. What looks like a relation becomes an access with a
// `relationPath`, which the checker follows, or drops when it turns out to be a key of a JSON column.
import { fieldNames, fieldsOf, type PackContext, type StoreAccess, type Value } from "@suss/extractor";

type Fields = [string, Value][];
type Access = Omit<StoreAccess, "container">;

/** Whether each operation writes, and whether it gives back rows. */
export const OPERATIONS: Record<string, { writes: boolean; rows: boolean }> = Object.fromEntries([
  ...["findUnique", "findUniqueOrThrow", "findFirst", "findFirstOrThrow", "findMany"].map((name) => [
    name,
    { writes: false, rows: true },
  ]),
  ...["count", "aggregate", "groupBy"].map((name) => [name, { writes: false, rows: false }]),
  ...["create", "update", "upsert", "delete", "createManyAndReturn", "updateManyAndReturn"].map((name) => [
    name,
    { writes: true, rows: true },
  ]),
  ...["createMany", "updateMany", "deleteMany"].map((name) => [name, { writes: true, rows: false }]),
]);

const FILTERS =
  /^(equals|not|in|notIn|lte?|gte?|contains|startsWith|endsWith|search|mode|has(Every|Some)?|is(Empty|Set)|path|(string|array)_\w+|sort|nulls|\*)$/;
const RELATION_FILTERS = /^(some|every|none|is|isNot)$/;
const AGGREGATES = /^_(count|sum|avg|min|max)$/;
const MAX_DEPTH = 8;

/** What one query does to its model, or to a relation of it. */
export class Query {
  private readonly selected: string[] = [];
  private readonly selector: Fields = [];
  private readonly written: Fields = [];
  private readonly related = new Map<string, Query>();

  constructor(
    private readonly context: PackContext,
    private readonly operation: string,
    private readonly computed: ReadonlySet<string>,
    private readonly path: string[] = [],
  ) {}

  read(args: Value | undefined): Access[] {
    this.options(args, OPERATIONS[this.operation]?.rows ?? false);
    return this.accesses();
  }

  private accesses(): Access[] {
    const { operation, path, selector, written } = this;
    const writes = written.length > 0 || (path.length === 0 && OPERATIONS[operation]?.writes);
    const fields = [...new Set(this.selected)].map((name) => (this.computed.has(name) ? "*" : name));
    const common = { operation, ...(path.length > 0 && { relationPath: path }) };
    const filter = selector.length > 0 && { selector: fieldNames(selector) };
    const write: Access = {
      interaction: { kind: "write", fields: fieldNames(written), ...filter, ...common },
      sources: { fields: written, selector },
    };
    const read: Access = writes
      ? { interaction: { kind: "read", fields, ...common } }
      : { interaction: { kind: "read", fields, ...filter, ...common }, sources: { selector } };
    const hasRead = fields.length > 0 || (!writes && (path.length === 0 || selector.length > 0));
    return [
      ...(writes ? [write] : []),
      ...(hasRead ? [read] : []),
      ...[...this.related.values()].flatMap((query) => query.accesses()),
    ];
  }

  private options(args: Value | undefined, givesRows: boolean): void {
    const options = this.fields(args);
    if (givesRows && !options.some(([key]) => key === "select")) this.selected.push("*");
    for (const [key, value] of options) {
      if (key === "*") this.selected.push("*");
      else if (key === "select" || key === "include") this.select(value);
      else if (key === "omit" || AGGREGATES.test(key))
        this.selected.push(...fieldNames(this.fields(value)).filter((name) => name !== "_all"));
      else if (key === "by" || key === "distinct") this.selected.push(...this.names(value));
      else if (["where", "cursor", "orderBy"].includes(key)) this.filter(value);
      else if (["data", "create", "update"].includes(key)) this.write(value);
    }
  }

  private select(selection: Value | undefined): void {
    for (const [name, value] of this.fields(selection)) {
      if (name === "_all") continue;
      this.selected.push(name);
      if (name === "_count") this.selected.push(...fieldNames(this.fields(this.context.field(value, "select"))));
      else if (name !== "*" && value.kind !== "literal") this.relation(name)?.options(value, true);
    }
  }

  private filter(where: Value | undefined): void {
    for (const [name, value] of this.fields(where)) {
      const inner = this.fields(value).filter(([key]) => !FILTERS.test(key));
      if (/^(AND|OR|NOT)$/.test(name) || AGGREGATES.test(name)) this.filter(value);
      else if (name === "_relevance") this.selected.push(...this.names(this.context.field(value, "fields")));
      else if (inner.length > 1 && name.split("_").sort().join() === fieldNames(inner).sort().join())
        this.selector.push([name, value], ...inner);
      else {
        this.selector.push([name, value]);
        const wrapped = inner.filter(([key]) => RELATION_FILTERS.test(key)).map(([, nested]) => nested);
        for (const nested of wrapped.length > 0 || inner.length === 0 ? wrapped : [value])
          this.relation(name)?.filter(nested);
      }
    }
  }

  private write(data: Value | undefined): void {
    for (const [name, value] of this.fields(data)) {
      this.written.push([name, value]);
      for (const [verb, nested] of this.fields(value)) this.relation(name)?.nestedWrite(verb, nested);
    }
  }

  private nestedWrite(verb: string, value: Value): void {
    const isWrapped = this.fields(value).some(([key]) => key === "data" || key === "where");
    if (verb === "create" || (verb === "update" && !isWrapped)) this.write(value);
    else if (/^(createMany|connectOrCreate|upsert|update|updateMany)$/.test(verb)) this.options(value, false);
    else if (/^(connect|disconnect|delete|deleteMany)$/.test(verb)) this.filter(value);
  }

  private relation(name: string): Query | undefined {
    if (this.path.length === MAX_DEPTH) return undefined;
    const query =
      this.related.get(name) ?? new Query(this.context, this.operation, this.computed, [...this.path, name]);
    this.related.set(name, query);
    return query;
  }

  private names(list: Value | undefined): string[] {
    return this.context.possibleItems(list).map((item) => this.context.string(item) ?? "*");
  }

  private fields(value: Value | undefined): Fields {
    return fieldsOf(this.context, value);
  }
}
