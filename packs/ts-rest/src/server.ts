// The routes are added to an Express or Fastify router, so the pack of that framework runs its own middleware.
import type { Call, PackContext, Step, Value } from "@suss/extractor";
import { describeRoute, mayReject, routesIn } from "./contract.js";

interface Host {
  readonly router: Value;
  readonly options: Value | undefined;
  /** What a handler calls the framework's own request and response. */
  readonly names: readonly [string, string];
}

const contracts = new WeakMap<Value, Value>();

/** Fastify's router has kept its handlers in `routes` in some versions, so either form serves. */
export function implement({ args: [contract, handlers] }: Call, context: PackContext): Value | undefined {
  if (!contract || !handlers) return handlers;
  contracts.set(handlers, contract);
  if (handlers.kind === "object" && !context.field(handlers, "routes"))
    context.set(handlers, "routes", context.record(context.entries(handlers) ?? []));
  return handlers;
}

export function serveOnExpress({ args: [contract, handlers, router, options] }: Call, context: PackContext): Value {
  if (contract && handlers && router) serve(contract, handlers, { router, options, names: ["req", "res"] }, context);
  return context.literal(undefined);
}

export function serveOnFastify({ name, args }: Call, context: PackContext): Value {
  const handlers = args[name === "plugin" ? 0 : 1];
  const contract = handlers && (contracts.get(handlers) ?? args[0]);
  const plugin = context.native("ts-rest", ({ args: [router, options] }) => {
    if (contract && handlers && router)
      serve(contract, handlers, { router, options, names: ["request", "reply"] }, context);
    return undefined;
  });
  return name === "plugin" ? plugin : context.call(plugin, { args: args.slice(2) });
}

function serve(contract: Value, handlers: Value, host: Host, context: PackContext): void {
  for (const { route, keys } of routesIn(contract, context)) {
    const implementation = keys.reduce((holder, key) => context.get(holder, key), handlers);
    const fn = context.field(implementation, "handler") ?? implementation;
    const middleware = [context.field(host.options, "globalMiddleware"), context.field(implementation, "middleware")];
    const run = (unit: PackContext): undefined =>
      answer(route, () => unit.call(fn, { args: [inputOf(host.names, unit)] }), host.options, unit);
    context.route(host.router, {
      methods: [context.string(context.field(route, "method")) ?? "*"],
      path: context.get(route, "path"),
      metadata: { http: describeRoute(route, context) },
      data: host.router,
      steps: [
        ...middleware.flatMap((list) => context.possibleItems(list)).map((each): Step => ({ fn: each })),
        { fn, name: keys.at(-1), run },
      ],
    });
  }
}

/** What a handler is given. */
export function inputOf(names: Host["names"], context: PackContext): Value {
  const [request, response] = [context.role("request"), context.role("response")];
  const parts = ["params", "query", "body", "headers"].map((name) => [name, context.get(request, name)] as const);
  return context.record([...parts, [names[0], request], [names[1], response]], true);
}

/** Validates the request, then sends the `{ status, body }` that the handler gives or throws. */
export function answer(route: Value, handle: () => Value, options: Value | undefined, context: PackContext): undefined {
  const reject = (): Value =>
    context.wrapper("request validation", () => {
      const custom = context.field(options, "requestValidationErrorHandler");
      const error = context.library("@ts-rest/core.RequestValidationError()");
      if (custom?.kind === "function")
        return context.call(custom, {
          args: [error, context.role("request"), context.role("response"), context.unknown()],
        });
      context.respond({ status: 400, body: context.unknown() });
      return undefined;
    });
  const send = (result: Value): undefined =>
    void context.respond({ status: context.get(result, "status"), body: context.get(result, "body") });
  const recover = (error: Value): Value | undefined => {
    const reply = context.is(error, "@ts-rest/core.TsRestResponseError()") ? context.replyOf(error) : undefined;
    return reply ? void context.respond(reply) : context.raise(error);
  };
  context.branch(
    mayReject(route, context) ? context.undecided("the request fails its schema") : context.literal(false),
    reject,
    () => context.attempt(() => context.split(context.awaited(handle()), send), recover),
  );
}
