// https://slowapi.readthedocs.io/ and https://github.com/long2ice/fastapi-limiter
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
  if (context.field(fn, LIMITED)) mayExceed(EXCEEDED, context);
  else if (wrapped !== fn) checkRateLimit(wrapped, context);
}

/** False when the dependency is no limiter, or answers through a callback of the project's. */
export function checkLimiter(dependency: Value, context: PackContext): boolean {
  const isLimiter = dependency.kind === "unknown" && context.is(dependency, "fastapi_limiter.depends.RateLimiter()");
  if (!isLimiter || context.madeBy(dependency)?.keywords?.has("callback")) return false;
  mayExceed(HTTP_EXCEPTION, context);
  return true;
}

function mayExceed(errorClass: string, context: PackContext): void {
  const exceeded = (): Value => context.raise(httpError(context.literal(429), context.unknown(), context, errorClass));
  context.branch(context.undecided("the rate limit is exceeded"), exceeded);
}
