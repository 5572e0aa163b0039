import type { Value } from "@suss/syntax";
import type { PackContext, Request } from "./context.js";

/** Sends a request through a client that settles with `{ data, error, response }`, of which one holds the body. */
export function requestWithResult(context: PackContext, request: Omit<Request, "response">): Value {
  const sent = context.request({
    ...request,
    response: { async: true, status: ["status"], success: ["ok"], body: ["json()"] },
  });
  const settle = context.native("settle the result", ({ args: [response = context.unknown()] }) => {
    const succeeded = context.get(response, "ok");
    const body = context.awaited(context.callMethod(response, "json"));
    const data = context.branch(succeeded, () => body);
    const error = context.branch(context.not(succeeded), () => body);
    return context.record(Object.entries({ data, error, response }), true);
  });
  return context.callMethod(sent, "then", { args: [settle] });
}

/** The `{ data, error }` of a hook that loads something and keeps a failure for its caller to read. */
export function queryResult(context: PackContext, load: () => Value | undefined): Value {
  const result = context.record([["error", context.literal(undefined)]], true);
  const data = context.attempt(
    () => context.awaited(load() ?? context.literal(undefined)),
    (error) => {
      context.set(result, "error", error);
      return context.literal(undefined);
    },
  );
  context.set(result, "data", data);
  return result;
}
