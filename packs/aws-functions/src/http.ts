// A handler behind API Gateway's proxy integration.
import { payloadShape } from "@suss/aws-sdk";
import type { DeployedFunction } from "@suss/contract-cloudformation";
import type { PackContext, Value } from "@suss/extractor";

export type Route = DeployedFunction["routes"][number];

/** What the event says about its route, by the path of the member. One function often serves several and tests these. */
export function routeFacts({ method, path, payload }: Route): Record<string, string | undefined> {
  if (path === "/{proxy*}") return {};
  const verb = method === "*" ? undefined : method;
  return payload === 2
    ? { routeKey: `${verb ?? "ANY"} ${path}`, "requestContext.http.method": verb }
    : { resource: path, httpMethod: verb, "requestContext.httpMethod": verb };
}

export function answer(result: Value, { payload }: Route, context: PackContext): void {
  context.split(result, (one) => {
    const status = context.field(one, "statusCode");
    const body = context.field(one, "body");
    const isBare = one.kind === "list" || one.kind === "text" || (one.kind === "object" && !context.isOpen(one));
    if (status) context.respond({ status, ...(body && { shape: payloadShape(body, context) }) });
    else if (payload === 2 && (isBare || context.string(one) !== undefined))
      context.respond({ status: 200, body: one });
    else if (!context.isNothing(one)) context.gap("It returns something whose status was not read.");
    return undefined;
  });
}
