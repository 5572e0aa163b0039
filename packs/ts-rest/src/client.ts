import type { PackContext, ResponseAccess, Value } from "@suss/extractor";
import { mapRoutes } from "./contract.js";

const RESPONSE: ResponseAccess = { async: true, status: ["status"], body: ["body"] };

export function createClient(contract: Value, options: Value | undefined, context: PackContext): Value {
  return mapRoutes(contract, context, (route) =>
    context.native("request", ({ args: [input] }) =>
      context.request({
        method: context.field(route, "method"),
        url: filledPath(context.get(route, "path"), context.field(input, "params"), context),
        baseUrl: context.field(options, "baseUrl"),
        body: context.field(input, "body") ?? (input?.kind === "unknown" ? context.get(input, "body") : undefined),
        query: context.field(input, "query") ?? (input?.kind === "unknown" ? context.get(input, "query") : undefined),
        response: RESPONSE,
      }),
    ),
  );
}

function filledPath(path: Value, params: Value | undefined, context: PackContext): Value {
  const fill = (text: string): (string | Value)[] =>
    text
      .split(/:(\w+)\??/)
      .map((piece, index) => (index % 2 === 0 ? piece : context.get(params ?? context.unknown(), piece)));
  return context.text(context.parts(path).flatMap((part) => (typeof part === "string" ? fill(part) : part)));
}
