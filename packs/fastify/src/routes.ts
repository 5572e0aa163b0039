// Routes, hooks and error handlers.
import type { Call, PackContext, Row, Step, Value } from "@suss/extractor";
import { prefixOf, unreadPaths } from "./instances.js";
import { addLateHook, asSent, editedOptions } from "./late-hooks.js";
import { failure, isError, mayFail } from "./replies.js";
import { acceptedBy, mayReject } from "./schemas.js";

const BEFORE_VALIDATION = ["onRequest", "preParsing", "preValidation"];
const REJECTED = "the credentials are rejected";

export const routeRows: Row[] = [
  { type: "call", on: "<router>.{get,head,post,put,delete,options,patch,all}", run: addShorthand },
  { type: "call", on: "<router>.route", run: addDeclaration },
  { type: "call", on: "<router>.addHook", run: addHook },
  { type: "call", on: "<router>.setErrorHandler", run: setErrorHandler },
  // A project's error handler calls the one before it for the errors that it leaves alone.
  { type: "call", on: "<router>.errorHandler", run: ({ args: [error] }, context) => error && context.raise(error) },
  { type: "call", on: "<router>.auth", run: anyOrEvery },
  {
    type: "read",
    on: "<router>.{basicAuth,verifyBearerAuth}",
    run: (_instance, name, context) => context.native(name, () => mayFail(REJECTED, 401, context)),
  },
];

function addShorthand({ name, receiver, args: [path, second, third] }: Call, context: PackContext): Value | undefined {
  const options = third || second?.kind === "object" ? second : undefined;
  const handler = third ?? context.field(options, "handler") ?? second;
  if (receiver && path && handler) addRoute(receiver, [name === "all" ? "*" : name], path, handler, options, context);
  return receiver;
}

function addDeclaration({ receiver, args: [options] }: Call, context: PackContext): Value | undefined {
  const methods = context
    .possibleItems(context.field(options, "method"))
    .map((method) => context.string(method) ?? "*");
  const path = context.field(options, "url") ?? context.field(options, "path");
  const handler = context.field(options, "handler");
  if (receiver && path && handler) addRoute(receiver, methods, path, handler, options, context);
  else context.gap("The options of a route could not be read.");
  return receiver;
}

function addRoute(
  instance: Value,
  methods: string[],
  path: Value,
  fn: Value,
  written: Value | undefined,
  context: PackContext,
): void {
  const url = context.text([prefixOf(instance), path]);
  const method = context.literal(methods[0]?.toUpperCase());
  const options = editedOptions(instance, { method, url, path: url, routePath: path, handler: fn }, written, context);
  const hooks = (name: string): Step[] =>
    context.possibleItems(context.field(options, name)).map((hook) => hookStep(instance, hook, name));
  const schema = context.field(options, "schema");
  const isLimited = context.field(context.field(options, "config"), "rateLimit")?.kind === "object";
  const validates = !context.primitive(context.field(options, "attachValidation")) && mayReject(schema, context);
  const errorHandler = context.field(options, "errorHandler");
  const steps: Step[] = [
    ...(isLimited
      ? [{ name: "rateLimit", run: (unit: PackContext) => mayFail("the rate limit is exceeded", 429, unit) }]
      : []),
    ...BEFORE_VALIDATION.flatMap(hooks),
    ...(validates ? [{ name: "schema", run: validate }] : []),
    ...hooks("preHandler"),
    { fn, run: (unit) => handle(instance, fn, [], unit) },
    ...(errorHandler ? [errorStep(instance, errorHandler)] : []),
  ];
  const accepts = validates ? acceptedBy(schema, context) : undefined;
  context.route(instance, {
    methods: methods.map((method) => method.toUpperCase()),
    path,
    data: instance,
    metadata: accepts && { http: { accepts } },
    steps(unit) {
      const config = context.field(options, "config") ?? unit.record([]);
      const url = unit.literal(unit.current?.path.replace(/\{(\w+)\}/g, ":$1"));
      unit.set(unit.role("request"), "routeOptions", unit.record(Object.entries({ config, url }), true));
      const routesUnread = unreadPaths(instance);
      if (routesUnread.length > 0) unit.annotate("http", { routesUnread });
      return steps;
    },
  });
}

function addHook({ receiver, args: [stage, fn] }: Call, context: PackContext): Value | undefined {
  const name = context.string(stage) ?? "";
  if (receiver && fn && [...BEFORE_VALIDATION, "preHandler"].includes(name))
    context.use(receiver, hookStep(receiver, fn, name));
  else if (receiver && fn) addLateHook(receiver, name, fn, context);
  return receiver;
}

function setErrorHandler({ receiver, args: [fn] }: Call, context: PackContext): Value | undefined {
  if (receiver && fn) context.use(receiver, errorStep(receiver, fn));
  return receiver;
}

/** `@fastify/auth` wants one of its hooks to pass, or all with `and`. An error with no status is a 401. */
function anyOrEvery(call: Call, context: PackContext): Value {
  const {
    receiver: instance,
    args: [given],
  } = call;
  const needsEvery = context.string(context.pick(call, "1.relation")) === "and";
  const refuse = (error: Value): Value =>
    context.branch(
      context.get(error, "statusCode"),
      () => context.raise(error),
      () => context.raise(failure(401, context)),
    );
  const from = ([hook, ...later]: readonly Value[]): Value | undefined => {
    if (!hook || !instance) return undefined;
    const run = (): Value | undefined => hookStep(instance, hook, "auth").run?.(context, undefined);
    if (needsEvery) return context.attemptThen(run, refuse, () => from(later));
    return context.attempt(run, (error) => (later.length > 0 ? from(later) : refuse(error)));
  };
  return context.native("auth", () =>
    from(context.possibleItems(given).flatMap((each) => context.possibleItems(each))),
  );
}

function hookStep(instance: Value, fn: Value, stage: string): Step {
  return {
    fn,
    run(context) {
      const done = context.native(
        "done",
        ({ args: [error] }) => error && context.branch(error, () => context.raise(error)),
      );
      const payload = stage === "preParsing" ? [context.unknown()] : [];
      if (fn.kind === "unknown") context.gap(`A ${stage} hook was not read.`);
      else
        context.awaited(
          context.call(fn, {
            args: [context.role("request"), context.role("response"), ...payload, done],
            receiver: instance,
          }),
        );
      return undefined;
    },
  };
}

function errorStep(instance: Value, fn: Value): Step {
  return {
    fn,
    catches: [],
    run(context, error) {
      const body = handle(instance, fn, [error ?? context.unknown()], context);
      context.respond({ body });
      return undefined;
    },
  };
}

function handle(instance: Value, fn: Value, first: readonly Value[], context: PackContext): Value {
  const args = [...first, context.role("request"), context.role("response")];
  const returned = context.awaited(context.call(fn, { args, receiver: instance }));
  return context.split(returned, (value) => (isError(value, context) ? context.raise(value) : asSent(value, context)));
}

function validate(context: PackContext): undefined {
  context.branch(context.undecided("the request fails its schema"), () => {
    const error = failure(400, context);
    context.set(error, "code", context.literal("FST_ERR_VALIDATION"));
    context.set(error, "validation", context.list([], true));
    return context.raise(error);
  });
}
