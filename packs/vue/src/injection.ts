// https://vuejs.org/guide/components/provide-inject
import type { Call, PackContext, Row, Value } from "@suss/extractor";

/** Only what is named like a client is followed. Anything else that is provided may be state, which changes. */
const CLIENT_NAME = "(?:[aA]pi|API|[hH]ttp|HTTP|[aA]xios|AXIOS|[cC]lient|CLIENT|[fF]etch|[rR]equest)";
export const PROVIDES_CLIENT = new RegExp(`\\bprovide\\s*\\([^)]{0,80}${CLIENT_NAME}`);
export const INJECTS_CLIENT = new RegExp(`\\binject(?:<[^(]*>)?(?:\\(|:\\s*\\[)[^)\\]]{0,80}${CLIENT_NAME}`);

const provided = new WeakMap<PackContext, Map<string | Value, { value: Value; file: string }>>();

export const injectionRows: Row[] = [
  { type: "call", on: "{vue,vue.**}.provide", run: provide },
  { type: "call", on: "vue.inject", run: ({ args: [key] }, context) => key && injected(key, context) },
];

/** The fields that a component's `inject` option gives it. */
export function injectedInto(options: Value | undefined, context: PackContext): [string, Value][] {
  return (context.items(context.field(options, "inject")) ?? []).flatMap((key): [string, Value][] => {
    const [name, value] = [context.string(key), injected(key, context)];
    return name && value ? [[name, value]] : [];
  });
}

function provide({ args: [key, value] }: Call, context: PackContext): undefined {
  if (!key || !value || context.evaluating || !PROVIDES_CLIENT.test(context.readText(context.file) ?? "")) return;
  const all = provided.get(context) ?? new Map();
  provided.set(context, all.set(context.string(key) ?? key, { value, file: context.file }));
}

function injected(key: Value, context: PackContext): Value | undefined {
  const found = provided.get(context)?.get(context.string(key) ?? key);
  // The component is read again when that file changes.
  if (found) context.readText(found.file);
  return found?.value;
}
