// https://zod.dev/api
import { type Call, closedErrorRow, definePack, type PackContext, type Value } from "@suss/extractor";
import { parsedEnvironment } from "./environment.js";
import { fieldsOf } from "./fields.js";
import { SCHEMA, schemaShape } from "./shapes.js";

export { isSchema, mayRejectText, schemaShape } from "./shapes.js";

export default definePack({
  name: "zod",
  language: "typescript",
  rows: [
    // Every entry point has the same builders, so one spelling stands for them all.
    { type: "alias", on: "{zod,zod/v3,zod/v4,zod/mini,@hono/zod-openapi}.z", to: "zod" },
    { type: "alias", on: "{zod/v3,zod/v4,zod/mini}.ZodError", to: "zod.ZodError" },
    closedErrorRow("zod.ZodError", ["issues", "errors", "format", "flatten", "formErrors", "isEmpty"]),
    { type: "read", on: `${SCHEMA}.shape`, run: (schema, _name, context) => shapeOf(schema, context) },
    { type: "call", on: `${SCHEMA}.{parse,parseAsync}`, run: parse },
    { type: "call", on: `${SCHEMA}.{safeParse,safeParseAsync}`, run: safeParse },
  ],
});

function shapeOf(schema: Value | undefined, context: PackContext): Value | undefined {
  const fields = fieldsOf(schema, context);
  return fields && context.record(fields);
}

function parse(call: Call, context: PackContext): Value {
  const attempt = (): Value => outcome(call, context, (data) => data, context.raise.bind(context));
  return context.inUnit ? attempt() : parsed(call, context);
}

function safeParse(call: Call, context: PackContext): Value {
  const result = (success: boolean, field: string) => (value: Value) =>
    context.record(Object.entries({ success: context.literal(success), [field]: value }));
  return outcome(call, context, result(true, "data"), result(false, "error"));
}

function outcome(
  call: Call,
  context: PackContext,
  valid: (data: Value) => Value,
  invalid: (error: Value) => Value,
): Value {
  const fits = context.undecided("the value fits its schema");
  if (call.args[0]) context.validated(call.args[0], () => schemaShape(call.receiver, "input", context), fits);
  return context.branch(
    fits,
    () => valid(parsed(call, context)),
    () => invalid(zodError(context)),
  );
}

function zodError(context: PackContext): Value {
  return context.error("zod.ZodError", { status: 500 });
}

function parsed(call: Call, context: PackContext): Value {
  const { receiver } = call;
  return (
    parsedEnvironment(call, context) ?? context.unknown(context.typeFromShape(schemaShape(receiver, "output", context)))
  );
}
