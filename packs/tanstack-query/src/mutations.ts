// https://tanstack.com/query/latest/docs/framework/react/guides/mutations
import { type Call, type PackContext, queryResult, type Value } from "@suss/extractor";

/** Takes the options, or the function and the options of versions 3 and 4. */
export function useMutation({ args }: Call, context: PackContext): Value | undefined {
  if (!context.tracesBodies) return undefined;
  const options = args.findLast(({ kind }) => kind === "object");
  const send = context.field(options, "mutationFn") ?? args[0];
  if (send?.kind !== "function" || (options && context.isOpen(options))) return undefined;
  const sendWith = (variables = context.unknown()): Value =>
    context.promise(() => context.call(send, { args: [variables] }));
  const notify = (callbacks: Value | undefined, result: Value): void => {
    const onSuccess = context.field(callbacks, "onSuccess");
    if (onSuccess?.kind !== "function") return;
    const withVariables = context.native("onSuccess", ({ args: [data = context.unknown()] }) =>
      context.call(onSuccess, { args: [data, context.unknown(), context.unknown()] }),
    );
    context.callMethod(result, "then", { args: [withVariables] });
  };
  const mutate = context.native("mutate", ({ args: [variables, callbacks] }) => {
    const result = sendWith(variables);
    notify(callbacks, result);
    return result;
  });
  const anyResult = sendWith();
  notify(options, anyResult);
  const mutation = queryResult(context, () => anyResult);
  for (const name of ["mutate", "mutateAsync"]) context.set(mutation, name, mutate);
  return mutation;
}
