// https://docs.powertools.aws.dev/lambda/python/latest/core/event_handler/api_gateway/
import { type Call, definePack, type PackContext, type Row, type Value } from "@suss/extractor";

const HANDLER = "aws_lambda_powertools.event_handler{,.*}";
const EXCEPTIONS = "aws_lambda_powertools.event_handler.exceptions";
const RESOLVERS = "{APIGatewayRest,APIGatewayHttp,ApiGateway,ALB,LambdaFunctionUrl,VPCLattice,VPCLatticeV2}Resolver";
const ERRORS: Readonly<Record<string, number>> = {
  BadRequestError: 400,
  UnauthorizedError: 401,
  ForbiddenError: 403,
  NotFoundError: 404,
  RequestTimeoutError: 408,
  RequestEntityTooLargeError: 413,
  InternalServerError: 500,
  ServiceUnavailableError: 503,
};

export default definePack({
  name: "powertools",
  language: "python",
  modules: ["aws_lambda_powertools.event_handler"],
  provider: {
    dispatch: "filters",
    returned: "response",
    hoistsMiddleware: true,
    closestCatch: true,
    path: (written) => written.replace(/<(\w+)>/g, "{$1}").replace(/\.[+*]$/, "*"),
    invoke: (step, context, error) => context.call(step, { args: error ? [error] : [], open: !error }),
    answer: send,
  },
  rows: [
    { type: "router", on: `${HANDLER}.${RESOLVERS}`, application: true },
    {
      type: "router",
      on: "aws_lambda_powertools.event_handler.{api_gateway,router}.{,APIGateway,APIGatewayHttp,ALB}Router",
    },
    { type: "route", on: "<router>.{get,post,put,patch,delete,head}", path: "0|rule", decorates: true },
    { type: "route", on: "<router>.route", path: "0|rule", method: "1|method", decorates: true },
    { type: "call", on: "<router>.include_router", run: include },
    { type: "call", on: "<router>.exception_handler", run: addErrorHandler },
    { type: "call", on: "<router>.use", run: addMiddleware },
    { type: "read", on: "<router>.current_event", run: (_router, _name, context) => context.role("request") },
    {
      type: "read",
      on: "<request>.json_body",
      run: (_, _name, context) => context.input("request", { path: ["body"] }),
    },
    { type: "input", on: "<request>.get_query_string_value", path: ["query"], name: "0|name" },
    { type: "response", on: `${HANDLER}.Response`, status: "0|status_code", body: "2|body" },
    { type: "error", on: `${EXCEPTIONS}.ServiceError`, status: "0|status_code", fields: ["status_code"] },
    ...Object.entries(ERRORS).flatMap(([name, status]): Row[] => [
      { type: "error", on: `${EXCEPTIONS}.${name}`, status, fields: ["status_code"] },
      { type: "extends", on: `${EXCEPTIONS}.${name}`, base: `${EXCEPTIONS}.ServiceError` },
    ]),
  ],
});

function include(call: Call, context: PackContext): Value {
  const [child, path] = [context.pick(call, "0|router"), context.pick(call, "1|prefix")];
  if (call.receiver && child) context.mount(call.receiver, child, { path });
  return context.literal(null);
}

function addErrorHandler({ receiver, args: [classes] }: Call, context: PackContext): Value {
  return context.native("decorator", ({ args: [fn] }) => {
    const run = (running: PackContext, error: Value | undefined): undefined =>
      fn && error && void send(running.call(fn, { args: [error] }), running);
    if (receiver) context.use(receiver, { fn, catches: context.possibleItems(classes), run });
    return fn;
  });
}

function addMiddleware({ receiver }: Call, context: PackContext): Value {
  const run = (running: PackContext): undefined =>
    void running.gap("Its middleware was not read, and is taken to pass the request on.");
  if (receiver) context.use(receiver, { name: "middlewares", run });
  return context.literal(null);
}

/** A function may return a response, a body, or a body and a status. */
function send(returned: Value, context: PackContext): void {
  context.split(returned, (one) => {
    const [body, status, more] = context.items(one) ?? [];
    const isPair = status && !more && status.kind !== body?.kind && context.string(status) === undefined;
    context.respond(context.replyOf(one) ?? (isPair ? { body, status } : { body: one, status: 200 }));
    return undefined;
  });
}
