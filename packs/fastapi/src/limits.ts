// https://slowapi.readthedocs.io/
import type { PackContext, Row, Value } from "@suss/extractor";
import { HTTP_EXCEPTION, httpError } from "./responses.js";

const EXCEEDED = "slowapi.errors.RateLimitExceeded";
const LIMITED = "%rateLimited";

export const limitRows: Row[] = [
  { type: "extends", on: EXCEEDED, base: HTTP_EXCEPTION },
  { type: "response", on: "slowapi._rate_limit_exceeded_handler", status: 429 },
  {
    type: "call",
    on: "slowapi.Limiter().{limit,shared_limit}",
    run: ({ name }, context) =>
      context.native(name, ({ args: [fn] }) => {
        if (fn) context.set(fn, LIMITED, context.literal(true));
        return fn;
      }),
  },
];

/** The limit is checked inside the decorator, so after the dependencies. */
export function checkRateLimit(fn: Value | undefined, context: PackContext): void {
  if (!fn) return;
  const wrapped = context.field(fn, "__wrapped__");
  if (context.field(fn, LIMITED)) {
    const exceeded = (): Value => context.raise(httpError(context.literal(429), context.unknown(), context, EXCEEDED));
    context.branch(context.undecided("the rate limit is exceeded"), exceeded);
  } else if (wrapped !== fn) checkRateLimit(wrapped, context);
}
