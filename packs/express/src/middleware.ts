// Middleware whose source is in node_modules, and so is not read.
import { type Call, closedErrorRow, type PackContext, type Row, type Value } from "@suss/extractor";
import { joiShape } from "@suss/pack-joi";
import { rateLimit, upload } from "./limits.js";
import { authenticate } from "./passport.js";
import { unless } from "./unless.js";
import { VALIDATION_CHAINS } from "./validation-chains.js";

/** Middleware that always passes the request on, or fails only in ways that any route can. */
const PASSING = [
  "express.{json,urlencoded,text,raw}",
  "body-parser{,.json,.urlencoded,.text,.raw}",
  "{helmet,morgan,compression,cookie-parser,cookie-session,express-session,express-fileupload,method-override}",
  "{pino-http.pinoHttp,express-pino-logger,express-request-id,express-slow-down{,.slowDown}}",
  "{hpp,xss-clean,express-mongo-sanitize,pino-http,response-time,serve-favicon,connect-flash,nocache}",
  "{i18next-http-middleware.handle,express-useragent.express,request-ip.mw,express-winston.logger,express-prom-bundle}",
  "{@sentry/node.Handlers.{requestHandler,tracingHandler},cls-rtracer.expressMiddleware}",
  "{express-boom,express-locale,errorhandler,webpack-hot-middleware}",
  "helmet.*",
  "lusca.{xframe,xssProtection,hsts,csp,nosniff,referrerPolicy,p3p}",
  "passport{,.Passport()}.{initialize,session}",
];

export const MIDDLEWARE: readonly Row[] = [
  ...PASSING.map((on): Row => ({ type: "middleware", on })),
  {
    type: "middleware",
    on: "{express.static,serve-static,express-static-gzip,webpack-dev-middleware}",
    serves: "files",
  },
  { type: "middleware", on: "{http-proxy-middleware.createProxyMiddleware,express-http-proxy}", serves: true },
  {
    type: "middleware",
    on: "{express-graphql{,.graphqlHTTP},graphql-http/lib/use/express.createHandler,{@apollo/server/express4,@as-integrations/express*}.expressMiddleware}",
    serves: true,
  },
  { type: "call", on: "express-rate-limit{,.rateLimit}", run: rateLimit },
  { type: "call", on: "multer().{single,array,fields,none,any}", run: upload },
  closedErrorRow("multer.MulterError", ["field"]),
  { type: "wrapper", on: "{express-async-handler,express-async-wrap,@awaitjs/express.wrap}" },
  { type: "call", on: "cors", run: cors },
  { type: "call", on: "<response>.boom.*", run: sendBoom },
  { type: "middleware", on: "express-basic-auth", responds: [401] },
  { type: "call", on: "csurf", run: (_call, context) => csrfGuard("csurf", context) },
  {
    type: "read",
    on: "{csrf-sync.csrfSync().csrfSynchronisedProtection,csrf-csrf.doubleCsrf().doubleCsrfProtection}",
    run: (_object, name, context) => csrfGuard(name, context),
  },
  { type: "call", on: "express-unless{,.unless}", run: unless },
  { type: "call", on: "express-jwt{,.expressjwt}", run: tokenGuard },
  { type: "middleware", on: "<jwt>", raises: [401], error: "express-jwt.UnauthorizedError" },
  {
    type: "middleware",
    on: "express-oauth2-jwt-bearer.auth",
    raises: [401],
    error: "express-oauth2-jwt-bearer.UnauthorizedError",
  },
  closedErrorRow("{express-jwt,express-oauth2-jwt-bearer}.UnauthorizedError", ["code", "inner", "headers"]),
  {
    type: "middleware",
    on: "express-validation{,.validate}",
    raises: [400],
    error: "express-validation.ValidationError",
  },
  {
    type: "middleware",
    on: "{zod-express-middleware.{validate,process}Request{,Body,Params,Query},express-zod-safe}",
    responds: [400],
  },
  { type: "call", on: "celebrate.celebrate", run: celebrate },
  closedErrorRow("celebrate.CelebrateError", ["details", "joi", "meta"]),
  ...["body", "query", "params", "headers", "cookies"].map(
    (value): Row => ({ type: "constant", on: `celebrate.Segments.${value.toUpperCase()}`, value }),
  ),
  {
    type: "call",
    on: "celebrate.isCelebrateError",
    run: ({ args }, context) => context.literal(context.is(args[0], "celebrate.CelebrateError")),
  },
  ...VALIDATION_CHAINS,
  { type: "middleware", on: "express-http-context.middleware", itself: true },
  { type: "middleware", on: "swagger-ui-express.serve", itself: true },
  {
    type: "call",
    on: "swagger-ui-express.setup",
    run: (_call, context) => context.native("swaggerUi", () => void context.respond({ shape: { type: "text" } })),
  },
  { type: "call", on: "passport{,.Passport()}.{authenticate,authorize}", run: authenticate },
];

function tokenGuard({ name }: Call, context: PackContext): Value {
  const middleware = context.call(context.kind("jwt"), { args: [] });
  const guard = context.native(name, (call) => context.call(middleware, call));
  context.set(
    guard,
    "unless",
    context.native("unless", (call) => unless({ ...call, receiver: guard }, context)),
  );
  return guard;
}

function cors(_call: Call, context: PackContext): Value {
  return context.native("cors", ({ args: [, , next] }) =>
    context.current?.method === "OPTIONS"
      ? void context.respond({ status: 204 })
      : next && context.call(next, { args: [] }),
  );
}

/** express-boom gives the response a method for each of Boom's errors. */
function sendBoom({ name, args }: Call, context: PackContext): Value | undefined {
  const error = context.callMethod(context.library("boom"), name, { args });
  const status = context.field(context.field(error, "output"), "statusCode");
  if (!status) return undefined;
  context.respond({ status, shape: { type: "unknown" } });
  return context.role("response");
}

function csrfGuard(name: string, context: PackContext): Value {
  return context.native(name, (call) => checkToken(call, context));
}

/** A guard against forged requests lets the methods that only read through. */
function checkToken({ args: [, , next] }: Call, context: PackContext): Value {
  const pass = (...args: Value[]): Value => (next ? context.call(next, { args }) : context.literal(undefined));
  if (/^(GET|HEAD|OPTIONS)$/.test(context.current?.method ?? "")) return pass();
  const refuse = (): Value => {
    const error = failure("http-errors.Forbidden", 403, context);
    context.set(error, "code", context.literal("EBADCSRFTOKEN"));
    return pass(error);
  };
  return context.branch(context.undecided("the CSRF token is not valid"), refuse, pass);
}

function failure(classPath: string, status: number, context: PackContext): Value {
  const error = context.error(classPath, { status });
  for (const field of ["status", "statusCode"]) context.set(error, field, context.literal(status));
  return error;
}

function celebrate({ args: [schemas] }: Call, context: PackContext): Value {
  return context.native("celebrate", ({ args: [, , next] }) => {
    // It looks at the body only for a method that has one.
    const parts = context.current?.method === "GET" ? ["query"] : ["body", "query"];
    for (const part of parts) {
      const shape = joiShape(context.field(schemas, part), context);
      if (shape.type === "record") context.annotate("http", { accepts: { [part]: shape, coerces: true } });
    }
    return context.branch(
      context.undecided("celebrate answers 400"),
      () => next && context.call(next, { args: [failure("celebrate.CelebrateError", 400, context)] }),
      () => next && context.call(next, { args: [] }),
    );
  });
}
