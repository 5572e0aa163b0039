// https://redux-toolkit.js.org/rtk-query/api/createApi
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";

const MODULES = ["@reduxjs/toolkit/query", "@reduxjs/toolkit/query/react"];
const QUERY = `{${MODULES}}`;

const baseQueries = new WeakMap<Value, Value>();

export default definePack({
  name: "rtk-query",
  language: "typescript",
  client: true,
  modules: MODULES,
  rows: [
    { type: "call", on: `${QUERY}.createApi`, run: createApi },
    { type: "call", on: `${QUERY}.fetchBaseQuery`, run: fetchBaseQuery },
    { type: "returns", on: `${QUERY}.retry`, value: "0" },
    { type: "call", on: "<api>.injectEndpoints", run: (call, context) => addEndpoints(call.receiver, call, context) },
    { type: "returns", on: "<api>.enhanceEndpoints", value: "$receiver" },
  ],
});

function createApi(call: Call, context: PackContext): Value | undefined {
  const api = context.kind("api");
  baseQueries.set(api, context.pick(call, "0.baseQuery") ?? context.unknown());
  return addEndpoints(api, call, context);
}

function addEndpoints(api: Value | undefined, call: Call, context: PackContext): Value | undefined {
  const baseQuery = api && baseQueries.get(api);
  const endpoints = context.pick(call, "0.endpoints");
  if (!baseQuery || !endpoints) return api;
  const define = context.native("endpoint", ({ args: [definition] }) => {
    // The store keeps a failure for the hook's caller, so it does not stop the other endpoints.
    context.attempt(
      () => context.awaited(send(definition, baseQuery, context)),
      () => undefined,
    );
    return context.unknown();
  });
  const builder = context.record(["query", "mutation", "infiniteQuery"].map((name) => [name, define]));
  context.call(endpoints, { args: [builder] });
  return api;
}

function send(definition: Value | undefined, baseQuery: Value, context: PackContext): Value {
  const [query, queryFn] = ["query", "queryFn"].map((name) => context.field(definition, name));
  const argument = context.input(context.signature(query ?? queryFn)?.parameters[0]?.name ?? "argument");
  const extras = [context.unknown(), context.unknown()];
  if (queryFn) return context.call(queryFn, { args: [argument, ...extras, baseQuery] });
  return query ? context.call(baseQuery, { args: [context.call(query, { args: [argument] }), ...extras] }) : argument;
}

function fetchBaseQuery(options: Call, context: PackContext): Value {
  const baseUrl = context.pick(options, "0.baseUrl");
  const request = (given: Value): Value => {
    const isUnread = given.kind === "unknown" || (given.kind === "object" && context.isOpen(given));
    const field = (name: string): Value | undefined =>
      context.field(given, name) ?? (isUnread ? context.unknown() : undefined);
    return context.request({
      url: field("url") ?? given,
      baseUrl,
      method: field("method"),
      body: field("body"),
      query: field("params"),
      response: { async: true, body: [], throws: true },
    });
  };
  return context.native("baseQuery", ({ args: [given] }) => given && context.split(given, request));
}
