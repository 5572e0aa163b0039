// Extensions whose decorators check a request or give the status of a response: flask-smorest, APIFlask, APIFairy,
// webargs and Flask-Limiter.

import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { aborting, refusing, wrapping } from "./guards.js";
import { abort, EXCEPTIONS, httpError, toResponse } from "./responses.js";

const MISFIT = "the request does not fit its schema";

export const extensionRows: Row[] = [
  { type: "call", on: "<router>.{arguments,input}", run: aborting(422, MISFIT) },
  { type: "call", on: "webargs.flaskparser{,.parser}.{use_args,use_kwargs}", run: aborting(422, MISFIT) },
  { type: "call", on: "apifairy{,.decorators}.{arguments,body}", run: aborting(400, MISFIT) },
  {
    type: "call",
    on: "{<router>.auth_required,apifairy{,.decorators}.authenticate}",
    run: refusing("the credentials are missing or wrong"),
  },
  {
    type: "call",
    on: "flask_limiter.Limiter().{limit,shared_limit}",
    run: aborting(429, "the rate limit is exceeded"),
  },
  { type: "call", on: "<router>.response", run: answering("0|status_code") },
  { type: "call", on: "{<router>.output,apifairy{,.decorators}.response}", run: answering("1|status_code") },
  { type: "call", on: "{flask_smorest,apiflask}.abort", run: abort },
  {
    type: "call",
    on: "apiflask{,.exceptions}.HTTPError",
    run: (call, context) =>
      httpError(`${EXCEPTIONS}.HTTPException`, context.pick(call, "0|status_code") ?? context.literal(500), context),
  },
  // These only describe the API.
  {
    type: "call",
    on: "{<router>.{doc,alt_response},apifairy{,.decorators}.other_responses}",
    run: ({ name }, context) => context.native(name, ({ args }) => args[0]),
  },
];

/** A decorator that gives the status, unless the view returns one. The body is what a schema makes of the result. */
function answering(selector: string): (call: Call, context: PackContext) => Value {
  return (call, context) => {
    const usual = { status: context.pick(call, selector) ?? 200, shape: { type: "unknown" } } as const;
    const decorate = (view: Value): Value =>
      wrapping(view, call.name, context, ({ args, keywords, open }) =>
        toResponse([context.call(view, { args, keywords, open })], context, usual),
      );
    return context.native(call.name, ({ args: [view] }) => view && decorate(view));
  };
}
