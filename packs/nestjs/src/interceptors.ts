// An interceptor is run only if it may change the status or the body: by `catchError`, by `map`, or by refusing the request.
import type { Call, PackContext, Row, Value } from "@suss/extractor";

const RXJS = "rxjs{,/operators}";
const OPERATORS = "%operators";
const PROJECTION = "%map";
const UPLOADS = "@nestjs/platform-express.{File,Files,FileFields,AnyFiles,NoFiles}Interceptor(){,()}";
const MAKES_VALUES = /^(of|from|defer|scan|pluck|intercept|subscribe|Observable)$|Map(To)?$|ValueFrom$/;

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
  { type: "call", on: "<handling>.pipe", run: pipe },
  {
    type: "call",
    on: `${RXJS}.map`,
    run: ({ args: [project] }, context) => project && collected && context.record([[PROJECTION, project]]),
  },
  {
    type: "call",
    on: `${RXJS}.catchError`,
    // Outside an interceptor, its callback is one that may run like any other.
    run: ({ args: [recover] }, context) => (recover && collected?.push(recover) ? context.kind("recovery") : undefined),
  },
];

export function interceptorCalls(interceptor: Value, names: RegExp, context: PackContext): boolean {
  const cls = context.classOf(interceptor);
  const intercept = cls && context.method(cls, "intercept");
  return intercept !== undefined && context.outline(intercept)?.calls.some((name) => names.test(name)) === true;
}

/** Whether an interceptor that is not run hands on the handler's value as it is, as one for logs or uploads does. */
export function keepsBody(interceptor: Value, context: PackContext): boolean {
  if (context.is(interceptor, UPLOADS)) return true;
  const calls = (names: RegExp): boolean => interceptorCalls(interceptor, names, context);
  return calls(/^handle$/) && !calls(MAKES_VALUES) && (!calls(/^pipe$/) || calls(/^(tap|finalize|timeout)$/));
}

/** Runs `body` inside the interceptors, the outermost of which comes first. */
export function intercepted([outer, ...inner]: readonly Value[], body: () => Value, context: PackContext): Value {
  if (!outer) return body();
  const handling = context.kind("handling");
  const next = context.record([["handle", context.native("handle", () => handling)]]);
  const recoveries: Value[] = [];
  collected = recoveries;
  let stream: Value;
  try {
    stream = context.awaited(context.callMethod(outer, "intercept", { args: [context.role("host"), next] }));
  } finally {
    collected = undefined;
  }
  const [recover] = recoveries;
  const run = (): Value => mapped(intercepted(inner, body, context), stream, context);
  return recover ? context.attempt(run, (error) => context.call(recover, { args: [error] })) : run();
}

function pipe({ receiver, args }: Call, context: PackContext): Value {
  const piped = context.kind("handling");
  context.set(piped, OPERATORS, context.list([...context.possibleItems(context.field(receiver, OPERATORS)), ...args]));
  return piped;
}

/** What the stream that an interceptor returned makes of the handler's value. */
function mapped(value: Value, stream: Value, context: PackContext): Value {
  const apply = (given: Value, operator: Value): Value => {
    const project = context.field(operator, PROJECTION);
    if (project) return context.awaited(context.call(project, { args: [given] }));
    const keepsValue =
      context.is(operator, "<nestjs:recovery>") || context.is(operator, `${RXJS}.{tap,timeout,finalize}()`);
    return keepsValue ? given : context.unknown();
  };
  return context.split(stream, (each) =>
    context.is(each, "<nestjs:handling>")
      ? context.possibleItems(context.field(each, OPERATORS)).reduce(apply, value)
      : context.unknown(),
  );
}
