// https://tanstack.com/query/latest/docs/framework/react/guides/default-query-function
import { type Call, definePack, type PackContext, queryResult, type Value } from "@suss/extractor";
import { useMutation } from "./mutations.js";

const DEFAULT_FUNCTION = /\bqueries:\s*\{[^{}]*\bqueryFn\b/;
const JOINS_KEY = /\bqueryKey\.join\(\s*["'`]\/["'`]\s*\)/;

/** The file that gives the query client its default function. */
const defaults = new WeakMap<PackContext, string>();

export default definePack({
  name: "tanstack-query",
  language: "typescript",
  client: true,
  mentions: /\bqueryKey:\s*(?:[^,[\n]*\?\s*)?\[\s*["'`]\//,
  entries: [
    { files: /\.[jt]sx?$/, mentions: DEFAULT_FUNCTION, run: (file, context) => void defaults.set(context, file) },
  ],
  rows: [
    { type: "call", on: "{@tanstack/{react,vue}-query,react-query}.useMutation", run: useMutation },
    { type: "call", on: "{@tanstack/react-query,react-query}.{useQuery,useSuspenseQuery}", run: loadedData },
    { type: "call", on: "@tanstack/{react,vue}-query.{useQuery,useSuspenseQuery}", run: useQuery },
    {
      type: "call",
      on: "@tanstack/{react,vue}-query.{use{,Suspense}{,Infinite}Query,{q,infiniteQ}ueryOptions}",
      run: loadByKey,
    },
  ],
});

/** A query's own function may take its URL from the key. */
function loadByKey({ args: [options] }: Call, context: PackContext): Value | undefined {
  const [queryKey, load] = ["queryKey", "queryFn"].map((name) => context.field(options, name));
  const takesKey = load && context.signature(load)?.parameters[0]?.keys?.includes("queryKey");
  if (!queryKey || !takesKey || !context.inUnit) return undefined;
  queryResult(context, () => context.call(load, { args: [context.record([["queryKey", queryKey]], true)] }));
  return context.unknown();
}

/** Takes the options, or the key and the function of versions 3 and 4. */
function loadedData({ args }: Call, context: PackContext): Value | undefined {
  if (!context.tracesBodies) return undefined;
  const options = args.findLast(({ kind }) => kind === "object");
  const load = context.field(options, "queryFn") ?? args[1];
  if (load?.kind !== "function" || (options && context.isOpen(options))) return undefined;
  const select = context.field(options, "select");
  return queryResult(context, () => {
    const data = context.awaited(context.call(load, { args: [context.unknown()] }));
    return select ? context.call(select, { args: [data] }) : data;
  });
}

/** A query with a function of its own is read as any callback is. */
function useQuery({ args: [options] }: Call, context: PackContext): Value | undefined {
  const file = defaults.get(context);
  const key = context.field(options, "queryKey");
  if (!file || !options || !key || context.isOpen(options) || !context.isNothing(context.field(options, "queryFn")))
    return undefined;
  if (key.kind !== "choice") return loadByDefault(key, file, context);
  return context.split(key, (each) => loadByDefault(each, file, context) ?? context.unknown());
}

function loadByDefault(key: Value, file: string, context: PackContext): Value | undefined {
  const [first, ...rest] = context.items(key) ?? [];
  const [start] = first ? context.parts(first) : [];
  if (!first || typeof start !== "string" || !start.startsWith("/")) return undefined;
  const isJoined = JOINS_KEY.test(context.readText(file) ?? "");
  const segments = isJoined ? rest.filter(({ kind }) => kind !== "object") : [];
  const url = context.text([first, ...segments.flatMap((segment) => ["/", segment])]);
  // A function that reads the later items in some other way may add them to the path.
  const urlUnread = !isJoined && rest.length > 0;
  return queryResult(context, () => {
    context.awaited(
      context.request({ method: undefined, url, urlUnread, response: { async: true, body: [], throws: true } }),
    );
    return context.unknown();
  });
}
