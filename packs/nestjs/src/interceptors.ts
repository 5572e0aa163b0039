// Of all that an interceptor may do, only its `catchError` is run: that is how it changes a status.
import type { PackContext, Row, Value } from "@suss/extractor";

const RXJS = "rxjs{,/operators}";

/** The callbacks that the running `intercept` method has given to `catchError`. */
let collected: Value[] | undefined;

export const observableRows: Row[] = [
  {
    type: "call",
    on: `${RXJS}.throwError`,
    run({ args: [error] }, context) {
      if (!error || !context.current) return undefined;
      return context.raise(error.kind === "function" ? context.call(error, { args: [] }) : error);
    },
  },
  { type: "returns", on: "<handling>.pipe", value: "$receiver" },
  {
    type: "call",
    on: `${RXJS}.catchError`,
    // Outside an interceptor, its callback is one that may run like any other.
    run: ({ args: [recover] }, context) => (recover && collected?.push(recover) ? context.unknown() : undefined),
  },
];

export function interceptorCalls(interceptor: Value, name: string, context: PackContext): boolean {
  const cls = context.classOf(interceptor);
  const intercept = cls && context.method(cls, "intercept");
  return intercept !== undefined && context.outline(intercept)?.calls.includes(name) === true;
}

/** Runs `body` inside the interceptors, the outermost of which comes first. */
export function intercepted([outer, ...inner]: readonly Value[], body: () => Value, context: PackContext): Value {
  if (!outer) return body();
  const handling = context.kind("handling");
  const next = context.record([["handle", context.native("handle", () => handling)]]);
  const recoveries: Value[] = [];
  collected = recoveries;
  try {
    context.awaited(context.callMethod(outer, "intercept", { args: [context.role("host"), next] }));
  } finally {
    collected = undefined;
  }
  const [recover] = recoveries;
  const run = (): Value => intercepted(inner, body, context);
  return recover ? context.attempt(run, (error) => context.call(recover, { args: [error] })) : run();
}
