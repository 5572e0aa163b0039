// https://github.com/infinitered/apisauce#documentation
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";

interface Settings {
  readonly baseUrl: Value | undefined;
  hasTransforms: boolean;
}

const settings = new WeakMap<Value, Settings>();

export default definePack({
  name: "apisauce",
  language: "typescript",
  client: true,
  modules: ["apisauce"],
  rows: [
    { type: "call", on: "apisauce.{create,ApisauceInstance}", run: create },
    { type: "call", on: "<client>.add{,Async}{Request,Response}Transform", run: noteTransform },
    { type: "call", on: "<client>.{get,delete,head}", run: (call, context) => send(call, context, "query") },
    { type: "call", on: "<client>.{post,put,patch}", run: (call, context) => send(call, context, "body") },
  ],
});

function create(call: Call, context: PackContext): Value {
  const client = context.kind("client");
  const baseUrl = call.name === "create" ? context.pick(call, "0.baseURL") : context.unknown();
  settings.set(client, { baseUrl, hasTransforms: call.name !== "create" });
  return client;
}

function noteTransform({ receiver }: Call, context: PackContext): Value {
  const own = receiver && settings.get(receiver);
  if (own) own.hasTransforms = true;
  return context.literal(undefined);
}

function send(call: Call, context: PackContext, second: "query" | "body"): Value | undefined {
  const [url, given] = call.args;
  const own = call.receiver && settings.get(call.receiver);
  if (!url) return undefined;
  // A transform may rename every field.
  const sent = (part: Value | undefined): Value | undefined => (own?.hasTransforms ? context.unknown() : part);
  return context.request({
    url,
    method: context.literal(call.name),
    baseUrl: own?.baseUrl,
    body: sent(second === "body" ? given : context.pick(call, "2.data")),
    query: sent(second === "query" ? given : context.pick(call, "2.params")),
    response: { async: true, status: ["status"], success: ["ok"], body: own?.hasTransforms ? [] : ["data"] },
  });
}
