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
