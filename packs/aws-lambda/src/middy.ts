import type { PackContext, Row, Value } from "@suss/extractor";

const attached = new WeakMap<Value, Value[]>();

export const MIDDY_ROWS: Row[] = [
  {
    // Each step of a middy chain gives back the handler that it wraps.
    type: "call",
    on: "@middy/core**.{use,before,after,onError}",
    run({ receiver, args }, context) {
      const added = args.flatMap((arg) => context.items(arg) ?? arg);
      if (receiver) attached.set(receiver, [...(attached.get(receiver) ?? []), ...added]);
      return receiver;
    },
  },
];

/** Whether a handler's middy chain has one of middy's own packages, such as `http-error-handler`. */
export function usesMiddleware(handler: Value | undefined, name: string, context: PackContext): boolean {
  if (!handler) return false;
  if (attached.get(handler)?.some((one) => context.is(one, `@middy/${name}()`))) return true;
  const made = context.madeBy(handler);
  return made !== undefined && [made.receiver, ...made.args].some((inner) => usesMiddleware(inner, name, context));
}

/** What `@middy/http-error-handler` makes of an error. Its versions differ on all but those below 500. */
export function errorResponse(error: Value, context: PackContext): Value {
  return context.split(error, (one) => {
    const status = context.field(one, "statusCode");
    if (!status || (context.number(status) ?? 500) >= 500) return context.raise(one);
    return context.record([["statusCode", status]]);
  });
}
