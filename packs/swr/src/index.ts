// https://swr.vercel.app/docs/api
import { type Call, definePack, type PackContext, queryResult, type Value } from "@suss/extractor";
import { configEntry, configRow, configuredFetcher } from "./config.js";

export default definePack({
  name: "swr",
  language: "typescript",
  client: true,
  modules: ["swr"],
  entries: [configEntry],
  rows: [
    configRow,
    { type: "call", on: "{swr,swr/immutable}", run: useSwr },
    { type: "call", on: "{swr/infinite,swr.useSWRInfinite}", run: useInfinite },
    { type: "call", on: "swr/mutation", run: useMutation },
  ],
});

function useSwr({ args: [given, fetcher] }: Call, context: PackContext): Value | undefined {
  return given && load(keyOf(given, [], context), fetcher, [], context);
}

/** Its data is a list of pages, which is not compared. */
function useInfinite({ args: [given, fetcher] }: Call, context: PackContext): Value {
  if (given) load(keyOf(given, [context.unknown(), context.unknown()], context), fetcher, [], context);
  return context.unknown();
}

/** `trigger` is often handed on, so the request is taken to be sent with any argument. */
function useMutation({ args: [given, fetcher] }: Call, context: PackContext): Value {
  const extra = context.record([["arg", context.unknown()]]);
  if (given && fetcher?.kind === "function") load(keyOf(given, [], context), fetcher, [extra], context);
  return context.unknown();
}

function keyOf(given: Value, args: Value[], context: PackContext): Value {
  return given.kind === "function" ? context.call(given, { args }) : given;
}

function load(key: Value, given: Value | undefined, extras: Value[], context: PackContext): Value {
  const fetcher = (hasNoFetcher(given, context) && configuredFetcher(context)) || given;
  const fetch = (): Value =>
    context.awaited(
      fetcher?.kind === "function" ? context.call(fetcher, { args: [key, ...extras] }) : send(key, fetcher, context),
    );
  // A falsy key sends nothing.
  return queryResult(context, () => context.branch(key, fetch));
}

/** Options may stand in the fetcher's place. */
function hasNoFetcher(given: Value | undefined, context: PackContext): boolean {
  return context.isNothing(given) || given?.kind === "object";
}

/** Where the fetcher of `SWRConfig` was not found, a key that is a path is taken to be fetched as it is. */
function send(key: Value, fetcher: Value | undefined, context: PackContext): Value {
  const spellsPath = (value: Value): Value => {
    const [start] = context.parts(value);
    return typeof start === "string" && /^(\/|api\/)/.test(start)
      ? context.request({ method: undefined, url: value, response: { async: true, body: [], throws: true } })
      : context.unknown();
  };
  if (hasNoFetcher(fetcher, context)) context.awaited(context.split(key, spellsPath));
  return context.unknown();
}
