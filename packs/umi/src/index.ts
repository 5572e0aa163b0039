// https://umijs.org/en-US/docs/max/request and https://github.com/umijs/umi-request
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";

const REQUEST = "{umi.request,@umijs/max.request,umi-request,umi-request.extend()}";

export default definePack({
  name: "umi",
  language: "typescript",
  client: true,
  modules: ["umi-request"],
  // Every page imports something from the framework, and few of them import this.
  mentions: /\bimport\s*\{[^}]*\brequest\b[^}]*\}\s*from\s*["'](umi|@umijs\/max)["']/,
  rows: [
    { type: "call", on: REQUEST, run: (call, context) => send(call, context.pick(call, "1.method"), context) },
    {
      type: "call",
      on: `${REQUEST}.{get,post,put,patch,delete}`,
      run: (call, context) => send(call, context.literal(call.name), context),
    },
  ],
});

function send({ args: [url] }: Call, method: Value | undefined, context: PackContext): Value | undefined {
  if (!url) return undefined;
  const sent = context.request({ method, url, urlUnread: true, response: { async: true, body: [], throws: true } });
  return context.callMethod(sent, "then", { args: [context.native("intercept", () => context.unknown())] });
}
