// https://redux-toolkit.js.org/rtk-query/api/created-api/hooks
import { type PackContext, queryResult, type Value } from "@suss/extractor";

export interface Endpoint {
  /** The builder's method that defined it. */
  readonly kind: string;
  /** Gives the data, or throws. */
  send(argument?: Value): Value;
}

/** The hooks that are generated for an endpoint, by name. */
export function hooksOf(name: string, { kind, send }: Endpoint, context: PackContext): [string, Value][] {
  const title = name.charAt(0).toUpperCase() + name.slice(1);
  const hook = (hookName: string, run: (args: readonly Value[]) => Value): [string, Value] => [
    hookName,
    context.native(hookName, ({ args }) => run(args)),
  ];
  // A hook may be skipped until its argument is there, so the argument says nothing about the request.
  const query = ([, options]: readonly Value[]): Value => {
    const result = queryResult(context, () => send(context.unknown()));
    return context.field(options, "selectFromResult") ? context.unknown() : result;
  };
  const triggered = (): Value => {
    const trigger = context.native("trigger", ({ args: [argument = context.literal(undefined)] }) => {
      const result = queryResult(context, () => send(argument));
      const error = context.get(result, "error");
      const unwrap = (): Value =>
        context.branch(
          error,
          () => context.raise(error),
          () => context.get(result, "data"),
        );
      context.set(
        result,
        "unwrap",
        context.native("unwrap", () => settled(unwrap, context)),
      );
      return result;
    });
    return context.list([trigger, context.unknown(), context.unknown()]);
  };
  if (kind === "mutation") return [hook(`use${title}Mutation`, triggered)];
  return kind === "query" ? [hook(`use${title}Query`, query), hook(`useLazy${title}Query`, triggered)] : [];
}

function settled(run: () => Value, context: PackContext): Value {
  const start = context.callMethod(context.global("Promise"), "resolve");
  return context.callMethod(start, "then", { args: [context.native("then", run)] });
}
