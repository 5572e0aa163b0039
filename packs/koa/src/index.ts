// https://koajs.com and https://github.com/koajs/router/blob/master/API.md
import { type Call, definePack, type PackContext, requestPath, type Step, type Value } from "@suss/extractor";

const ROUTER = "{@koa/router,koa-router}{,.Router}";
const RESPONSE = "<context>{,.response}";
const PASSING =
  "{@koa/cors,@koa/bodyparser{,.bodyParser},koa-bodyparser,koa-body{,.koaBody},koa-helmet,koa-logger,koa-compress,koa-favicon,koa-range,koa-pino-logger}";

export default definePack({
  name: "koa",
  language: "typescript",
  modules: ["koa", "@koa/router", "koa-router"],
  provider: {
    dispatch: "nested",
    parameters: ["context", "next"],
    method: "context.method",
    prefixPaths: true,
    errorStatus: ["status", "statusCode"],
    path: (written) => written.replace(/\{\/:(\w+)\}/g, "/:$1?").replace(/\{(\/?)\*\w+\}|\*\w+|\(\.\*\)/g, "$1*"),
    unanswered: answer,
  },
  rows: [
    { type: "router", on: "koa", application: true },
    {
      type: "call",
      on: ROUTER,
      run: (call, context) => setPrefix(context.router(), context.pick(call, "0.prefix"), context),
    },
    {
      type: "call",
      on: "<router>.prefix",
      run: ({ receiver, args }, context) => receiver && setPrefix(receiver, args[0], context),
    },
    { type: "call", on: "<router>.{routes,middleware}", run: routes },
    { type: "call", on: "<router>.{get,post,put,patch,delete,del,head,options,all}", run: route },
    { type: "call", on: "koa-mount", run: mount },
    { type: "returns", on: "koa-compose", value: "0" },
    { type: "use", on: "<router>.use" },
    { type: "middleware", on: `{<router>.allowedMethods,${PASSING}}` },
    { type: "middleware", on: "koa-static", serves: "files" },
    { type: "middleware", on: "koa-jwt", raises: [401] },

    { type: "read", on: "<context>{,.request}.path", run: (_request, _name, context) => requestPath(context) },
    { type: "input", on: "<context>{,.request}.get", path: ["headers"], name: "0" },
    { type: "write", on: `${RESPONSE}.{status,body}`, run: (_, name, value, context) => keep(name, value, context) },
    {
      type: "call",
      on: `${RESPONSE}.{redirect,back}`,
      run: (_, context) => keep("status", context.literal(302), context),
    },
    {
      type: "error",
      on: "<context>.throw",
      status: "0|1",
      default: 500,
      fields: ["status", "statusCode"],
      raises: true,
    },
    {
      type: "call",
      on: "<context>.assert",
      run: ({ args: [test, ...args] }, context) =>
        test && context.branch(context.not(test), () => context.callMethod(context.role("context"), "throw", { args })),
    },
  ],
});

/** A prefix may be set after the routes, so it is applied only when the router is mounted. */
function setPrefix(router: Value, prefix: Value | undefined, context: PackContext): Value {
  if (prefix) context.set(router, "%prefix", prefix);
  return router;
}

function routes({ receiver }: Call, context: PackContext): Value {
  const outer = context.router();
  if (receiver) context.mount(outer, receiver, { path: context.field(receiver, "%prefix") });
  return outer;
}

function mount({ args }: Call, context: PackContext): Value | undefined {
  const [child, path] = args.toReversed();
  const outer = context.router();
  if (!child) return undefined;
  if (context.isRouter(child)) context.mount(outer, child, { path });
  else context.use(outer, { fn: child }, path);
  return outer;
}

/** A route's name may come before its path. */
function route({ name, receiver, args }: Call, context: PackContext): Value | undefined {
  const [path, ...steps] = context.string(args[1]) === undefined ? args : args.slice(1);
  const method = { all: "*", del: "DELETE" }[name] ?? name.toUpperCase();
  const fns = steps.flatMap((step) => context.possibleItems(step));
  if (path)
    context.route(receiver, {
      methods: [method],
      path,
      steps: fns.map((fn, at) => (at === fns.length - 1 ? handler(fn) : { fn })),
    });
  return receiver;
}

/** A handler may call `next` after it has set its answer. Only one that has set none passes the request on. */
function handler(fn: Value): Step {
  if (fn.kind !== "function") return { fn };
  const run = (context: PackContext, next: Value | undefined): Value => {
    const request = context.role("context");
    const unlessSet = (name: string, otherwise: () => Value | undefined): Value =>
      context.split(context.field(request, name) ?? context.literal(undefined), (each) =>
        context.isNothing(each) ? otherwise() : undefined,
      );
    const pass = (): Value | undefined => next && context.call(next, { args: [] });
    const own = context.native("next", () => unlessSet("%body", () => unlessSet("%status", pass)));
    return context.call(fn, { args: [request, own] });
  };
  return { fn, run };
}

function keep(name: string, value: Value, context: PackContext): Value {
  context.set(context.role("context"), `%${name}`, value);
  return context.literal(undefined);
}

/** Koa sends what the steps left on the context. A body alone is a 200, an emptied one a 204, and nothing a 404. */
function answer(context: PackContext): void {
  const kept = (name: string, use: (value: Value | undefined) => void): undefined => {
    const value = context.field(context.role("context"), `%${name}`) ?? context.literal(undefined);
    const isUnset = (each: Value): boolean => context.isNothing(each) && context.primitive(each) !== null;
    context.split(value, (each) => void use(isUnset(each) ? undefined : each));
  };
  kept("status", (status) =>
    kept("body", (body) =>
      context.respond({ status: status ?? (!body ? 404 : context.isNothing(body) ? 204 : 200), body }),
    ),
  );
}
