// Middleware whose source is in node_modules, and so is not read.
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { COMBINE } from "./combine.js";
import { validator } from "./validate.js";

const HTTP_EXCEPTION = "hono/http-exception.HTTPException";

const PASSING = [
  "hono/{cors,logger,compress,etag,cache,timing,language,powered-by,pretty-json,request-id,secure-headers}.*",
  "hono/{context-storage.contextStorage,jsx-renderer.jsxRenderer,trailing-slash.*}",
  "{hono-pino.*,hono-openapi.describeRoute,stoker/middlewares.serveEmojiFavicon}",
];

export const MIDDLEWARE: readonly Row[] = [
  {
    type: "middleware",
    on: "{@hono/node-server/serve-static,hono/bun,hono/deno,hono/cloudflare-workers}.serveStatic",
    serves: true,
  },
  { type: "returns", on: "hono/timing.wrapTime", value: "2" },
  ...PASSING.map((on): Row => ({ type: "middleware", on })),
  { type: "middleware", on: "hono/{basic-auth.basicAuth,jwt.jwt,jwk.jwk}", raises: [401], error: HTTP_EXCEPTION },
  { type: "middleware", on: "hono/bearer-auth.bearerAuth", raises: [401, 400], error: HTTP_EXCEPTION },
  { type: "middleware", on: "hono/{csrf.csrf,ip-restriction.ipRestriction}", raises: [403], error: HTTP_EXCEPTION },
  { type: "call", on: "hono/body-limit.bodyLimit", run: limitBody },
  { type: "call", on: "hono/timeout.timeout", run: timeoutWithError },
  { type: "middleware", on: "hono/timeout.timeout", raises: [504], error: HTTP_EXCEPTION },
  { type: "middleware", on: "hono-rate-limiter.rateLimiter", responds: [429] },
  {
    type: "call",
    on: "{@hono/*-validator.*Validator,hono-openapi.validator,hono-openapi/*.validator}",
    run: ({ args: [target, schema, hook] }, context) =>
      validator({ target: context.string(target), schema, hook }, context),
  },
  ...COMBINE,
  { type: "call", on: "hono/validator.validator", run: ownValidator },
  {
    type: "call",
    on: "{@hono/swagger-ui.swaggerUI,@scalar/hono-api-reference.*,hono-openapi.{openAPISpecs,openAPIRouteHandler}}",
    run: ({ name }, context) =>
      context.native(name, () => context.response({ status: 200, shape: { type: "unknown" } })),
  },

  { type: "returns", on: "stoker/openapi/helpers.{jsonContent,jsonContentRequired}", kind: "content" },
  {
    type: "read",
    on: "stoker/openapi{.defaultHook,/default-hook}",
    run: (_module, name, context) => context.native(name, (call) => stokerHook(call, context)),
  },
  {
    type: "read",
    on: "stoker/middlewares{.onError,/on-error}",
    run: (_module, name, context) => context.native(name, (call) => stokerOnError(call, context)),
  },
];

function limitBody(call: Call, context: PackContext): Value {
  const onError = context.pick(call, "0.onError");
  const fail = (args: readonly Value[]): Value =>
    onError
      ? context.call(onError, { args })
      : context.raise(
          context.call(context.library(HTTP_EXCEPTION), { args: [context.literal(413)], constructs: true }),
        );
  const limit = unless("the body is too large", fail, context);
  return context.native("bodyLimit", ({ args }) => {
    const [, next] = args;
    const hasBody = !/^(GET|HEAD)$/.test(context.current?.method ?? "");
    return hasBody ? context.call(limit, { args }) : next && context.call(next, { args: [] });
  });
}

function timeoutWithError({ args: [, error] }: Call, context: PackContext): Value | undefined {
  if (!error) return undefined;
  const fail = (args: readonly Value[]): Value =>
    context.raise(error.kind === "function" ? context.call(error, { args }) : error);
  return unless("the request times out", fail, context);
}

function unless(condition: string, fail: (args: readonly Value[]) => Value, context: PackContext): Value {
  return context.native(condition, ({ args }) =>
    context.branch(
      context.undecided(condition),
      () => fail(args),
      () => args[1] && context.call(args[1], { args: [] }),
    ),
  );
}

/** The project's function gives either the checked value or a response. */
function ownValidator({ args: [, check] }: Call, context: PackContext): Value {
  return context.native("validator", ({ args: [request, next] }) => {
    const given = check && context.awaited(context.call(check, { args: [context.unknown(), request as Value] }));
    return (
      given &&
      context.split(given, (answer) => (context.replyOf(answer) ? answer : next && context.call(next, { args: [] })))
    );
  });
}

function stokerHook({ args: [result] }: Call, context: PackContext): Value | undefined {
  return (
    result &&
    context.branch(
      context.get(result, "success"),
      () => undefined,
      () => context.response({ status: 422, shape: { type: "unknown" } }),
    )
  );
}

function stokerOnError({ args: [error] }: Call, context: PackContext): Value {
  return context.response({ status: context.field(error, "status") ?? 500, shape: { type: "unknown" } });
}
