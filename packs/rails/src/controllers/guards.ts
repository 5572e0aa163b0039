// The authentication and rate limits that Rails itself provides.
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { hook } from "../calls.js";
import { CONTROLLER, declareGuard } from "./declarations.js";
import { invoke } from "./dispatch.js";

const SCHEME = "{basic,token,digest}";

export const guardRows: Row[] = [
  hook(`${CONTROLLER}().authenticate_with_http_${SCHEME}`, credentials),
  hook(`${CONTROLLER}().authenticate_or_request_with_http_${SCHEME}`, (call, context) =>
    refuseUnless(credentials(call, context), 401, context),
  ),
  hook(`${CONTROLLER}().request_http_${SCHEME}_authentication`, (_, context) =>
    refuseUnless(context.literal(false), 401, context),
  ),
  hook(`${CONTROLLER}().http_basic_authenticate_or_request_with`, (_, context) => checkPassword(context)),
  hook(`${CONTROLLER}.http_basic_authenticate_with`, (call, context) =>
    declareGuard(call, context, () => checkPassword(context)),
  ),
  hook(`${CONTROLLER}.rate_limit`, (call, context) =>
    declareGuard(call, context, (controller) => {
      const refusal = call.keywords?.get("with");
      const isOver = context.undecided("the rate limit is exceeded");
      if (!refusal) return refuseUnless(context.not(isOver), 429, context);
      return context.branch(isOver, () => invoke(refusal, controller, context, []));
    }),
  ),
];

/** Answers where the test fails, and gives the test. */
export function refuseUnless(test: Value, status: number, context: PackContext): Value {
  context.branch(context.not(test), () => void context.respond({ status }));
  return test;
}

function checkPassword(context: PackContext): Value {
  return refuseUnless(context.undecided("the name and password match"), 401, context);
}

function credentials({ block }: Call, context: PackContext): Value {
  const header = context.index(context.get(context.role("request"), "headers"), context.literal("Authorization"));
  return context.branch(
    header,
    () => block && context.call(block, { args: [context.unknown(), context.unknown()] }),
    () => context.literal(null),
  );
}
