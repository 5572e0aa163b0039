// The routes are added to an Express or Fastify router, so the pack of that framework runs its own middleware.
import type { Call, PackContext, Step, Value } from "@suss/extractor";
import { describeRoute, isRoute, mayReject } from "./contract.js";

interface Host {
  readonly router: Value;
  readonly options: Value | undefined;
  /** What a handler calls the framework's own request and response. */
  readonly names: readonly [string, string];
}

const contracts = new WeakMap<Value, Value>();

export function implement({ args: [contract, handlers] }: Call): Value | undefined {
  if (contract && handlers) contracts.set(handlers, contract);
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

function serve(contract: Value, implementation: Value, host: Host, context: PackContext, name?: string): void {
  if (!isRoute(contract, context)) {
    for (const [key, child] of context.entries(contract) ?? [])
      serve(child, context.get(implementation, key), host, context, key);
    return;
  }
  const fn = context.field(implementation, "handler") ?? implementation;
  const middleware = [context.field(host.options, "globalMiddleware"), context.field(implementation, "middleware")];
  context.route(host.router, {
    methods: [context.string(context.field(contract, "method")) ?? "*"],
    path: context.get(contract, "path"),
    metadata: { http: describeRoute(contract, context) },
    data: host.router,
    steps: [
      ...middleware.flatMap((list) => context.possibleItems(list)).map((each): Step => ({ fn: each })),
      { fn, name, run: (unit) => handle(contract, fn, host, unit) },
    ],
  });
}

function handle(route: Value, fn: Value, host: Host, context: PackContext): undefined {
  const [request, response] = [context.role("request"), context.role("response")];
  const parts = ["params", "query", "body", "headers"].map((name) => [name, context.get(request, name)] as const);
  const input = context.record([...parts, [host.names[0], request], [host.names[1], response]], true);

  const reject = (): Value =>
    context.wrapper("request validation", () => {
      const custom = context.field(host.options, "requestValidationErrorHandler");
      const error = context.library("@ts-rest/core.RequestValidationError()");
      if (custom?.kind === "function")
        return context.call(custom, { args: [error, request, response, context.unknown()] });
      context.respond({ status: 400, body: context.unknown() });
      return undefined;
    });
  const answer = (result: Value): undefined =>
    void context.respond({ status: context.get(result, "status"), body: context.get(result, "body") });
  const recover = (error: Value): Value | undefined => {
    const reply = context.is(error, "@ts-rest/core.TsRestResponseError()") ? context.replyOf(error) : undefined;
    return reply ? void context.respond(reply) : context.raise(error);
  };
  const run = (): Value =>
    context.attempt(() => context.split(context.awaited(context.call(fn, { args: [input] })), answer), recover);
  context.branch(
    mayReject(route, context) ? context.undecided("the request fails its schema") : context.literal(false),
    reject,
    run,
  );
}
