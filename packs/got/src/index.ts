// https://github.com/sindresorhus/got/tree/main/documentation
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";

const CLIENT = "{got,got.got,<client>}";
const defaults = new WeakMap<Value, readonly Value[]>();

export default definePack({
  name: "got",
  language: "typescript",
  client: true,
  modules: ["got"],
  rows: [
    { type: "call", on: `${CLIENT}.extend`, run: extend },
    {
      type: "call",
      on: `${CLIENT}.{get,post,put,patch,delete,head}`,
      run: (call, context) => send(call, context, call.receiver, context.literal(call.name)),
    },
    { type: "call", on: CLIENT, run: (call, context) => send(call, context, call.callee) },
    { type: "extends", on: "got.HTTPError", base: "got.RequestError" },
    { type: "extends", on: "got.RequestError", base: "global.Error" },
  ],
});

function extend({ receiver, args }: Call, context: PackContext): Value {
  const client = context.kind("client");
  defaults.set(client, [...optionsOf(receiver), ...args.flatMap((arg) => defaults.get(arg) ?? arg)]);
  return client;
}

function optionsOf(client: Value | undefined): readonly Value[] {
  return (client && defaults.get(client)) ?? [];
}

function send({ args }: Call, context: PackContext, client: Value | undefined, method?: Value): Value | undefined {
  const hasUrl = args[0]?.kind !== "object" || context.classOf(args[0]) !== undefined;
  const layers = [...optionsOf(client), ...args.slice(hasUrl ? 1 : 0)].filter((each) => !context.isNothing(each));
  const setting = (name: string): Value | undefined =>
    layers.map((options) => context.field(options, name)).findLast((value) => value !== undefined);
  const isUnread = layers.some((options) => options.kind !== "object" || context.isOpen(options));
  const orUnread = (value: Value | undefined): Value | undefined => value ?? (isUnread ? context.unknown() : undefined);
  const url = hasUrl ? args[0] : setting("url");
  const isParsed = context.string(setting("responseType")) === "json";
  const givesBody = isParsed && context.truth(setting("resolveBodyOnly")) === true;
  const sent = context.request({
    url: url ?? context.unknown(),
    method: method ?? orUnread(setting("method")),
    baseUrl: setting("prefixUrl"),
    body: orUnread(setting("json") ?? setting("form") ?? setting("body")),
    query: orUnread(setting("searchParams")),
    urlUnread: context.field(setting("hooks"), "beforeRequest") !== undefined,
    response: {
      async: true,
      status: ["statusCode"],
      success: ["ok"],
      body: givesBody ? "itself" : ["json()", ...(isParsed ? ["body"] : [])],
      throws: context.truth(setting("throwHttpErrors") ?? context.literal(true)) !== false,
      error: { class: "got.HTTPError", response: "response" },
    },
  });
  // The promise that got gives has a `json` method, which the response stands in for.
  return givesBody ? sent : context.awaited(sent);
}
