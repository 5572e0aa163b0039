// https://github.com/jquense/yup#api
// Yup converts a value before it tests it, so only a missing field or a word outside a list is sure to fail.
import { type TypeShape, unionOf } from "@suss/behavioral-ir";
import type { Call, PackContext, Value } from "@suss/extractor";

interface Schema {
  readonly type: TypeShape;
  readonly required?: boolean;
}

const UNKNOWN: TypeShape = { type: "unknown" };
const MAX_DEPTH = 8;
/** After one of these, what the schema seems to refuse may pass. */
const REWRITES = /^(default|ensure|when|transform|concat|pick|omit|(deepP|p)artial|from|json|\w+Case|lazy)$/;

export function yupShape(schema: Value | undefined, context: PackContext): TypeShape {
  return read(schema, context, 0)?.type ?? UNKNOWN;
}

function read(value: Value | undefined, context: PackContext, depth: number): Schema | undefined {
  const call = depth <= MAX_DEPTH && context.is(value, "yup.**()") ? context.madeBy(value) : undefined;
  if (!call) return undefined;
  const base = context.is(value, "yup.*()") ? { type: UNKNOWN } : read(call.receiver, context, depth);
  return base && refined(base, call, context, depth);
}

function refined(base: Schema, { name, args: [given] }: Call, context: PackContext, depth: number): Schema | undefined {
  switch (name) {
    case "required":
    case "defined":
      return { ...base, required: true };
    case "optional":
    case "notRequired":
      return { ...base, required: false };
    case "object":
    case "shape":
      return { ...base, type: withFields(base.type, given, context, depth) };
    case "oneOf": {
      const words = context.items(given)?.map((word) => (word.kind === "literal" ? context.shape(word) : UNKNOWN));
      return { ...base, type: words && base.type === UNKNOWN ? unionOf([...words, { type: "null" }]) : UNKNOWN };
    }
    // These change a text, and leave a missing one missing.
    case "trim":
    case "lowercase":
    case "uppercase":
      return { ...base, type: { type: "text" } };
    default:
      return REWRITES.test(name) ? undefined : base;
  }
}

function withFields(base: TypeShape, fields: Value | undefined, context: PackContext, depth: number): TypeShape {
  const added = context.entries(fields)?.map(([name, field]): [string, TypeShape] => {
    const { type, required } = read(field, context, depth + 1) ?? { type: UNKNOWN };
    return [name, required ? type : unionOf([type, { type: "undefined" }])];
  });
  if (!added) return fields ? UNKNOWN : base;
  return {
    type: "record",
    properties: { ...(base.type === "record" && base.properties), ...Object.fromEntries(added) },
  };
}
