// https://vuejs.org/api/options-state
import { definePack, type PackContext, type Value } from "@suss/extractor";
import { INJECTS_CLIENT, injectedInto, injectionRows, PROVIDES_CLIENT } from "./injection.js";
import { refRows } from "./refs.js";

type Field = readonly [string, Value];

/** Computed values are worked out only when their names say that they may be part of a URL. */
const URL_NAME = /url|uri|path|endpoint|route|api/i;
/** What the application gives every component, and the file that does so. */
const shared = new WeakMap<PackContext, Map<string, { value: Value; file: string }>>();

export default definePack({
  name: "vue",
  language: "typescript",
  client: true,
  mentions: new RegExp(`\\bthis\\.\\$(http|axios|api)\\b|${INJECTS_CLIENT.source}`),
  entries: [
    {
      files: /\.[jt]s$/,
      mentions: /\b(Vue\.prototype|globalProperties)\.\$\w+\s*=[^=]/,
      run: (file, context) => context.runFile(file, context.literal(undefined)),
    },
    {
      files: /\.([jt]s|vue)$/,
      mentions: PROVIDES_CLIENT,
      run: (file, context) => context.runFile(file, context.literal(undefined)),
    },
  ],
  receiver: componentOf,
  rows: [
    ...injectionRows,
    ...refRows,
    { type: "returns", on: "{vue.defineComponent,vue.extend,global.defineNuxtComponent}", value: "0" },
    { type: "write", on: "{vue.prototype,vue.**.globalProperties}.*", run: share },
  ],
});

function share(_holder: Value, name: string, value: Value, context: PackContext): void {
  shared.set(context, (shared.get(context) ?? new Map()).set(name, { value, file: context.file }));
}

function componentOf(fn: Value, context: PackContext): Value | undefined {
  const file = context.signature(fn)?.file ?? "";
  const text = context.readText(file) ?? "";
  if (!/\bthis\./.test(text) || !/\b(methods|computed)\s*:|\b(mounted|created|fetch)\s*\(\)\s*\{/.test(text))
    return undefined;
  const options = context.get(context.module(file), "default");
  const part = (name: string): readonly Field[] => context.entries(context.field(options, name)) ?? [];
  const own = [...(context.entries(options) ?? []), ...["methods", "computed", "watch"].flatMap(part)];
  if (!own.some(([, value]) => value === fn)) return undefined;
  const component = context.record(
    [...clientsFor(text, context), ...injectedInto(options, context), ...part("methods")],
    true,
  );
  const isFixed = ([name, value]: Field): boolean =>
    context.string(value)?.includes("/") === true &&
    !new RegExp(`\\.${name.replaceAll("$", "\\$")}\\s*\\+?=[^=]`).test(text);
  const evaluate = (getter: Value | undefined): Value | undefined =>
    getter?.kind === "function" ? context.call(getter, { args: [], receiver: component }) : undefined;
  const data = context.entries(evaluate(context.field(options, "data"))) ?? [];
  for (const [name, value] of data.filter(isFixed)) context.set(component, name, value);
  for (const [name, getter] of part("computed").filter(([each]) => URL_NAME.test(each))) {
    const value = evaluate(getter);
    if (value) context.set(component, name, value);
  }
  return component;
}

/** Nuxt's module and vue-axios add a client whose base URL is set elsewhere. */
function clientsFor(text: string, context: PackContext): Field[] {
  const baseURL = context.unknown();
  const assumed = ["$axios", "$http"]
    .filter((name) => text.includes(name))
    .map(
      (name): Field => [
        name,
        context.call(context.library("axios.create"), { args: [context.record([["baseURL", baseURL]])] }),
      ],
    );
  const given = [...(shared.get(context) ?? [])].map(([name, { value, file }]): Field => {
    // The component is read again when that file changes.
    context.readText(file);
    return [name, value];
  });
  return [...assumed, ...given];
}
