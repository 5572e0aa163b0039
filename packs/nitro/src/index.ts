// https://v1.h3.dev/utils
import { type Call, closedErrorRow, definePack, type PackContext, requestPath, type Value } from "@suss/extractor";
import { registerRoute } from "./routes.js";

/** Its helpers are globals, unless they are imported. */
const H3 = "{global,h3,#imports,nitropack/runtime}";
const PARTS: Readonly<Record<string, string>> = { Body: "body", Query: "query", RouterParams: "params" };

export default definePack({
  name: "nitro",
  language: "typescript",
  provider: {
    dispatch: "filters",
    parameters: ["event"],
    method: "request.method",
    returned: "response",
    errorStatus: ["statusCode", "status"],
    answer,
  },
  autoImports: [
    {
      from: /(?:^|\/)(?:composables|stores|utils)\/(?:[^/]+\/)?[\w-]+\.[jt]s$/,
      into: /\.vue$|(?:^|\/)(?:composables|stores)\/.*\.[jt]s$/,
      names: /^(?:(?:use|\$?fetch)[A-Z]\w*|\$?\w*(?:[aA]pi|Fetch|Request)\w*)$/,
    },
    {
      from: /(?:^|\/)utils\/(?:[^/]+\/)?[\w-]+\.[jt]s$/,
      into: /(?:^|\/)server\/.*\.[jt]s$/,
      mentions: /\(\s*event\b|\bcreateError\(\{|^export default \w+[(<]/m,
    },
  ],
  entries: [
    { files: /(?:^|\/)server\/(?:api|routes)\/.*(?<!\.d)\.[cm]?[jt]s$/, isIndependent: true, run: registerRoute },
  ],
  rows: [
    {
      type: "call",
      on: `${H3}.{defineEventHandler,eventHandler,defineCachedEventHandler,cachedEventHandler}`,
      run: define,
    },
    { type: "call", on: `${H3}.useEvent`, run: (_, context) => context.current && context.role("event") },
    { type: "alias", on: "<event>.node.req", to: "<request>" },
    { type: "alias", on: "<event>.node.res", to: "<reply>" },
    { type: "read", on: "<event>.method", run: (_event, name, context) => request(context, name) },
    { type: "read", on: "<event>.context.params", run: (_holder, name, context) => request(context, name) },
    {
      type: "read",
      on: "{<event>.path,<request>.url}",
      run: (_event, _name, context) => requestPath(context, { query: true }),
    },
    { type: "returns", on: `${H3}.getRequestURL`, kind: "url" },
    { type: "read", on: "<url>.pathname", run: (_url, _name, context) => requestPath(context) },
    { type: "call", on: `${H3}.getMethod`, run: (_, context) => request(context, "method") },
    {
      type: "call",
      on: `${H3}.{readBody,getQuery,getRouterParams}`,
      run: ({ name }, context) => partFor(name, context),
    },
    { type: "call", on: `${H3}.{readValidatedBody,getValidatedQuery,getValidatedRouterParams}`, run: validate },
    { type: "call", on: `${H3}.{getRouterParam,getHeader,getRequestHeader}`, run: readField },

    { type: "error", on: `${H3}.createError`, status: "0.statusCode|0.status", default: 500, fields: ["statusCode"] },
    { type: "extends", on: `${H3}.createError`, base: "h3.H3Error" },
    { type: "extends", on: "h3.H3Error", base: "global.Error" },
    closedErrorRow(`${H3}.createError`, ["statusMessage", "data"]),
    {
      type: "call",
      on: `${H3}.isError`,
      run: ({ args: [error] }, context) => error && context.instanceOf(error, context.library("h3.H3Error")),
    },
    { type: "call", on: `${H3}.requireUserSession`, run: requireSession },
    { type: "call", on: `${H3}.sendError`, run: ({ args: [, error] }, context) => error && sendError(error, context) },
    { type: "call", on: `${H3}.setResponseStatus`, run: setStatus },
    { type: "send", on: `${H3}.sendRedirect`, status: "2", default: 302 },
    { type: "send", on: `${H3}.sendNoContent`, status: "1", default: 204 },
    { type: "send", on: `${H3}.{send,sendStream}` },
    { type: "call", on: `${H3}.{proxyRequest,sendProxy}`, run: (_, context) => proxy(context) },
    { type: "status", on: "<reply>.statusCode" },
    { type: "status", on: "<reply>.writeHead", status: "0" },
    { type: "send", on: "<reply>.end" },
  ],
});

function define({ args: [given] }: Call, context: PackContext): Value | undefined {
  const handler = given?.kind === "object" ? context.field(given, "handler") : given;
  const hooks = given?.kind === "object" ? context.field(given, "onRequest") : undefined;
  if (!handler || !hooks) return handler;
  return context.native("handler", (call) => {
    for (const hook of context.possibleItems(hooks))
      context.wrapper(hook, () => context.awaited(context.call(hook, call)));
    return context.call(handler, call);
  });
}

function answer(returned: Value, context: PackContext): void {
  if (context.is(returned, `${H3}.createError()`)) sendError(returned, context);
  else if (!context.isNothing(returned) && !context.replyOf(returned)) context.respond({ body: returned });
  // A handler that a library made was not seen to return anything.
  if (!context.isNothing(returned) || (context.current?.data as Value | undefined)?.kind === "unknown") return;
  const status = context.get(context.role("reply"), "statusCode");
  context.split(status, (each) => void context.respond({ status: context.number(each) === 200 ? 204 : each }));
}

function request(context: PackContext, ...path: string[]): Value | undefined {
  return context.current && path.reduce((holder, name) => context.get(holder, name), context.role("request"));
}

function partFor(helper: string, context: PackContext): Value | undefined {
  return request(context, PARTS[helper.replace(/^(read|get)(Validated)?/, "")] ?? "");
}

function readField({ name, args }: Call, context: PackContext): Value | undefined {
  const field = context.string(args[1]);
  return field ? request(context, name === "getRouterParam" ? "params" : "headers", field) : undefined;
}

function validate({ name, args: [, validator] }: Call, context: PackContext): Value | undefined {
  const given = partFor(name, context);
  if (!given || !validator) return undefined;
  const refuse = (): Value => fail(400, context);
  if (validator.kind === "unknown" && !context.is(validator, "zod.**"))
    return context.branch(context.undecided("the request is valid"), () => context.unknown(), refuse);
  return context.intercept(() => context.awaited(context.call(validator, { args: [given] })), refuse);
}

function requireSession({ args: [, options] }: Call, context: PackContext): Value {
  const status = context.number(context.field(options, "statusCode")) ?? 401;
  return context.branch(
    context.undecided("a user is signed in"),
    () => context.unknown(),
    () => fail(status, context),
  );
}

function fail(status: number, context: PackContext): Value {
  const options = context.record([["statusCode", context.literal(status)]]);
  return context.raise(context.call(context.library("h3.createError"), { args: [options] }));
}

function sendError(error: Value, context: PackContext): Value {
  context.respond({ status: context.get(error, "statusCode"), shape: { type: "unknown" } });
  return context.literal(undefined);
}

function setStatus({ args: [, status] }: Call, context: PackContext): Value {
  if (status) context.setStatus(status);
  return context.literal(undefined);
}

function proxy(context: PackContext): Value {
  context.respond({ status: context.unknown(), shape: { type: "unknown" } });
  return context.literal(undefined);
}
