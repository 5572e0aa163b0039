// What a request gives: catchers for single statuses, then one method that takes the response.
import type { PackContext, Value } from "@suss/extractor";

const CATCHERS = {
  badRequest: 400,
  unauthorized: 401,
  forbidden: 403,
  notFound: 404,
  timeout: 408,
  internalError: 500,
};
const UNPARSED = ["text", "blob", "formData", "arrayBuffer"];

type Catcher = readonly [status: Value, handler: Value];

export function responseChain(sent: Value, context: PackContext, catchers: readonly Catcher[] = []): Value {
  const catching = (status: Value | undefined, handler: Value | undefined): Value =>
    responseChain(sent, context, status && handler ? [...catchers, [status, handler]] : catchers);
  const taking = (take: (response: Value) => Value, callback: Value | undefined): Value =>
    context.promise(() =>
      context.intercept(
        () => {
          const taken = context.awaited(take(context.awaited(sent)));
          return callback ? context.call(callback, { args: [taken] }) : taken;
        },
        (error) => recover(error, catchers, context),
      ),
    );
  const methods: Record<string, (args: readonly Value[]) => Value> = {
    error: ([status, handler]) => catching(status, handler),
    fetchError: () => catching(undefined, undefined),
    res: ([callback]) => taking((response) => response, callback),
  };
  for (const [name, status] of Object.entries(CATCHERS))
    methods[name] = ([handler]) => catching(context.literal(status), handler);
  for (const name of ["json", ...UNPARSED])
    methods[name] = ([callback]) => taking((response) => context.callMethod(response, name), callback);
  return context.record(
    Object.entries(methods).map(([name, run]) => [name, context.native(name, ({ args }) => run(args))]),
    true,
  );
}

function recover(error: Value, [catcher, ...others]: readonly Catcher[], context: PackContext): Value {
  if (!catcher) return context.raise(error);
  const [status, handler] = catcher;
  return context.branch(
    context.compare("eq", context.get(error, "status"), status),
    () => context.call(handler, { args: [error] }),
    () => recover(error, others, context),
  );
}
