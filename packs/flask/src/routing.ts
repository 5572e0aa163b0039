import {
  type Arguments,
  type Call,
  type PackContext,
  type Row,
  requestPath,
  type Step,
  type Value,
} from "@suss/extractor";
import { EXCEPTIONS, httpError, send, sendFor } from "./responses.js";
import { noteValidating, validated } from "./validation.js";
import { addClassView, methodsIn, original, VERBS, viewStep } from "./views.js";

/** What a blueprint adds to the whole application, once it is registered. */
const applicationSteps = new WeakMap<Value, Step[]>();
/** The class, and its constructor's arguments, behind the result of `as_view`. */
const views = new WeakMap<Value, { cls: Value; call: Arguments }>();
/** The blueprint or application that each blueprint was registered on. */
const parents = new WeakMap<Value, Value>();
const blueprintNames = new WeakMap<Value, string>();

interface Endpoint {
  readonly router: Value | undefined;
  readonly name: string | undefined;
}

export const routingRows: Row[] = [
  // A library's subclass, such as `apiflask.APIFlask`, is named after it.
  { type: "router", on: "**.*Flask", application: true },
  {
    type: "call",
    on: "{{flask,flask.blueprints,flask_smorest}.Blueprint,apiflask.APIBlueprint}",
    run: createBlueprint,
  },
  {
    type: "call",
    on: "flask_openapi3.{OpenAPI,APIBlueprint}",
    run: (call, context) =>
      noteValidating(call.name === "OpenAPI" ? context.router({ application: true }) : createBlueprint(call, context)),
  },
  { type: "read", on: "<request>.endpoint", run: (_request, _name, context) => requestEndpoint(context) },
  { type: "read", on: "flask.current_app.*", run: (_proxy, name, context) => serviceOf(name, context) },
  { type: "read", on: "<request>.path", run: (_request, _name, context) => requestPath(context) },
  { type: "read", on: "<request>.full_path", run: (_request, _name, context) => requestPath(context, { query: true }) },
  { type: "read", on: "<request>.blueprint", run: (_request, _name, context) => requestBlueprint(context) },
  { type: "call", on: `<router>.{route,${VERBS}}`, run: routeDecorator },
  {
    type: "call",
    on: "<router>.add_url_rule",
    run: (call, context) => addRule(call, context.pick(call, "2|view_func"), context),
  },
  { type: "call", on: "{<router>,<api>}.{register_blueprint,register_api}", run: registerBlueprint },
  { type: "call", on: "<router>.{before_request,before_app_request}", run: beforeRequest },
  { type: "call", on: "<router>.{errorhandler,app_errorhandler,register_error_handler}", run: errorHandler },
  { type: "call", on: "<router>.{after_request,after_app_request}", run: afterRequest },
  { type: "call", on: "werkzeug.{middleware.dispatcher,wsgi}.DispatcherMiddleware", run: dispatch },
  { type: "call", on: "flask.views.{View,MethodView}.as_view", run: asView },
];

function createBlueprint(call: Call, context: PackContext): Value {
  const blueprint = context.router({ prefix: call.keywords?.get("url_prefix") });
  blueprintNames.set(blueprint, context.string(context.pick(call, "0|name")) ?? "");
  return blueprint;
}

/** A `before_request` often lets some routes through by name or by path. */
function requestEndpoint(context: PackContext): Value | undefined {
  const name = context.fromRoute("request.endpoint", ({ data }) => endpointName(data));
  const isUnread = context.isNothing(name) || context.truth(context.compare("eq", name, context.literal("")));
  return isUnread ? undefined : name;
}

function requestBlueprint(context: PackContext): Value | undefined {
  const pick = ({ data }: { data: unknown }): string | undefined => /^(.+)\./.exec(endpointName(data))?.[1];
  return requestEndpoint(context) && context.fromRoute("request.blueprint", pick);
}

/** Empty when a part of it was not read. */
function endpointName(data: unknown): string {
  const blueprints = routersAround(data).flatMap((each) => blueprintNames.get(each) ?? []);
  const names = [...blueprints.reverse(), (data as Endpoint | undefined)?.name];
  return names.every(Boolean) ? names.join(".") : "";
}

/** A route's blueprints, innermost first, and then its application. */
function routersAround(data: unknown): Value[] {
  const line = new Set([(data as Endpoint | undefined)?.router]);
  for (const each of line) if (each && parents.has(each)) line.add(parents.get(each));
  return [...line].flatMap((each) => each ?? []);
}

/** An instance that start-up left on the application, as in `app.users = UserService()`. */
function serviceOf(name: string, context: PackContext): Value | undefined {
  const held = context.field(routersAround(context.current?.data).at(-1), name);
  return context.classOf(held) && held;
}

function routeDecorator(call: Call, context: PackContext): Value {
  const keywords = new Map(call.keywords);
  if (call.name !== "route") keywords.set("methods", context.list([context.literal(call.name)]));
  return context.native(call.name, ({ args: [view] }) => addRule({ ...call, keywords }, view, context));
}

function addRule(call: Call, view: Value | undefined, context: PackContext): Value | undefined {
  const path = context.pick(call, "0|rule");
  if (!path || !view) return undefined;
  const methods = methodsIn(call.keywords?.get("methods"), context);
  const known = view.kind === "class" ? { cls: view, call: { args: [] } } : views.get(view);
  const stated = context.pick(call, "1|endpoint");
  const data: Endpoint = {
    router: call.receiver && context.underlying(call.receiver),
    name: context.isNothing(stated) ? context.nameOf(original(view, context)) : context.string(stated),
  };
  if (known) addClassView(call.receiver, path, known.cls, { ...known.call, methods }, context);
  else
    context.route(call.receiver, {
      methods: methods ?? ["GET"],
      path,
      data,
      steps: [{ ...viewStep(view, (unit) => named(validated(call, view, unit), unit)), fn: ownCode(view, context) }],
    });
  return view;
}

/** The decorator of an extension has no source, and would hide the function that gives the route its name and its place. */
function ownCode(view: Value, context: PackContext): Value {
  const hides = (layer: Value | undefined): boolean => {
    const wrapped = context.field(layer, "__wrapped__");
    return wrapped !== undefined && wrapped !== layer && (layer?.kind === "native" || hides(wrapped));
  };
  return hides(view) ? original(view, context) : view;
}

/** Templates ask for a route's path by the name of its endpoint. */
function named(view: Value, context: PackContext): Value {
  const routeName = endpointName(context.current?.data);
  if (routeName) context.annotate("http", { routeName });
  return view;
}

function asView({ receiver, args, keywords }: Call, context: PackContext): Value | undefined {
  const view = context.kind("view");
  if (receiver) views.set(view, { cls: receiver, call: { args: args.slice(1), keywords } });
  return view;
}

function registerBlueprint(call: Call, context: PackContext): Value | undefined {
  const [blueprint, path] = [context.pick(call, "0|blueprint|api"), call.keywords?.get("url_prefix")];
  if (!call.receiver || !blueprint) return undefined;
  for (const step of applicationSteps.get(blueprint) ?? []) context.use(call.receiver, step);
  parents.set(context.underlying(blueprint), context.underlying(call.receiver));
  // It may be registered under several names.
  if (call.keywords?.has("name")) blueprintNames.set(context.underlying(blueprint), "");
  context.mount(call.receiver, blueprint, context.isNothing(path) ? {} : { path, replacesPrefix: true });
  return context.literal(null);
}

/** Serves each application under its prefix. */
function dispatch(call: Call, context: PackContext): undefined {
  const root = context.router({ application: true });
  for (const [prefix, app] of context.entries(context.pick(call, "1|mounts")) ?? [])
    if (context.isRouter(app) && app !== context.pick(call, "0|app"))
      context.mount(root, app, { path: context.literal(prefix), isolated: true });
}

function addStep({ receiver, name }: Call, step: Step, context: PackContext): Value | undefined {
  if (receiver && /app_/.test(name)) applicationSteps.set(receiver, [...(applicationSteps.get(receiver) ?? []), step]);
  else if (receiver) context.use(receiver, step);
  return step.fn;
}

function beforeRequest(call: Call, context: PackContext): Value | undefined {
  const [fn] = call.args;
  const run = (running: PackContext): Value | undefined =>
    fn &&
    running.split(running.call(fn, { args: [] }), (returned) => {
      const answers = running.replyOf(returned) || (returned.kind !== "unknown" && !running.isNothing(returned));
      return answers ? send(returned, running) : undefined;
    });
  return addStep(call, { fn, run, key: [beforeRequest, fn] }, context);
}

/** It is not run. One that replaces the body only keeps the fields from being compared. */
function afterRequest(call: Call, context: PackContext): Value | undefined {
  const [fn] = call.args;
  if (!fn || !context.outline(fn)?.calls.some((name) => name === "set_data" || name === "jsonify")) return fn;
  addStep(
    call,
    {
      name: "after_request",
      key: [afterRequest],
      run: (running) => void running.annotate("http", { fieldsRewritten: true }),
    },
    context,
  );
  return fn;
}

function errorHandler(call: Call, context: PackContext): Value | undefined {
  const [written, given] = [context.pick(call, "0|code_or_exception"), context.pick(call, "1|f")];
  // As in a loop over the statuses that Werkzeug knows.
  const isAnyStatus = written?.kind === "unknown" && !/\.[A-Z]\w*$/.test(context.libraryPath(written) ?? "");
  const caught = isAnyStatus ? context.library(`${EXCEPTIONS}.HTTPException`) : written;
  const register = (fn: Value | undefined): Value | undefined => {
    if (!fn || !caught) return fn;
    // The handler of 500 gets any other error inside one of Werkzeug's.
    const asGiven = (error: Value, running: PackContext): Value =>
      caught.kind === "literal" && !running.is(error, `${EXCEPTIONS}.HTTPException`)
        ? httpError(`${EXCEPTIONS}.InternalServerError`, caught, running)
        : error;
    const run: Step["run"] = (running, error) =>
      error && sendFor(error, running.call(fn, { args: [asGiven(error, running)] }), running);
    return addStep(
      call,
      { fn, catches: context.libraryPath(caught) === "builtins.Exception" ? [] : [caught], run },
      context,
    );
  };
  return given ? register(given) : context.native(call.name, ({ args }) => register(args[0]));
}
