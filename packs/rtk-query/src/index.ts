// https://redux-toolkit.js.org/rtk-query/api/createApi
import { type Call, definePack, type PackContext, queryResult, type Value } from "@suss/extractor";
import { type Endpoint, hooksOf } from "./hooks.js";

// An editor's automatic import often goes through `dist`, which version 1 allows.
const MODULES = ["query", "query/react", "dist/query", "dist/query/react"].map((entry) => `@reduxjs/toolkit/${entry}`);
const QUERY = `{${MODULES}}`;

const baseQueries = new WeakMap<Value, Value>();

export default definePack({
  name: "rtk-query",
  language: "typescript",
  client: true,
  modules: MODULES,
  rows: [
    { type: "call", on: `${QUERY}.{createApi,buildCreateApi()}`, run: createApi },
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
  if (!api || !baseQuery || !endpoints) return api;
  const defined = new Map<Value, Endpoint & { query: Value }>();
  const define = (kind: string): [string, Value] => [
    kind,
    context.native("defineEndpoint", ({ args: [definition] }) => {
      const handle = context.unknown();
      const query = context.field(definition, "queryFn") ?? context.field(definition, "query") ?? handle;
      defined.set(handle, { kind, query, send: (argument) => send(definition, argument, baseQuery, context) });
      return handle;
    }),
  ];
  const builder = context.record(["query", "mutation", "infiniteQuery"].map(define));
  for (const [name, handle] of context.entries(context.call(endpoints, { args: [builder] })) ?? []) {
    const endpoint = defined.get(handle);
    if (!endpoint) continue;
    // The store keeps a failure for the hook's caller, so it does not stop the other endpoints.
    queryResult(context, () => context.callAs(endpoint.query, name, () => endpoint.send()));
    for (const [hook, fn] of hooksOf(name, endpoint, context)) context.set(api, hook, fn);
  }
  return api;
}

/** Gives the data that the store would keep. */
function send(definition: Value | undefined, given: Value | undefined, baseQuery: Value, context: PackContext): Value {
  const [query, queryFn, transform] = ["query", "queryFn", "transformResponse"].map((name) =>
    context.field(definition, name),
  );
  const argument = given ?? context.input(context.signature(query ?? queryFn)?.parameters[0]?.name ?? "argument");
  const extras = [context.unknown(), context.unknown()];
  const dataOf = (fn: Value, args: Value[]): Value => context.get(context.awaited(context.call(fn, { args })), "data");
  if (queryFn) return dataOf(queryFn, [argument, ...extras, baseQuery]);
  if (!query) return context.unknown();
  const data = dataOf(baseQuery, [context.call(query, { args: [argument] }), ...extras]);
  return transform ? context.call(transform, { args: [data, context.unknown(), argument] }) : data;
}

function fetchBaseQuery(options: Call, context: PackContext): Value {
  const baseUrl = context.pick(options, "0.baseUrl");
  const request = (given: Value): Value => {
    const isUnread = given.kind === "unknown" || (given.kind === "object" && context.isOpen(given));
    const field = (name: string): Value | undefined =>
      context.field(given, name) ?? (isUnread ? context.get(given, name) : undefined);
    const sent = context.request({
      url: field("url") ?? given,
      baseUrl,
      method: field("method"),
      body: field("body"),
      query: field("params"),
      response: { async: true, body: "itself", throws: true },
    });
    // A failure is thrown. What a wrapper does about one, such as renewing a token, is read once, for an unread request.
    const error = given.kind === "unknown" ? context.unknown() : context.literal(undefined);
    return context.record(Object.entries({ data: context.awaited(sent), error }), true);
  };
  return context.native("baseQuery", ({ args: [given] }) => given && context.split(given, request));
}
