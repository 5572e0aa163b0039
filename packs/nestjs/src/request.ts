// What guards, filters and handlers are given while a request is served.
import { type Call, type PackContext, type Row, requestPath, type Value } from "@suss/extractor";
import { isSameKey } from "./container.js";
import { marksOf } from "./decorators.js";
import { mayFail } from "./exceptions.js";
import type { Endpoint } from "./pipeline.js";

export const requestRows: Row[] = [
  { type: "returns", on: "<host>.switchToHttp", value: "$receiver" },
  { type: "call", on: "<host>.getRequest", run: (_, context) => context.role("request") },
  { type: "call", on: "<host>.getResponse", run: (_, context) => context.role("response") },
  { type: "call", on: "<host>.getType", run: (_, context) => context.literal("http") },
  { type: "call", on: "<host>.getClass", run: (_, context) => endpointOf(context)?.cls },
  { type: "call", on: "<host>.getHandler", run: (_, context) => handlerOf(context) },
  { type: "call", on: "@nestjs/core.Reflector().{get,getAllAndOverride,getAllAndMerge}", run: reflect },

  { type: "input", on: "<request>.{get,header}", path: ["headers"], name: "0" },
  {
    type: "read",
    on: "<request>.{path,url,originalUrl}",
    run: (_, name, context) => requestPath(context, { query: name !== "path" }),
  },
  { type: "status", on: "<response>.{status,code}", status: "0" },
  { type: "status", on: "<response>.statusCode" },
  { type: "send", on: "<response>.{json,send,end}", body: "0" },
  { type: "send", on: "<response>.sendStatus", status: "0", text: true },
  {
    type: "call",
    on: "<response>.redirect",
    // Express takes the status first, and Fastify 5 last.
    run({ args, receiver }, context) {
      context.respond({
        status: args.length > 1 ? (args.find((arg) => context.number(arg)) ?? context.unknown()) : 302,
      });
      return receiver;
    },
  },
  { type: "returns", on: "<response>.{set,header,setHeader,type,cookie,clearCookie}", value: "$receiver" },
  { type: "call", on: "@nestjs/core.HttpAdapterHost().httpAdapter.reply", run: reply },

  {
    type: "call",
    on: "@nestjs/terminus.HealthCheckService().check",
    run: ({ args: [checks] }, context) =>
      void (context.items(checks)?.length !== 0 && mayFail("a health check fails", 503, context)),
  },
  {
    type: "call",
    on: "@nestjs/throttler.ThrottlerGuard().canActivate",
    run: (_, context) => passes("the rate limit is exceeded", 429, context),
  },
];

function endpointOf(context: PackContext): Endpoint | undefined {
  return context.current?.data as Endpoint | undefined;
}

function handlerOf(context: PackContext): Value | undefined {
  const endpoint = endpointOf(context);
  return endpoint && context.method(endpoint.cls, endpoint.member);
}

function reflect({ name, args: [key, targets] }: Call, context: PackContext): Value | undefined {
  const endpoint = endpointOf(context);
  if (!endpoint) return undefined;
  const marks = marksOf(endpoint.cls, context).filter(
    (mark) => mark.name === "SetMetadata" && isSameKey(mark.args[0], key, context),
  );
  const found = context.possibleItems(targets).flatMap((target) => {
    const member = target.kind === "class" ? undefined : endpoint.member;
    return marks.find((mark) => mark.member === member)?.args[1] ?? [];
  });
  if (name === "getAllAndMerge") return context.list(found.flatMap((value) => context.possibleItems(value)));
  return found[0] ?? context.literal(undefined);
}

function reply({ args: [response, body, status] }: Call, context: PackContext): Value | undefined {
  context.respond({ status, body });
  return response;
}

function passes(unless: string, status: number, context: PackContext): Value {
  mayFail(unless, status, context);
  return context.literal(true);
}
