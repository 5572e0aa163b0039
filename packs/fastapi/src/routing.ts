import type { Call, PackContext, Row, Step, Value } from "@suss/extractor";
import { dependencyStep, innermost } from "./dependencies.js";
import { endpointSteps, type Options } from "./endpoint.js";
import { noteLifespan } from "./lifespan.js";
import { addErrorHandler, addMiddleware } from "./middleware.js";
import { noteStartUp } from "./services.js";
import { applicationOf, stateOf } from "./state.js";

interface Router {
  readonly dependencies: readonly Step[];
  readonly responseClass: Value | undefined;
  readonly routeClass: Value | undefined;
  readonly rootPath: string | undefined;
  /** The instance of a project's subclass, which may override how routes are added. */
  readonly instance: Value | undefined;
}

const routers = new WeakMap<Value, Router>();
/** The router that last included each one. */
const parents = new WeakMap<Value, Value>();

/** Marks a path such as `:upload`, which follows its prefix with no slash between them. */
const JOINED = "\uE002";

export const routingRows: Row[] = [
  { type: "alias", on: "fastapi.applications.FastAPI", to: "fastapi.FastAPI" },
  { type: "alias", on: "starlette.applications.Starlette", to: "fastapi.FastAPI" },
  { type: "alias", on: "fastapi.routing.APIRouter", to: "fastapi.APIRouter" },
  { type: "call", on: "starlette._utils.is_async_callable", run: isAsync },
  { type: "call", on: "fastapi.{FastAPI,APIRouter}", run: createRouter },
  { type: "call", on: "{fastapi_utils,fastapi_restful}.inferring_router.InferringRouter", run: createRouter },
  { type: "read", on: "<request>.app", run: (_request, _name, context) => applicationOf(context) },
  { type: "read", on: "<router>.router", run: (router) => router },
  { type: "call", on: "<router>.{get,post,put,patch,delete,head,options,trace}", run: verb },
  { type: "call", on: "<router>.{api_route,route}", run: routeDecorator },
  { type: "call", on: "<router>.{add_api_route,add_route}", run: addRoute },
  { type: "write", on: "<router>.route_class", run: setRouteClass },
  { type: "read", on: "<router>.routes", run: routeList },
  { type: "call", on: "<router>.include_router", run: includeRouter },
  { type: "call", on: "<router>.mount", run: mount },
  {
    type: "call",
    on: "fastapi.routing.APIRoute().get_route_handler",
    run: (_call, context) => stateOf(context).handler,
  },
];

function setRouteClass(holder: Value | undefined, _name: string, routeClass: Value, context: PackContext): void {
  const router = holder && context.underlying(holder);
  const settings = router && routers.get(router);
  if (router && settings) routers.set(router, { ...settings, routeClass });
}

function createRouter(call: Call, context: PackContext, path: string): Value {
  const option = (name: string): Value | undefined => call.keywords?.get(name);
  const router = context.router({ prefix: option("prefix"), application: path === "fastapi.FastAPI" });
  routers.set(router, {
    dependencies: dependencySteps(call, context),
    responseClass: option("default_response_class"),
    routeClass: option("route_class"),
    rootPath: context.string(option("root_path")),
    instance: context.classOf(call.receiver) && call.receiver,
  });
  if (option("prefix")) context.set(router, "prefix", option("prefix") ?? context.literal(""));
  const handlers = option("exception_handlers");
  const pairs = handlers?.kind === "object" ? context.possibleItems(context.callMethod(handlers, "items")) : [];
  for (const [caught, handler] of pairs.map((pair) => context.items(pair) ?? [])) {
    addErrorHandler(router, caught, handler, context);
  }
  for (const middleware of context.possibleItems(option("middleware"))) {
    addMiddleware(router, context.madeBy(middleware), context);
  }
  for (const route of context.possibleItems(option("routes"))) addListed(router, route, context);
  if (path !== "fastapi.FastAPI") return router;
  context.set(router, "dependency_overrides", context.record([]));
  noteLifespan(router, option("lifespan"), context);
  noteStartUp(option("lifespan"), context);
  return router;
}

/** One item of `routes=[...]`. */
function addListed(receiver: Value, route: Value, context: PackContext): void {
  const call = context.madeBy(route);
  if (!call) return;
  if (context.is(route, "fastapi.routing.APIRoute()")) addRoute({ ...call, receiver }, context);
  else if (context.is(route, "starlette.routing.Route()")) addRoute({ ...call, receiver, name: "route" }, context);
  else if (context.is(route, "starlette.routing.Mount()")) mount({ ...call, receiver }, context);
}

/** The router's list of routes, to which code may add its own. What it holds is not known. */
function routeList(router: Value | undefined, _name: string, context: PackContext): Value | undefined {
  if (!router || context.inUnit) return undefined;
  const list = context.unknown();
  const add = context.native("append", ({ args }) => {
    for (const route of context.possibleItems(args.at(-1))) addListed(router, route, context);
    return context.literal(null);
  });
  for (const method of ["append", "insert", "extend"]) context.set(list, method, add);
  return list;
}

function verb(call: Call, context: PackContext): Value {
  const keywords = new Map(call.keywords).set("methods", context.list([context.literal(call.name.toUpperCase())]));
  const forwarded = { ...call, keywords };
  return callOverride("api_route", forwarded, context) ?? routeDecorator(forwarded, context);
}

function routeDecorator(call: Call, context: PackContext): Value {
  const path = context.pick(call, "0|path");
  const keywords = new Map([...(call.keywords ?? [])].filter(([name]) => name !== "path"));
  return context.native(call.name, ({ args: [endpoint] }) => {
    if (!path || !endpoint) return undefined;
    const forwarded = { ...call, args: [path, endpoint, ...call.args.slice(1)], keywords };
    if (!callOverride("add_api_route", forwarded, context)) addRoute(forwarded, context);
    return endpoint;
  });
}

function callOverride(name: string, { receiver, args, keywords }: Call, context: PackContext): Value | undefined {
  const instance = receiver && routers.get(context.underlying(receiver))?.instance;
  const cls = context.classOf(instance);
  if (!instance || !cls || !context.method(cls, name)) return undefined;
  return context.callMethod(instance, name, { args, keywords });
}

function addRoute(call: Call, context: PackContext): Value | undefined {
  const [path, endpoint] = [context.pick(call, "0|path"), context.pick(call, "1|endpoint|route")];
  if (!call.receiver || !path || !endpoint) return undefined;
  const router = context.underlying(call.receiver);
  const { dependencies = [], responseClass, routeClass } = routers.get(router) ?? {};
  const options: Options = {
    keywords: call.keywords ?? new Map(),
    responseClass: call.keywords?.get("response_class") ?? responseClass,
    routeClass,
    takesRequestOnly: call.name === "route" || call.name === "add_route",
  };
  const stated = context.possibleItems(context.pick(call, "2|methods"));
  const methods = stated.map((method) => context.string(method)?.toUpperCase() ?? "*");
  const listed = [...dependencies, ...dependencySteps(call, context)];
  const routeName = context.string(call.keywords?.get("name")) ?? context.signature(innermost(endpoint, context))?.name;
  context.route(router, {
    methods: methods.length > 0 ? methods : ["GET"],
    path: /^[^/]/.test(context.string(path) ?? "") ? context.text([JOINED, path]) : path,
    data: {
      routeClass,
      // A step that asks for the application is then shared by the routes of all its routers.
      get application() {
        return outermost(router);
      },
    },
    status: declaredStatus(options, context),
    ...(routeName && { metadata: { http: { routeName } } }),
    steps(unit) {
      noteRootPath(unit);
      noteOwnRendering(options.responseClass, unit);
      return [...listed, ...endpointSteps(endpoint, options, unit)];
    },
  });
  return context.literal(null);
}

export function spellPath(written: string): string {
  return written
    .replace(/(?<=.)\/\uE002|\uE002/, "")
    .replace(/\{(\w+):(\w+)\}/g, (_, name, kind) => `{${name}${kind === "path" ? "*" : ""}}`);
}

function declaredStatus({ keywords, responseClass }: Options, context: PackContext): Value {
  const status = keywords.get("status_code");
  if (status && !context.isNothing(status)) return status;
  return context.literal(context.is(responseClass, "{fastapi,starlette}.responses.RedirectResponse") ? 307 : 200);
}

function includeRouter(call: Call, context: PackContext): Value | undefined {
  const child = context.pick(call, "0|router");
  if (!call.receiver || !child) return undefined;
  const parent = context.underlying(call.receiver);
  const steps = [...(routers.get(parent)?.dependencies ?? []), ...dependencySteps(call, context)];
  parents.set(context.underlying(child), parent);
  context.mount(parent, child, { path: call.keywords?.get("prefix"), steps });
  return context.literal(null);
}

function outermost(router: Value | undefined): Value | undefined {
  const line = new Set([router]);
  for (const each of line) if (each && parents.has(each)) line.add(parents.get(each));
  return [...line].at(-1);
}

/** An application that is told of a proxy's prefix takes requests with it and without it. */
function noteRootPath(context: PackContext): void {
  const application = applicationOf(context);
  const rootPath = application && routers.get(application)?.rootPath;
  if (rootPath) context.annotate("http", { serverPrefixes: [rootPath] });
}

/** A project's response class often puts each body in an envelope. */
function noteOwnRendering(stated: Value | undefined, context: PackContext): void {
  const application = applicationOf(context);
  const cls = stated ?? (application && routers.get(application)?.responseClass);
  if (cls?.kind === "class" && context.method(cls, "render")) context.annotate("http", { fieldsRewritten: true });
}

function mount(call: Call, context: PackContext): Value | undefined {
  const routes = call.keywords?.get("routes");
  const listed = routes && createRouter({ ...call, args: [], keywords: new Map([["routes", routes]]) }, context, "");
  const child = unwrapped(context.pick(call, "1|app"), context) ?? listed;
  // A folder of files, often mounted at the root, serves no API.
  if (!call.receiver || !child || context.is(child, "**.StaticFiles{,()}")) return undefined;
  context.mount(context.underlying(call.receiver), child, { path: context.pick(call, "0|path"), isolated: true });
  return context.literal(null);
}

/** Looks through middleware, as in `WSGIMiddleware(legacy)`. */
function unwrapped(app: Value | undefined, context: PackContext): Value | undefined {
  const call = context.is(app, "**.*Middleware()") ? context.madeBy(app) : undefined;
  return (call && unwrapped(context.pick(call, "0|app"), context)) ?? app;
}

function dependencySteps(call: Call, context: PackContext): Step[] {
  return context.possibleItems(call.keywords?.get("dependencies")).map((marker) => dependencyStep(marker, context));
}

/** A decorator that is modelled on Starlette's own asks this, to pick one of two wrappers. */
function isAsync({ args: [fn] }: Call, context: PackContext): Value | undefined {
  const signature = context.signature(fn);
  return signature && context.literal(signature.async === true);
}
