// A schema is a library value, and the calls that made it say what it accepts.
import { type TypeShape, unionOf } from "@suss/behavioral-ir";
import type { Call, PackContext, Value } from "@suss/extractor";

export const JOI = "{joi,@hapi/joi,celebrate.Joi}";

interface Schema {
  readonly type: TypeShape;
  readonly required?: boolean;
  /** Values that pass whatever the type is. */
  readonly allowed?: readonly TypeShape[];
  /** Nothing but `allowed` passes. */
  readonly only?: boolean;
  /** A value may be changed before it is compared, so others pass too. */
  readonly converts?: boolean;
}

const MAX_DEPTH = 8;
const UNKNOWN: TypeShape = { type: "unknown" };
const TYPES: ReadonlyMap<string, TypeShape> = new Map([
  ["string", { type: "text" }],
  ["number", { type: "number" }],
  ["boolean", { type: "boolean" }],
  ["bool", { type: "boolean" }],
  ["array", { type: "array", items: UNKNOWN }],
]);
/** After one of these, a field that the schema seems to require may be left out. */
const REWRITES = /^(when|conditional|alter|tailor|fork|concat|extract|rename|failover)$/;
const CONVERSIONS = /^(insensitive|lowercase|uppercase|case|trim|replace|normalize|truncate|custom)$/;

/** What a schema accepts. A plain object stands for an object schema, as it does for Joi. */
export function joiShape(schema: Value | undefined, context: PackContext): TypeShape {
  const read = new Reader(context).schema(schema, 0);
  return read ? present(read) : UNKNOWN;
}

function present({ type, allowed = [], only, converts }: Schema): TypeShape {
  return unionOf(only && !converts ? allowed : [type, ...allowed]);
}

/** Each method gives undefined for a schema that it cannot read. */
class Reader {
  constructor(private readonly context: PackContext) {}

  schema(value: Value | undefined, depth: number): Schema | undefined {
    const { context } = this;
    if (depth > MAX_DEPTH) return undefined;
    if (value?.kind === "object") return { type: this.keys(UNKNOWN, value, depth) };
    const call = context.is(value, `${JOI}.**`) ? context.madeBy(value) : undefined;
    if (!call) return undefined;
    if (context.is(value, `${JOI}.*()`)) return this.built(call, depth);
    const base = this.schema(call.receiver, depth);
    return base && this.refined(base, call, depth);
  }

  private built(call: Call, depth: number): Schema | undefined {
    const { name, args } = call;
    if (name === "compile") return this.schema(args[0], depth + 1);
    if (name === "object") return { type: args[0] ? this.keys(UNKNOWN, args[0], depth) : UNKNOWN };
    if (/^(extend|defaults|link|ref)$/.test(name)) return undefined;
    const type = TYPES.get(name);
    return type ? { type } : this.refined({ type: UNKNOWN }, call, depth);
  }

  private refined(base: Schema, { name, args }: Call, depth: number): Schema | undefined {
    const { type } = base;
    switch (name) {
      case "required":
      case "exist":
        return { ...base, required: true };
      case "optional":
      case "forbidden":
      case "presence":
        return { ...base, required: false };
      case "valid":
      case "equal":
        return { ...base, only: args.length > 0, allowed: this.allowed(base, args) };
      case "allow":
      case "empty":
      case "truthy":
      case "falsy":
        return { ...base, allowed: this.allowed(base, args) };
      case "integer":
        return type.type === "number" ? { ...base, type: { type: "integer" } } : base;
      case "keys":
      case "append":
        return { ...base, type: args[0] ? this.keys(type, args[0], depth) : UNKNOWN };
      case "items": {
        const items = args.flatMap((arg) => this.context.items(arg) ?? arg).map((item) => this.schema(item, depth + 1));
        return {
          ...base,
          type: { type: "array", items: unionOf(items.map((item) => (item ? present(item) : UNKNOWN))) },
        };
      }
      case "single":
      case "sparse":
        return { ...base, type: UNKNOWN };
      default:
        if (CONVERSIONS.test(name)) return { ...base, converts: true };
        return REWRITES.test(name) ? undefined : base;
    }
  }

  private allowed({ allowed = [] }: Schema, args: readonly Value[]): TypeShape[] {
    const values = args.flatMap((arg) => this.context.items(arg) ?? arg);
    return [...allowed, ...values.map((value) => (value.kind === "literal" ? this.context.shape(value) : UNKNOWN))];
  }

  private keys(base: TypeShape, fields: Value, depth: number): TypeShape {
    const entries = this.context.entries(fields);
    if (!entries) return UNKNOWN;
    const added = entries.map(([key, field]) => {
      const schema = this.schema(field, depth + 1) ?? { type: UNKNOWN };
      return [key, schema.required ? present(schema) : unionOf([present(schema), { type: "undefined" }])];
    });
    return {
      type: "record",
      properties: { ...(base.type === "record" && base.properties), ...Object.fromEntries(added) },
    };
  }
}
