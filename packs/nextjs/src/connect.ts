// https://github.com/hoangvvo/next-connect, which picks among the handlers of one route by method.
import type { Call, PackContext, Row, Value } from "@suss/extractor";

const STEPS = "%steps";
const OPTIONS = "%options";

export const connectRows: Row[] = [
  {
    type: "call",
    on: "next-connect{,.createRouter,.createEdgeRouter}",
    run: ({ args: [options] }, context) => connect([], options, context),
  },
  { type: "call", on: "<connect>.{use,all,get,head,post,put,patch,delete,options}", run: addSteps },
  {
    type: "call",
    on: "<connect>.{clone,handler}",
    run: ({ receiver, args: [options] }, context) => connect(stepsOf(receiver, context), options, context),
  },
  { type: "call", on: "<connect>.run", run: ({ receiver, args }, context) => serve(receiver, args, context) },
  { type: "call", on: "<connect>", run: ({ callee, args }, context) => serve(callee, args, context) },
];

/** The methods that have a handler, when the value is such a router and none serves them all. */
export function connectedMethods(router: Value, context: PackContext): string[] | undefined {
  const methods = stepsOf(router, context).flatMap((step) => context.string(context.field(step, "method")) ?? []);
  const named = [...new Set(methods)].filter((method) => method !== "USE");
  return named.length === 0 || named.includes("ALL") ? undefined : named;
}

function connect(steps: readonly Value[], options: Value | undefined, context: PackContext): Value {
  const router = context.kind("connect");
  context.set(router, STEPS, context.list(steps));
  if (options) context.set(router, OPTIONS, options);
  return router;
}

function stepsOf(router: Value | undefined, context: PackContext): readonly Value[] {
  return context.is(router, "<nextjs:connect>") ? context.possibleItems(context.field(router, STEPS)) : [];
}

function addSteps({ name, receiver, args }: Call, context: PackContext): Value | undefined {
  const method = context.literal(name.toUpperCase());
  const added = args
    .filter((fn) => context.string(fn) === undefined)
    .flatMap((fn) =>
      context.is(fn, "<nextjs:connect>") ? stepsOf(fn, context) : context.record(Object.entries({ method, fn })),
    );
  if (receiver) context.set(receiver, STEPS, context.list([...stepsOf(receiver, context), ...added]));
  return receiver;
}

function serve(router: Value | undefined, given: readonly Value[], context: PackContext): Value | undefined {
  if (!context.current) return undefined;
  const args = given.slice(0, 2);
  const method = context.get(context.role("request"), "method");
  const option = (name: string): Value | undefined => context.field(context.field(router, OPTIONS), name);
  const from = ([step, ...later]: readonly Value[]): Value | undefined => {
    const fn = context.field(step, "fn");
    if (!fn) {
      const onNoMatch = option("onNoMatch");
      return onNoMatch ? context.call(onNoMatch, { args }) : context.response({ status: 404 });
    }
    const next = context.native("next", ({ args: [error] }) =>
      context.branch(
        error ?? context.literal(false),
        () => error && context.raise(error),
        () => from(later),
      ),
    );
    const run = (): Value | undefined => {
      if (fn.kind !== "unknown" || later.length === 0)
        return context.awaited(context.call(fn, { args: [...args, next] }));
      context.gap(
        `${context.nameOf(fn) ?? "A library's middleware"} was not read. It is taken to pass the request on.`,
      );
      return from(later);
    };
    const own = context.string(context.field(step, "method"));
    if (own === "USE" || own === "ALL") return run();
    return context.branch(context.compare("eq", method, context.literal(own)), run, () => from(later));
  };
  const onError = option("onError");
  const all = (): Value | undefined => from(stepsOf(router, context));
  return onError ? context.intercept(all, (error) => context.call(onError, { args: [error, ...args] })) : all();
}
