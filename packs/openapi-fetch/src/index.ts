// https://openapi-ts.dev/openapi-fetch/api
import { type Call, definePack, type PackContext, queryResult, requestWithResult, type Value } from "@suss/extractor";

const BASE_URL = "%baseUrl";

export default definePack({
  name: "openapi-fetch",
  language: "typescript",
  client: true,
  modules: ["openapi-fetch", "openapi-react-query"],
  mentions: /\.(GET|POST|PUT|PATCH|DELETE)\(\s*["']\//,
  rows: [
    { type: "client", on: "openapi-fetch", baseUrl: "0.baseUrl" },
    {
      type: "call",
      on: "<client>.{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS}",
      run: (call, context) => send(call, context.field(call.receiver, BASE_URL), context),
    },
    { type: "call", on: "{?,react.**}.{GET,POST,PUT,PATCH,DELETE}", run: sendByUnread },
    { type: "client", on: "openapi-react-query", baseUrl: `0.${BASE_URL}` },
    // Its hooks are often taken off the client and exported by themselves.
    {
      type: "read",
      on: "<client>.{useQuery,useSuspenseQuery,useInfiniteQuery,useMutation}",
      run: (client, name, context) => context.native(name, (call) => useHook(name, client, call, context)),
    },
  ],
});

/** A path with these options shows the client, where it was not seen being made. */
function sendByUnread(call: Call, context: PackContext): Value | undefined {
  const [url, options] = call.args;
  const isRequest =
    context.string(url)?.startsWith("/") && ["params", "body"].some((name) => context.field(options, name));
  return isRequest ? send(call, context.unknown(), context) : undefined;
}

function send(call: Call, base: Value | undefined, context: PackContext): Value | undefined {
  const [url, options] = call.args;
  if (!url) return undefined;
  return requestWithResult(context, {
    url,
    method: context.literal(call.name),
    baseUrl: context.field(options, "baseUrl") ?? base,
    body: context.pick(call, "1.body"),
    query: context.pick(call, "1.params.query"),
  });
}

/** A failure is thrown, and ends up in the hook's `error`. Only a plain query's data is the body itself. */
function useHook(name: string, client: Value | undefined, call: Call, context: PackContext): Value | undefined {
  const [method, url] = call.args;
  if (!url) return undefined;
  const isMutation = name === "useMutation";
  const isPlain = !isMutation && name !== "useInfiniteQuery" && !context.field(call.args[3], "select");
  return queryResult(context, () => {
    const body = context.awaited(
      context.request({
        url,
        method,
        baseUrl: context.field(client, BASE_URL),
        body: isMutation ? context.unknown() : context.pick(call, "2.body"),
        query: isPlain ? context.pick(call, "2.params.query") : context.unknown(),
        response: { async: true, body: "itself", throws: true },
      }),
    );
    return isPlain ? body : context.unknown();
  });
}
