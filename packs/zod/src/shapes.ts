// A schema is a library value, and the calls that made it say what it describes. Nothing is computed until asked.
import { isOptionalShape, type TypeShape, unionOf } from "@suss/behavioral-ir";
import type { Call, PackContext, Value } from "@suss/extractor";

export const SCHEMA = "{zod,zod/v3,zod/v4,zod/mini}.**";

/** What a schema accepts, or what parsing gives. They differ by defaults, coercions and transforms. */
type Side = "input" | "output";
type Properties = [string, TypeShape][];

const MAX_DEPTH = 8;
const UNKNOWN: TypeShape = { type: "unknown" };
const UNDEFINED: TypeShape = { type: "undefined" };
const ANYTHING: TypeShape = { type: "union", variants: [UNKNOWN, UNDEFINED] };
const SCALARS: Readonly<Record<string, "text" | "number" | "integer" | "boolean" | "null" | "undefined">> = {
  ...Object.fromEntries(
    "string email url uuid cuid cuid2 ulid nanoid datetime base64".split(" ").map((name) => [name, "text"]),
  ),
  number: "number",
  int: "integer",
  boolean: "boolean",
  null: "null",
  undefined: "undefined",
  void: "undefined",
};

export function isSchema(value: Value | undefined, context: PackContext): boolean {
  return context.is(value, SCHEMA);
}

export function schemaShape(schema: Value | undefined, side: Side, context: PackContext): TypeShape {
  return new Reader(side, context).shape(schema, 0);
}

/** Whether a request's path parameters or query, which hold only strings, can fail an object schema. */
export function mayRejectText(schema: Value | undefined, everyKeyPresent: boolean, context: PackContext): boolean {
  const call = context.madeBy(schema);
  const fields = call?.name === "object" ? context.entries(call.args[0]) : undefined;
  const acceptsAnyText = (field: Value | undefined, mayBeAbsent: boolean): boolean => {
    const { name, receiver } = context.madeBy(field) ?? {};
    if (name === "string") return mayBeAbsent;
    if (name === "optional" || name === "default" || name === "nullish") return acceptsAnyText(receiver, true);
    return /^(describe|meta|openapi)$/.test(name ?? "") && acceptsAnyText(receiver, mayBeAbsent);
  };
  return !fields?.every(([, field]) => acceptsAnyText(field, everyKeyPresent));
}

class Reader {
  constructor(
    private readonly side: Side,
    private readonly context: PackContext,
  ) {}

  shape(schema: Value | undefined, depth: number): TypeShape {
    const call = isSchema(schema, this.context) && depth < MAX_DEPTH ? this.context.madeBy(schema) : undefined;
    if (!call) return this.unread();
    return this.context.madeBy(call.receiver) ? this.refined(call, call.receiver, depth) : this.built(call, depth);
  }

  /** A field that was not read must not count as required. */
  private unread(): TypeShape {
    return this.side === "input" ? ANYTHING : UNKNOWN;
  }

  private built(call: Call, depth: number): TypeShape {
    const { context } = this;
    const { name, args, receiver } = call;
    const inner = (schema: Value | undefined): TypeShape => this.shape(schema, depth + 1);
    if (this.side === "input" && context.is(receiver, "**.coerce")) return name === "number" ? UNKNOWN : ANYTHING;
    const scalar = SCALARS[name];
    if (scalar) return { type: scalar };
    switch (name) {
      case "object":
      case "strictObject":
        return this.object(args[0], depth);
      case "looseObject":
        return opened(this.object(args[0], depth));
      case "array":
        return { type: "array", items: inner(args[0]) };
      case "record":
        return { type: "dictionary", values: inner(args.findLast((arg) => isSchema(arg, context))) };
      case "literal":
      case "enum":
      case "nativeEnum":
        return this.literals(args[0]);
      case "union":
      case "discriminatedUnion": {
        const options = context.items(args.find((arg) => arg.kind === "list"));
        return options ? unionOf(options.map(inner)) : this.unread();
      }
      case "optional":
      case "nullable":
        return this.refined({ ...call, args: [] }, args[0], depth);
      default:
        return this.unread();
    }
  }

  private refined({ name, args: [first] }: Call, receiver: Value | undefined, depth: number): TypeShape {
    const base = this.shape(receiver, depth);
    const keys = new Set(this.context.entries(first)?.map(([key]) => key));
    const chosen = (key: string): boolean => !first || keys.has(key);
    switch (name) {
      case "optional":
        return unionOf([base, UNDEFINED]);
      case "nullable":
        return unionOf([base, { type: "null" }]);
      case "nullish":
        return unionOf([base, { type: "null" }, UNDEFINED]);
      case "default":
      case "prefault":
        return this.side === "input" ? unionOf([base, UNDEFINED]) : required(base);
      case "catch":
        return this.side === "input" ? ANYTHING : base;
      case "transform":
        return this.side === "input" ? base : UNKNOWN;
      case "pipe":
        return this.side === "input" ? base : this.shape(first, depth + 1);
      case "int":
        return base.type === "number" ? { type: "integer" } : base;
      case "array":
        return { type: "array", items: base };
      case "or":
        return unionOf([base, this.shape(first, depth + 1)]);
      case "extend":
      case "safeExtend":
        return merged(base, this.object(first, depth)) ?? this.unread();
      case "merge":
      case "and":
        return merged(base, this.shape(first, depth + 1)) ?? this.unread();
      case "pick":
      case "omit":
        return reshaped(base, (all) => all.filter(([key]) => keys.has(key) === (name === "pick")));
      case "partial":
        return reshaped(base, (all) =>
          all.map(([key, shape]) => [key, chosen(key) ? unionOf([shape, UNDEFINED]) : shape]),
        );
      case "required":
        return reshaped(base, (all) => all.map(([key, shape]) => [key, chosen(key) ? required(shape) : shape]));
      case "passthrough":
      case "loose":
      case "catchall":
        return opened(base);
      default:
        return /^(keyof|unwrap|deepPartial|extract|exclude|innerType|removeDefault)$/.test(name) ? this.unread() : base;
    }
  }

  private object(fields: Value | undefined, depth: number): TypeShape {
    const properties = (this.context.entries(fields) ?? []).map(([key, field]) => [key, this.shape(field, depth + 1)]);
    const shape: TypeShape = { type: "record", properties: Object.fromEntries(properties) };
    return fields && (fields.kind !== "object" || this.context.isOpen(fields)) ? opened(shape) : shape;
  }

  private literals(source: Value | undefined): TypeShape {
    const { context } = this;
    const values =
      source?.kind === "literal"
        ? [source]
        : (context.items(source) ?? context.entries(source)?.map(([, value]) => value));
    return values?.length && values.every(({ kind }) => kind === "literal")
      ? unionOf(values.map((value) => context.shape(value)))
      : UNKNOWN;
  }
}

function required(shape: TypeShape): TypeShape {
  return shape.type === "union" ? unionOf(shape.variants.filter((variant) => !isOptionalShape(variant))) : shape;
}

function opened(shape: TypeShape): TypeShape {
  return shape.type === "record" ? { ...shape, spreads: [{ sourceText: "other keys" }] } : shape;
}

function merged(base: TypeShape, added: TypeShape): TypeShape | undefined {
  if (base.type !== "record" || added.type !== "record") return undefined;
  return { ...base, ...added, properties: { ...base.properties, ...added.properties } };
}

function reshaped(shape: TypeShape, change: (properties: Properties) => Properties): TypeShape {
  return shape.type === "record"
    ? { ...shape, properties: Object.fromEntries(change(Object.entries(shape.properties))) }
    : shape;
}
