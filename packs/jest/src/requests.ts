// Clients that hand a request straight to the project's own application.
import type { Call, PackContext, Row, Value } from "@suss/extractor";

const METHODS = "{get,post,put,patch,delete,del,head,options}";

/** The URL so far of each step of a `testClient` chain. */
const chains = new WeakMap<Value, string[]>();

export const REQUEST_ROWS: Row[] = [
  { type: "returns", on: "supertest{,.agent}", kind: "agent" },
  {
    type: "call",
    on: `{<agent>,supertest.**}.${METHODS}`,
    run: ({ name, args: [url] }, context) => send(name === "del" ? "delete" : name, textOf(url, context), context),
  },
  { type: "returns", on: "<agent>.{set,auth}", value: "$receiver" },

  { type: "call", on: "<hono:router>.{request,fetch}", run: likeFetch },
  { type: "call", on: "hono/testing.testClient", run: (_, context) => chain([], context) },
  {
    type: "read",
    on: "<chain>.*",
    run: (holder, name, context) =>
      name.startsWith("$") || !holder ? undefined : chain([...(chains.get(holder) ?? []), name], context),
  },
  {
    type: "call",
    on: `<chain>.$${METHODS}`,
    run({ name, receiver }, context) {
      const segments = (receiver && chains.get(receiver)) ?? [];
      return send(name.slice(1), `/${segments.filter((segment) => segment !== "index").join("/")}`, context);
    },
  },

  {
    type: "call",
    on: "<fastify:router>.inject",
    run(call, context) {
      const method = context.pick(call, "0.method");
      return send(
        method ? context.string(method) : "get",
        textOf(context.pick(call, "0.url|0.path|0"), context),
        context,
      );
    },
  },
];

function likeFetch(call: Call, context: PackContext): Value {
  const [first] = call.args;
  const given = (context.is(first, "global.Request()") && context.madeBy(first)) || call;
  const [url, options] = given.args;
  const method = options && context.get(options, "method");
  return send(context.isNothing(method) ? "get" : context.string(method), textOf(url, context), context);
}

function chain(segments: string[], context: PackContext): Value {
  const link = context.kind("chain");
  chains.set(link, segments);
  return link;
}

function textOf(url: Value | undefined, context: PackContext): string {
  return (url ? context.parts(url) : []).map((part) => (typeof part === "string" ? part : "{value}")).join("");
}

function send(verb: string | undefined, url: string, context: PackContext): Value {
  const method = verb?.toUpperCase() ?? null;
  const path = url.replace(/^https?:\/\/[^/]+/, "").replace(/[?#].*/s, "");
  context.effect(
    { transport: "http", semantics: { name: "rest", method, path: path.startsWith("/") ? path : null } },
    { class: "service-call", method: method ?? "*" },
  );
  return context.unknown();
}
