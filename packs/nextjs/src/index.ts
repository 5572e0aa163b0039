// https://nextjs.org/docs/app/api-reference/file-conventions/route
import { type Call, definePack, type PackContext, type Value, webRequestRows } from "@suss/extractor";
import { declareRewrites } from "./application.js";
import { connectRows } from "./connect.js";
import { registerApiRoute, registerRouteHandlers } from "./routes.js";

const RESPONSE = "{global.Response,next/server.NextResponse}";
const STREAM = "{UIMessage,Data,Text,AI}Stream";

export default definePack({
  name: "nextjs",
  language: "typescript",
  provider: { dispatch: "filters", parameters: ["request"], method: "request.method", returned: "response" },
  entries: [
    { files: /(^|\/)next\.config\.m?[jt]s$/, mentions: /\brewrites\b/, run: declareRewrites },
    { files: /(?:^|\/)app\/(?:.*\/)?route(?:\.\w+)?\.[jt]sx?$/, isIndependent: true, run: registerRouteHandlers },
    { files: /(?:^|\/)pages\/api\/.*(?<!\.d)\.[jt]sx?$/, isIndependent: true, run: registerApiRoute },
  ],
  rows: [
    { type: "call", on: RESPONSE, run: construct },
    { type: "extends", on: "next/server.NextResponse", base: "global.Response" },
    { type: "extends", on: "<response>", base: "next/server.NextResponse" },
    { type: "read", on: `{<response>,${RESPONSE}()}.{status,ok}`, run: statusOf },
    { type: "returns", on: `{<response>,${RESPONSE}()}.clone`, value: "$receiver" },
    { type: "response", on: `${RESPONSE}.json`, body: "0", status: "1.status", default: 200 },
    { type: "response", on: "global.Response.redirect", status: "1", default: 302 },
    { type: "response", on: "next/server.NextResponse.redirect", status: "1.status|1", default: 307 },
    {
      type: "response",
      on: `ai.{create${STREAM}Response,streamText().to${STREAM}Response}`,
      status: "0.status",
      default: 200,
    },
    { type: "response", on: "ai.StreamingTextResponse", status: "1.status", default: 200 },
    { type: "response", on: "{next/og,next/server,@vercel/og}.ImageResponse", status: "1.status", default: 200 },
    // A network error is no response that can be sent, so the server fails.
    { type: "response", on: `${RESPONSE}.error`, status: 500 },
    { type: "returns", on: "next/server.NextResponse.{next,rewrite}", kind: "continue" },

    { type: "error", on: "next/navigation.redirect", status: 307, raises: true },
    { type: "error", on: "next/navigation.permanentRedirect", status: 308, raises: true },
    { type: "error", on: "next/navigation.unauthorized", status: 401, raises: true },
    { type: "error", on: "next/navigation.forbidden", status: 403, raises: true },
    { type: "error", on: "next/navigation.notFound", status: 404, raises: true },

    ...webRequestRows,
    { type: "read", on: "<request>.nextUrl", run: (request, _name, context) => request && context.get(request, "url") },
    { type: "call", on: "next/headers.headers().get", run: readHeader },
    { type: "read", on: "<request>.query.*", run: pathParameter },

    { type: "alias", on: "<request>.res", to: "<reply>" },
    { type: "status", on: "<reply>.{status,writeHead}", status: "0" },
    { type: "status", on: "<reply>.statusCode" },
    {
      type: "read",
      on: "<reply>.{headersSent,writableEnded,finished}",
      run: (_reply, _name, context) => context.answered(),
    },
    { type: "send", on: "<reply>.{json,send,end}", body: "0" },
    { type: "send", on: "<reply>.redirect", status: "0", default: 307 },
    { type: "send", on: "<reply>.write", text: true },
    { type: "call", on: "**.{pipe,pipeline}", run: pipeToReply },
    { type: "returns", on: "<reply>.setHeader", value: "$receiver" },
    ...connectRows,
  ],
});

function construct(call: Call, context: PackContext, path: string): Value {
  const [content] = call.args;
  const body = context.is(content, "global.JSON.stringify()") ? context.madeBy(content)?.args[0] : content;
  return context.response({ status: context.pick(call, "1.status") ?? 200, body }, `${path}()`);
}

function pipeToReply({ args }: Call, context: PackContext): Value | undefined {
  const reply = args.find((arg) => context.is(arg, "<reply>"));
  if (reply) context.respond({ shape: { type: "unknown" } });
  return reply;
}

function statusOf(response: Value | undefined, name: string, context: PackContext): Value | undefined {
  const given = context.replyOf(response)?.status;
  const status = typeof given === "number" ? context.literal(given) : given;
  return status && (name === "ok" ? context.compare("lt", status, context.literal(300)) : status);
}

function readHeader({ args }: Call, context: PackContext): Value | undefined {
  return context.current && context.callMethod(context.get(context.role("request"), "headers"), "get", { args });
}

/** An API route finds the variables of its path in its query. */
function pathParameter(_query: Value | undefined, name: string, context: PackContext): Value | undefined {
  const isInPath = ["}", "+}", "*}"].some((end) => context.current?.path.includes(`{${name}${end}`));
  return isInPath ? context.input("request", { path: ["params", name] }) : undefined;
}
