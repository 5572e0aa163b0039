// https://openapi-ts.dev/openapi-fetch/api
import { type Call, definePack, type PackContext, requestWithResult, type Value } from "@suss/extractor";

const BASE_URL = "%baseUrl";

export default definePack({
  name: "openapi-fetch",
  language: "typescript",
  client: true,
  modules: ["openapi-fetch"],
  rows: [
    { type: "client", on: "openapi-fetch", baseUrl: "0.baseUrl" },
    { type: "call", on: "<client>.{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS}", run: send },
  ],
});

function send(call: Call, context: PackContext): Value | undefined {
  const [url, options] = call.args;
  if (!url) return undefined;
  return requestWithResult(context, {
    url,
    method: context.literal(call.name),
    baseUrl: context.field(options, "baseUrl") ?? context.field(call.receiver, BASE_URL),
    body: context.pick(call, "1.body"),
    query: context.pick(call, "1.params.query"),
  });
}
