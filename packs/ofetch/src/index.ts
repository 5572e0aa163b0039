// https://github.com/unjs/ofetch
import { type Call, definePack, type PackContext, type ResponseAccess, type Value } from "@suss/extractor";

const CLIENT = "{ofetch.ofetch,ofetch.$fetch,global.$fetch,global.useRequestFetch(),<client>}";
const BODY: ResponseAccess = {
  async: true,
  body: "itself",
  throws: true,
  error: { class: "ofetch.FetchError", response: "response", status: ["status", "statusCode"] },
};
const RAW: ResponseAccess = { ...BODY, status: ["status"], success: ["ok"], body: ["_data"] };
const defaults = new WeakMap<Value, Value>();

export default definePack({
  name: "ofetch",
  language: "typescript",
  client: true,
  modules: ["ofetch"],
  mentions: /(?<![\w.])(\$fetch|use(Lazy|Request)?Fetch)\b|\$api[(<]/,
  rows: [
    { type: "call", on: `${CLIENT}.create`, run: create },
    { type: "call", on: `${CLIENT}.raw`, run: (call, context) => send(call, context, call.receiver, RAW) },
    { type: "call", on: CLIENT, run: (call, context) => send(call, context, call.callee, BODY) },
    {
      type: "call",
      on: "global.{useFetch,useLazyFetch}",
      run: (call, context) => send(call, context, undefined, BODY) && context.unknown(),
    },
    { type: "call", on: "global.useNuxtApp().$api", run: sendThroughPlugin },
    { type: "extends", on: "ofetch.FetchError", base: "global.Error" },
  ],
});

function create({ receiver, args: [options] }: Call, context: PackContext): Value {
  const client = context.kind("client");
  const inherited = context.entries(receiver && defaults.get(receiver)) ?? [];
  defaults.set(client, context.record([...inherited, ...(context.entries(options) ?? [])]));
  return client;
}

/** Nuxt's guide has a plugin provide an instance under this name. Its base URL is set there. */
function sendThroughPlugin(call: Call, context: PackContext): Value | undefined {
  const options = context.record([["baseURL", context.unknown()]]);
  return send(call, context, create({ name: "create", args: [options] }, context), BODY);
}

function send(
  call: Call,
  context: PackContext,
  client: Value | undefined,
  response: ResponseAccess,
): Value | undefined {
  const [given, options] = call.args;
  const setting = (name: string): Value | undefined =>
    context.field(options, name) ?? context.field(client && defaults.get(client), name);
  if (!given) return undefined;
  return context.request({
    url: given.kind === "function" ? context.call(given, { args: [] }) : given,
    method: context.pick(call, "1.method") ?? setting("method"),
    baseUrl: setting("baseURL"),
    body: context.pick(call, "1.body"),
    query: context.pick(call, "1.query|1.params") ?? setting("query"),
    urlUnread: setting("onRequest") !== undefined,
    response: changesBody(setting("onResponse"), context) ? { ...response, body: [] } : response,
  });
}

/** A hook that reads the parsed body often puts another in its place. */
function changesBody(hook: Value | undefined, context: PackContext): boolean {
  const file = context.signature(hook)?.file;
  return file !== undefined && /\._data\s*=(?!=)/.test(context.readText(file) ?? "");
}
