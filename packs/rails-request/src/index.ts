// https://github.com/rails/request.js
import { type Call, definePack, type PackContext, type ResponseAccess, type Value } from "@suss/extractor";

const RESPONSE: ResponseAccess = { async: true, status: ["statusCode"], success: ["ok"], body: ["json"] };

export default definePack({
  name: "rails-request",
  language: "typescript",
  client: true,
  modules: ["@rails/request.js", "@rails/ujs"],
  rows: [
    {
      type: "call",
      on: "@rails/request.js.{get,post,put,patch,destroy}",
      run: ({ name, args: [url] }, context) =>
        send(context.literal(name === "destroy" ? "delete" : name), url, context),
    },
    { type: "call", on: "@rails/request.js.FetchRequest().perform", run: perform },
    {
      type: "call",
      on: "@rails/ujs.ajax",
      run: (call, context) =>
        send(context.pick(call, "0.type"), context.pick(call, "0.url"), context, {
          async: true,
          body: [],
          throws: true,
        }),
    },
  ],
});

function perform({ receiver }: Call, context: PackContext): Value | undefined {
  const [method, url] = context.madeBy(receiver)?.args ?? [];
  return send(method, url, context);
}

function send(
  method: Value | undefined,
  url: Value | undefined,
  context: PackContext,
  response = RESPONSE,
): Value | undefined {
  return url && context.request({ method, url, body: context.unknown(), query: context.unknown(), response });
}
