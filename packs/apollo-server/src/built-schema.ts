// A schema that is put together from graphql-js's own classes, written out as the SDL that says the same.
import type { PackContext, Value } from "@suss/extractor";
import type { GraphqlText } from "@suss/graphql";

const SCALARS = /^graphql\.GraphQL(String|Int|Float|Boolean|ID)$/;
const ROOTS = ["query", "mutation", "subscription"];
/** Stands for a type that was not read. Nothing is said about what is selected on it. */
const UNREAD = "Unread";

interface BuiltSchema extends GraphqlText {
  resolvers: { fn: Value; typeName: string; fieldName: string }[];
}

export function readBuiltSchema(config: Value, context: PackContext): BuiltSchema | undefined {
  const writer = new Writer(context);
  const roots = ROOTS.flatMap((operation) => {
    const name = writer.nameOf(context.field(config, operation));
    return name === UNREAD ? [] : `${operation}: ${name}`;
  });
  if (roots.length === 0) return undefined;
  for (const type of context.possibleItems(context.field(config, "types"))) writer.nameOf(type);
  const text = [`schema { ${roots.join(" ")} }`, ...writer.definitions.values()].join("\n");
  return { text, isWhole: writer.isWhole, resolvers: writer.resolvers };
}

class Writer {
  readonly definitions = new Map<string, string>();
  readonly resolvers: BuiltSchema["resolvers"] = [];
  isWhole = true;

  constructor(private readonly context: PackContext) {}

  /** How a field refers to the type. A named type is defined on the way. */
  nameOf(type: Value | undefined): string {
    const { context } = this;
    const scalar = SCALARS.exec(context.libraryPath(type) ?? "")?.[1];
    if (scalar) return scalar;
    const kind = /^graphql\.GraphQL(\w+)\(\)$/.exec(context.libraryPath(type) ?? "")?.[1];
    const [config] = context.madeBy(type)?.args ?? [];
    if (kind === "NonNull") return `${this.nameOf(config)}!`;
    if (kind === "List") return `[${this.nameOf(config)}]`;
    const name = kind && context.string(context.field(config, "name"));
    if (!name || !config) {
      this.isWhole &&= context.isNothing(type);
      return UNREAD;
    }
    if (!this.definitions.has(name)) {
      this.definitions.set(name, "");
      this.definitions.set(name, this.define(kind, name, config));
    }
    return name;
  }

  private define(kind: string, name: string, config: Value): string {
    const named = (part: string): string[] =>
      this.context.possibleItems(this.part(config, part)).map((each) => this.nameOf(each));
    if (kind === "UnionType") return `union ${name} = ${named("types").join(" | ") || UNREAD}`;
    if (kind !== "ObjectType" && kind !== "InterfaceType") return `scalar ${name}`;
    const interfaces = named("interfaces").join(" & ");
    const head = `${kind === "ObjectType" ? "type" : "interface"} ${name}${interfaces && ` implements ${interfaces}`}`;
    const fields = this.part(config, "fields");
    this.isWhole &&= fields !== undefined && !this.context.isOpen(fields);
    const lines = (this.context.entries(fields) ?? []).map(([fieldName, field]) => this.field(name, fieldName, field));
    return lines.length > 0 ? `${head} { ${lines.join(" ")} }` : head;
  }

  private field(typeName: string, fieldName: string, field: Value): string {
    const { context } = this;
    const fn = context.field(field, "subscribe") ?? context.field(field, "resolve");
    if (fn) this.resolvers.push({ fn, typeName, fieldName });
    const typeOf = (holder: Value): string => this.nameOf(context.field(holder, "type") ?? context.unknown());
    const args = (context.entries(context.field(field, "args")) ?? []).map(([name, arg]) => `${name}: ${typeOf(arg)}`);
    return `${fieldName}${args.length > 0 ? `(${args.join(", ")})` : ""}: ${typeOf(field)}`;
  }

  /** Types that refer to each other give their parts from a function. */
  private part(config: Value, name: string): Value | undefined {
    const given = this.context.field(config, name);
    return given?.kind === "function" ? this.context.call(given, { args: [] }) : given;
  }
}
