// TypeBox builds plain JSON Schema, and so do these rows. Other builders stay library values, which read as unknown.
import type { Call, PackContext, Row, Value } from "@suss/extractor";

const TYPE = "{typebox,typebox.Type,@sinclair/typebox.Type,@fastify/type-provider-typebox.Type}";

type Keywords = Record<string, Value>;

export const typeBoxRows: Row[] = [
  builder("{String,Number,Integer,Boolean,Null}", 0, ({ name }, context) => ({
    type: context.literal(name.toLowerCase()),
  })),
  builder("Literal", 1, (_call, _context, value) => ({ const: value })),
  builder("Union", 1, (_call, _context, options) => ({ anyOf: options })),
  builder("Array", 1, (_, context, items) => ({ type: context.literal("array"), items })),
  builder("Optional", 0, (_, context) => ({ "%optional": context.literal(true) })),
  builder("Object", 1, (_, context, properties) => {
    const required = (context.entries(properties) ?? []).filter(
      ([, field]) => field.kind === "object" && !context.field(field, "%optional"),
    );
    return {
      type: context.literal("object"),
      properties,
      required: context.list(required.map(([key]) => context.literal(key))),
    };
  }),
];

/** The argument at `optionsAt` holds more keywords. */
function builder(
  names: string,
  optionsAt: number,
  keywords: (call: Call, context: PackContext, first: Value) => Keywords,
): Row {
  return {
    type: "call",
    on: `${TYPE}.${names}`,
    run: (call, context) =>
      context.record([
        ...(context.entries(call.args[optionsAt]) ?? []),
        ...Object.entries(keywords(call, context, call.args[0] ?? context.record([]))),
      ]),
  };
}
