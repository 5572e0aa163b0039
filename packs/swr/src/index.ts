// https://swr.vercel.app/docs/api
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";

export default definePack({
  name: "swr",
  language: "typescript",
  client: true,
  modules: ["swr"],
  rows: [{ type: "call", on: "{swr,swr/immutable}", run: useSwr }],
});

function useSwr({ args: [given, fetcher] }: Call, context: PackContext): Value | undefined {
  if (!given) return undefined;
  const key = given.kind === "function" ? context.call(given, { args: [] }) : given;
  const result = context.record([], true);
  const load = (): Value | undefined =>
    context.attempt(
      () =>
        context.awaited(
          fetcher?.kind === "function" ? context.call(fetcher, { args: [key] }) : send(key, fetcher, context),
        ),
      (error) => {
        context.set(result, "error", error);
        return context.literal(undefined);
      },
    );
  context.set(result, "error", context.literal(undefined));
  // A falsy key sends nothing.
  context.set(result, "data", context.branch(key, load));
  return result;
}

/** With the fetcher that `SWRConfig` gives, a key that is a path is taken to be fetched as it is. */
function send(key: Value, fetcher: Value | undefined, context: PackContext): Value {
  const isConfigured = context.isNothing(fetcher) || fetcher?.kind === "object";
  const spellsPath = (value: Value): Value => {
    const [start] = context.parts(value);
    return typeof start === "string" && start.startsWith("/")
      ? context.request({ method: undefined, url: value, response: { async: true, body: [], throws: true } })
      : context.unknown();
  };
  if (isConfigured) context.awaited(context.split(key, spellsPath));
  return context.unknown();
}
