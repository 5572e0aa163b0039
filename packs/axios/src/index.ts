// https://axios-http.com/docs/api_intro
import { type Call, definePack, linesOfCall, type PackContext, type ResponseAccess, type Value } from "@suss/extractor";
import { create, defaultsFor, interceptors, settingsEntry, settingsOf } from "./settings.js";

const AXIOS = "{axios,redaxios,xior,global.axios}";
const CLIENT = `{${AXIOS},<client>}`;
const RESPONSE: ResponseAccess = {
  async: true,
  status: ["status"],
  body: ["data"],
  error: { class: "axios.AxiosError", response: "response", status: ["status"] },
};

export default definePack({
  name: "axios",
  language: "typescript",
  client: true,
  modules: ["axios", "redaxios", "xior"],
  mentions: /(?<![\w$.])(window\.)?axios(\.(get|post|put|patch|delete|request|create)[<(]|\()/,
  entries: [settingsEntry],
  rows: [
    { type: "call", on: `${AXIOS}.{create,Axios,AxiosInstance}`, run: create },
    { type: "read", on: `${CLIENT}.defaults`, run: (client, _name, context) => settingsOf(client, context).defaults },
    {
      type: "read",
      on: `${CLIENT}.interceptors`,
      run: (client, _name, context) => interceptors(settingsOf(client, context), context),
    },
    {
      type: "call",
      on: `${CLIENT}.{get,delete,head,options}`,
      run: (call, context) =>
        send(call, context, call.args[1], { url: call.args[0], method: context.literal(call.name) }),
    },
    {
      type: "call",
      on: `${CLIENT}.{post,put,patch}{,Form}`,
      run: (call, context) =>
        send(call, context, call.args[2], {
          url: call.args[0],
          data: call.args[1],
          method: context.literal(call.name.replace("Form", "")),
        }),
    },
    {
      type: "call",
      on: `${CLIENT}{,.request}`,
      run(call, context) {
        const [first, second] = call.args;
        if (first?.kind === "object") return send(call, context, first, {});
        return isRepeat(call, context) ? context.unknown() : send(call, context, second, { url: first });
      },
    },
    {
      type: "read",
      on: "{@nuxtjs/composition-api.useContext,global.useNuxtApp}().$axios",
      run: (_app, name, context) => create({ name, args: [context.unknown()] }, context),
    },
    // Nuxt's module adds these, which give the body.
    {
      type: "call",
      on: "<client>.{$get,$post,$put,$patch,$delete}",
      run: ({ receiver, name, args }, context) => {
        const sent = receiver && context.callMethod(receiver, name.slice(1), { args });
        const data = context.native("data", ({ args: [response] }) => response && context.get(response, "data"));
        return sent && context.callMethod(sent, "then", { args: [data] });
      },
    },
    { type: "call", on: "axios-case-converter", run: convertCases },
    { type: "alias", on: "xior.XiorError", to: "axios.AxiosError" },
    { type: "extends", on: "axios.AxiosError", base: "global.Error" },
    {
      type: "call",
      on: `${AXIOS}.{isAxiosError,isXiorError}`,
      run: ({ args: [error] }, context) => error && context.instanceOf(error, context.library("axios.AxiosError")),
    },
  ],
});

/** An interceptor that sends a failed request again, as after it has renewed a token, makes no call of its own. */
function isRepeat({ args }: Call, context: PackContext): boolean {
  const text = args.length === 1 && args[0]?.kind === "unknown" ? context.readText(context.file) : undefined;
  if (!text?.includes(".interceptors.response")) return false;
  const call = linesOfCall(context).join("\n");
  const given = /\(\s*([\w$.]+),?\s*\)/g;
  const isFailedRequest = (name = ""): boolean =>
    name.endsWith(".config") ||
    new RegExp(String.raw`\b${name.replace(/\W/g, ".")}\b[^=\n]*=\s*\w+\??\.config\b`).test(text);
  return [...call.matchAll(given)].some(([, name]) => isFailedRequest(name));
}

function convertCases({ args: [client] }: Call, context: PackContext): Value | undefined {
  const { defaults } = settingsOf(client, context);
  for (const name of ["transformRequest", "transformResponse"]) context.set(defaults, name, context.unknown());
  return client;
}

function send(
  call: Call,
  context: PackContext,
  given: Value | undefined,
  fields: Record<string, Value | undefined>,
): Value | undefined {
  const own = settingsOf(call.name === "request" || "method" in fields ? call.receiver : call.callee, context);
  const stated = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value] as const] : []));
  const isUnread = !context.isNothing(given) && context.isOpen(given as Value);
  const config = context.record([
    ["headers", context.unknown()],
    ...defaultsFor(own, context),
    ...(context.entries(given) ?? []),
    ...stated,
    ...mergedParams(own.defaults, given, context),
  ]);
  const readable = own.interceptors.filter(({ kind }) => kind === "function");
  for (const interceptor of readable.toReversed()) {
    // It may return a changed copy.
    const returned = context.awaited(context.call(interceptor, { args: [config] }));
    for (const name of returned === config ? [] : ["url", "baseURL", "params", "data"]) {
      const value = context.field(returned, name);
      if (value) context.set(config, name, value);
    }
  }
  const field = (name: string, mayBeUnread = false): Value | undefined =>
    context.field(config, name) ?? (mayBeUnread ? context.unknown() : undefined);
  const isRaw =
    !onlyParses(field("transformResponse"), context) || (context.string(field("responseType")) ?? "json") !== "json";
  const result = context.request({
    url: field("url") ?? context.unknown(),
    baseUrl: field("baseURL", context.isOpen(own.defaults)),
    method: field("method", isUnread),
    body: field("transformRequest") ? context.unknown() : field("data", isUnread && !("data" in fields)),
    query: field("transformRequest") ? context.unknown() : field("params", isUnread),
    urlUnread: readable.length < own.interceptors.length,
    response: { ...RESPONSE, ...(isRaw && { body: [] }), throws: !field("validateStatus") },
  });
  const accepts = field("validateStatus");
  const handlers = [
    ...(accepts && context.signature(accepts)?.parameters.length ? [validating(accepts, context)] : []),
    ...own.onResponse,
  ];
  return handlers.reduce((pending, handler) => context.callMethod(pending, "then", { args: [handler] }), result);
}

/** Whether a client's own transform does what the default one does, going by what it makes of a sample. */
function onlyParses(transforms: Value | undefined, context: PackContext): boolean {
  if (!transforms) return true;
  const [transform, another] = context.items(transforms) ?? [transforms];
  if (transform?.kind !== "function" || another) return false;
  const sample = context.unknown();
  const parsed = context.callMethod(context.global("JSON"), "parse", { args: [sample] });
  const results: Value[] = [];
  context.split(context.call(transform, { args: [sample] }), (result) => void results.push(result));
  return results.includes(parsed) && results.every((result) => result === sample || result === parsed);
}

/** The parameters of a request are added to those of its client. */
function mergedParams(defaults: Value, given: Value | undefined, context: PackContext): [string, Value][] {
  const [shared, own] = [context.field(defaults, "params"), context.field(given, "params")];
  if (!shared || !own) return [];
  return [
    ["params", context.callMethod(context.global("Object"), "assign", { args: [context.record([]), shared, own] })],
  ];
}

/** Rejects the responses whose status the project's own `validateStatus` refuses. */
function validating(accepts: Value, context: PackContext): Value {
  return context.native("validateStatus", ({ args: [response = context.unknown()] }) => {
    const reject = (): Value => {
      const error = context.library("axios.AxiosError()");
      context.set(error, "response", response);
      return context.raise(error);
    };
    return context.branch(context.call(accepts, { args: [context.get(response, "status")] }), () => response, reject);
  });
}
