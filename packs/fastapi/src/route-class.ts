// https://fastapi.tiangolo.com/how-to/custom-request-and-route/
import type { PackContext, Value } from "@suss/extractor";
import { send } from "./responses.js";
import { routeDataOf, stateOf } from "./state.js";

/** A route class wraps the handler that it inherits. */
export function inRouteClass(
  cls: Value | undefined,
  handle: () => Value | undefined,
  context: PackContext,
): Value | undefined {
  const method = cls && context.method(cls, "get_route_handler");
  if (!cls || !method) return handle();
  stateOf(context).handler = context.native("handler", () => {
    handle();
    return context.role("outgoing");
  });
  const handler = context.callMethod(context.allocate(cls), "get_route_handler");
  if (handler.kind !== "function") return handle();
  const response = context.call(handler, { args: [context.role("request")] });
  return context.split(response, (each) => (context.replyOf(each) ? send(each, undefined, context) : undefined));
}

/** A router's dependencies are steps that routes share, yet each route's class takes their errors. */
export function belowRouteClass(solve: () => Value, context: PackContext): void {
  const cls = routeDataOf(context).routeClass;
  if (!cls || !context.method(cls, "get_route_handler")) solve();
  else context.intercept(solve, (error) => inRouteClass(cls, () => context.raise(error), context));
}
