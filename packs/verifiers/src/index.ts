// Libraries that check a value and throw an error of their own, which an error handler turns into a status.
import { type Call, closedErrorRow, definePack, type PackContext, type Row, type Value } from "@suss/extractor";
import { mongooseRows } from "./mongoose.js";
import { yupShape } from "./yup-shapes.js";

const YUP = "yup.ValidationError";
const VALIBOT = "valibot.ValiError";
const INVALID_TOKEN = "jsonwebtoken.JsonWebTokenError";
const EXPIRED_TOKEN = "jsonwebtoken.TokenExpiredError";
const MISFIT = "the value does not fit its schema";

export default definePack({
  name: "verifiers",
  language: "typescript",
  rows: [
    { type: "call", on: "yup.**().{validate,validateSync}", run: validateWithYup },
    closedErrorRow(YUP, ["errors", "inner", "path", "type", "value", "params"]),

    throwing("valibot.parse", { [VALIBOT]: MISFIT }),
    rejecting("valibot.parseAsync", { [VALIBOT]: MISFIT }),
    closedErrorRow(VALIBOT, ["issues"]),

    throwing("jsonwebtoken.verify", {
      [INVALID_TOKEN]: "the token is not valid",
      [EXPIRED_TOKEN]: "the token has expired",
    }),
    { type: "extends", on: EXPIRED_TOKEN, base: INVALID_TOKEN },
    closedErrorRow(`{${INVALID_TOKEN},${EXPIRED_TOKEN}}`, ["inner", "expiredAt"]),

    ...mongooseRows,

    {
      type: "call",
      on: `{${YUP}.isError,valibot.isValiError}`,
      run: ({ name, args: [error] }, context) =>
        error && context.instanceOf(error, context.library(name === "isError" ? YUP : VALIBOT)),
    },
  ],
});

/** When each class of error is thrown. */
type Failures = Readonly<Record<string, string>>;

function throwing(on: string, failures: Failures): Row {
  return {
    type: "call",
    on,
    run: (call, context) => (isChecked(call, context) ? check(failures, context) : undefined),
  };
}

function rejecting(on: string, failures: Failures): Row {
  const run = (call: Call, context: PackContext): Value | undefined =>
    isChecked(call, context) ? context.promise(() => check(failures, context)) : undefined;
  return { type: "call", on, run };
}

function validateWithYup(call: Call, context: PackContext): Value | undefined {
  const [value] = call.args;
  if (!value || !isChecked(call, context)) return undefined;
  const validate = (): Value => {
    const fits = context.undecided("the value fits its schema");
    context.validated(value, () => yupShape(call.receiver, context), fits, { coerces: true });
    return context.branch(
      fits,
      () => context.unknown(),
      () => context.raise(context.error(YUP, { status: 500 })),
    );
  };
  return call.name === "validate" ? context.promise(validate) : validate();
}

/** A callback gets the error in place of the caller. */
function isChecked({ args }: Call, context: PackContext): boolean {
  return context.inUnit && !args.some(({ kind }) => kind === "function");
}

function check(failures: Failures, context: PackContext): Value {
  for (const [errorClass, condition] of Object.entries(failures))
    context.branch(context.undecided(condition), () => context.raise(context.error(errorClass, { status: 500 })));
  return context.unknown();
}
