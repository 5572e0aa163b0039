// https://hono.dev/docs/guides/rpc
import { definePack, type PackContext, type Value } from "@suss/extractor";

interface Chain {
  baseUrl: Value | undefined;
  names: string[];
}

const chains = new WeakMap<Value, Chain>();

export default definePack({
  name: "hono-client",
  language: "typescript",
  client: true,
  modules: ["hono/client"],
  rows: [
    {
      type: "call",
      on: "hono/client.hc",
      run: ({ args: [baseUrl] }, context) => link({ baseUrl, names: [] }, context),
    },
    { type: "read", on: "<rpc>.*", run: follow },
  ],
});

function link(chain: Chain, context: PackContext): Value {
  const value = context.kind("rpc");
  chains.set(value, chain);
  return value;
}

function follow(holder: Value | undefined, name: string, context: PackContext): Value | undefined {
  const chain = holder && chains.get(holder);
  if (!chain) return undefined;
  if (!name.startsWith("$")) return link({ ...chain, names: [...chain.names, name] }, context);
  const method = /^\$(get|post|put|patch|delete|head|options)$/.exec(name)?.[1];
  if (!method) return context.unknown();
  const path = `/${chain.names.join("/")}`.replace(/\/index$/, "").replace(/:(\w+)(\{.*?\})?\??/g, "{$1}");
  return context.native(name, (call) =>
    context.request({
      url: context.literal(path || "/"),
      method: context.literal(method),
      baseUrl: chain.baseUrl,
      body: context.pick(call, "0.json|0.form"),
      query: context.pick(call, "0.query"),
      response: { async: true, status: ["status"], success: ["ok"], body: ["json()"] },
    }),
  );
}
