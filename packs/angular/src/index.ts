// https://angular.dev/guide/http/making-requests
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";
import { observableRows } from "./observables.js";

const HTTP_CLIENT = "@angular/common/http.HttpClient";
/** An interceptor that gives a request or a response another body. */
const REPLACES_BODY = /\.clone(<[^(]*>)?\(\s*\{[^}]*\bbody\b/;
const ADDS_PARAMETERS = /\.clone\(\s*\{[^}]*\b(setParams|params)\b/;
const rewritesQueries = new WeakSet<PackContext>();
const rewritesUrls = new WeakSet<PackContext>();
const rewritesBodies = new WeakSet<PackContext>();

export default definePack({
  name: "angular",
  language: "typescript",
  client: true,
  modules: ["@angular/common/http"],
  // A base class keeps the client for the services that extend it.
  handsOnClient: /\bprotected\b[^;,]*\bHttpClient\b/,
  entries: [
    { files: /\.ts$/, mentions: /\.clone\(\s*\{[^}]*\burl\b/, run: (_file, context) => void rewritesUrls.add(context) },
    { files: /\.ts$/, mentions: ADDS_PARAMETERS, run: (_file, context) => void rewritesQueries.add(context) },
    { files: /\.ts$/, mentions: REPLACES_BODY, run: (_file, context) => void rewritesBodies.add(context) },
  ],
  rows: [
    ...observableRows,
    {
      type: "call",
      on: "@angular/core.inject",
      run: ({ args: [token] }, context) => {
        if (token?.kind === "class") return context.unknown(token);
        return context.libraryPath(token) === HTTP_CLIENT ? context.library(`${HTTP_CLIENT}()`) : undefined;
      },
    },
    {
      type: "call",
      on: "@angular/core.isSignal",
      run: ({ args: [value] }, context) =>
        value?.kind === "literal" || value?.kind === "text" ? context.literal(false) : undefined,
    },
    {
      type: "call",
      on: `${HTTP_CLIENT}().{get,delete,head,options}`,
      run: (call, context) => send(call, context, "$name", "0", "1.body", "1"),
    },
    {
      type: "call",
      on: `${HTTP_CLIENT}().{post,put,patch}`,
      run: (call, context) => send(call, context, "$name", "0", "1", "2"),
    },
    {
      type: "call",
      on: `${HTTP_CLIENT}().request`,
      run: (call, context) =>
        call.args.length === 1
          ? send(call, context, "0.method", "0.url", "0.body", "0.options")
          : send(call, context, "0", "1", "2.body", "2"),
    },
    { type: "call", on: "@angular/common/http.httpResource{,.text,.blob,.arrayBuffer}", run: loadResource },
    {
      type: "returns",
      on: "@angular/common/http.HttpRequest",
      kind: "request",
      fields: { method: "0", url: "1", body: "2", options: "3|2" },
    },
  ],
});

/** Its function gives a URL, a request, or nothing while there is none to send. */
function loadResource({ name, args: [describe] }: Call, context: PackContext): Value | undefined {
  const load = (request: Value): Value | undefined => {
    const call = { name, args: [request] };
    if (context.isNothing(request)) return context.unknown();
    return request.kind === "object"
      ? send(call, context, "0.method", "0.url", "0.body", "0")
      : send(call, context, "1", "0", "1", "1");
  };
  if (describe) context.split(context.call(describe, { args: [] }), load);
  return context.unknown();
}

function send(
  call: Call,
  context: PackContext,
  ...picks: [method: string, url: string, body: string, options: string]
): Value | undefined {
  const [method, url, body] = picks.map((pick) => context.pick(call, pick));
  if (!url) return undefined;
  const isRewritten = rewritesBodies.has(context);
  const givesBody = !isRewritten && asksForJsonBody(context.pick(call, picks[3]), context);
  const result = context.request({
    url,
    method,
    body: isRewritten ? context.unknown() : body,
    baseUrl: rewritesUrls.has(context) ? context.unknown() : undefined,
    query: rewritesQueries.has(context) ? context.unknown() : context.pick(call, `${picks[3]}.params`),
    response: { async: true, body: givesBody ? "itself" : [], throws: true },
  });
  return givesBody && result.kind === "promise" ? result : context.unknown();
}

function asksForJsonBody(options: Value | undefined, context: PackContext): boolean {
  if (!options || context.isNothing(options)) return true;
  const isDefault = (name: string, usual: string): boolean => {
    const given = context.field(options, name);
    return !given || context.string(given) === usual;
  };
  const isRead = options.kind === "object" && !context.isOpen(options);
  return isRead && isDefault("observe", "body") && isDefault("responseType", "json");
}
