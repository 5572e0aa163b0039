// The fetcher that `<SWRConfig value={{ fetcher }}>` gives to every hook that has none.
import type { Entry, PackContext, Row, Value } from "@suss/extractor";

/** By the place where each is written. */
const fetchers = new WeakMap<PackContext, Map<string, Value>>();

/** Renders the components of a file that has the element. */
export const configEntry: Entry = {
  files: /\.[cm]?[jt]sx?$/,
  mentions: /<SWRConfig\b/,
  run(file, context) {
    fetchers.set(context, fetchers.get(context) ?? new Map());
    for (const { fn } of context.exportedFunctions(context.module(file)))
      if (context.outline(fn)?.calls.includes("jsx")) context.call(fn, { args: [context.unknown()] });
  },
};

export const configRow: Row = {
  type: "call",
  on: "global.jsx",
  run({ args: [tag, attributes] }, context) {
    if (context.inUnit || !tag || !attributes || context.parts(tag)[0] !== "SWRConfig") return undefined;
    const fetcher = context.get(context.get(attributes, "value"), "fetcher");
    const { file, range } = context.place;
    if (fetcher.kind === "function") fetchers.get(context)?.set(`${file}:${range.start}`, fetcher);
    return undefined;
  },
};

/** Of several, it is not known which is around a hook. */
export function configuredFetcher(context: PackContext): Value | undefined {
  const [only, another] = fetchers.get(context)?.values() ?? [];
  return another ? undefined : only;
}
