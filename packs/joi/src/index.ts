// https://joi.dev/api
import { type Call, closedErrorRow, definePack, type PackContext, type Value } from "@suss/extractor";
import { JOI, joiShape } from "./shapes.js";

export { joiShape } from "./shapes.js";

const SCHEMA = `${JOI}.**()`;
const ERROR = "joi.ValidationError";

export default definePack({
  name: "joi",
  language: "typescript",
  rows: [
    { type: "alias", on: "{@hapi/joi,celebrate.Joi}.ValidationError", to: ERROR },
    closedErrorRow(ERROR, ["details", "annotate", "_original"]),
    { type: "call", on: `${SCHEMA}.validate`, run: validate },
    { type: "call", on: `${SCHEMA}.validateAsync`, run: validateAsync },
    { type: "call", on: `${JOI}.{attempt,assert}`, run: attempt },
    { type: "call", on: `${JOI}.isError`, run: isError },
  ],
});

function validate({ receiver, args }: Call, context: PackContext): Value | undefined {
  // Old versions take a callback.
  if (!context.inUnit || args.some(({ kind }) => kind === "function")) return undefined;
  const result = (error: Value): Value => context.record(Object.entries({ value: context.unknown(), error }));
  return context.branch(
    fits(args[0], receiver, context),
    () => result(context.literal(undefined)),
    () => result(joiError(context)),
  );
}

function validateAsync({ receiver, args }: Call, context: PackContext): Value | undefined {
  if (!context.inUnit) return undefined;
  const settled = (how: string, value: Value): Value =>
    context.callMethod(context.global("Promise"), how, { args: [value] });
  return context.branch(
    fits(args[0], receiver, context),
    () => settled("resolve", context.unknown()),
    () => settled("reject", joiError(context)),
  );
}

function attempt({ args: [value, schema, message] }: Call, context: PackContext): Value | undefined {
  if (!context.inUnit) return undefined;
  const isOwnError = context.classOf(message) !== undefined || message?.kind === "unknown";
  return context.branch(
    fits(value, schema, context),
    () => context.unknown(),
    () => context.raise(message && isOwnError ? message : joiError(context)),
  );
}

function isError({ args: [error] }: Call, context: PackContext): Value | undefined {
  return error && context.instanceOf(error, context.library(ERROR));
}

function fits(value: Value | undefined, schema: Value | undefined, context: PackContext): Value {
  const verdict = context.undecided("the value fits its schema");
  if (value) context.validated(value, () => joiShape(schema, context), verdict, { coerces: true });
  return verdict;
}

function joiError(context: PackContext): Value {
  const error = context.error(ERROR, { status: 500 });
  context.set(error, "isJoi", context.literal(true));
  return error;
}
