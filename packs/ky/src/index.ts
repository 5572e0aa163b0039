// https://github.com/sindresorhus/ky#api
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";

const CLIENT = "{ky,ky-universal,<client>}";
const defaults = new WeakMap<Value, Value>();

export default definePack({
  name: "ky",
  language: "typescript",
  client: true,
  modules: ["ky", "ky-universal"],
  rows: [
    { type: "call", on: `${CLIENT}.{create,extend}`, run: extend },
    { type: "call", on: "ky.KyInstance", run: extend },

    {
      type: "call",
      on: `${CLIENT}.{get,post,put,patch,delete,head}`,
      run: (call, context) => send(call, context, call.receiver, call.name),
    },
    { type: "call", on: CLIENT, run: (call, context) => send(call, context, call.callee) },
    { type: "extends", on: "ky.HTTPError", base: "global.Error" },
  ],
});

function extend({ name, receiver, args: [options] }: Call, context: PackContext): Value {
  const client = context.kind("client");
  const inherited = name === "extend" && receiver ? defaults.get(receiver) : undefined;
  // Options that were not read may hold a prefix.
  const own =
    context.entries(options) ??
    (options && !context.isNothing(options) ? [["prefixUrl", context.unknown()] as const] : []);
  defaults.set(client, context.record([...(context.entries(inherited) ?? []), ...own]));
  return client;
}

function send(call: Call, context: PackContext, client: Value | undefined, method?: string): Value | undefined {
  const [url, options] = call.args;
  const setting = (name: string): Value | undefined =>
    context.field(options, name) ?? context.field(client && defaults.get(client), name);
  if (!url) return undefined;
  const sent = context.request({
    url,
    method: method ? context.literal(method) : context.pick(call, "1.method"),
    baseUrl: setting("prefixUrl") ?? setting("prefix") ?? setting("baseUrl"),
    body: context.pick(call, "1.json|1.body"),
    query: context.pick(call, "1.searchParams") ?? setting("searchParams"),
    urlUnread: context.field(setting("hooks"), "beforeRequest") !== undefined,
    response: {
      async: true,
      status: ["status"],
      success: ["ok"],
      body: ["json()"],
      throws: context.truth(setting("throwHttpErrors") ?? context.literal(true)) !== false,
      error: { class: "ky.HTTPError", response: "response" },
    },
  });
  // The promise that ky gives has the response's body methods too.
  return context.awaited(sent);
}
