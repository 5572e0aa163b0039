// https://zustand.docs.pmnd.rs/apis/create
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";

const ACTIONS = "%actions";

export default definePack({
  name: "zustand",
  language: "typescript",
  rows: [
    {
      type: "call",
      on: "{zustand,zustand.{create,createStore},zustand/vanilla.createStore,zustand/traditional.createWithEqualityFn}",
      run: create,
    },
    {
      type: "returns",
      on: "{zustand/middleware.{devtools,persist,subscribeWithSelector},zustand/middleware/immer.immer}",
      value: "0",
    },
    { type: "returns", on: "{zustand/shallow,zustand/react/shallow}.useShallow", value: "0" },
    { type: "call", on: "<store>", run: ({ callee, args: [selector] }, context) => select(callee, selector, context) },
    {
      type: "call",
      on: "zustand.useStore",
      run: ({ args: [store, selector] }, context) => select(store, selector, context),
    },
    { type: "call", on: "<store>.getState", run: ({ receiver }, context) => select(receiver, undefined, context) },
  ],
});

/** With types it is called twice, as in `create<State>()(initialiser)`. */
function create({ name, args: [initialiser] }: Call, context: PackContext): Value | undefined {
  if (!initialiser) return context.native(name, (call) => create(call, context));
  if (initialiser.kind !== "function") return undefined;
  const store = context.kind("store");
  const [set, get] = [context.get(store, "setState"), context.native("get", () => select(store, undefined, context))];
  const state = context.entries(context.call(initialiser, { args: [set, get, store] })) ?? [];
  context.set(store, ACTIONS, context.record(state.filter(([, value]) => value.kind === "function")));
  return store;
}

/** The state has changed by the time anything reads it, and may change between two reads. */
function select(store: Value | undefined, selector: Value | undefined, context: PackContext): Value {
  const state = context.unknown();
  for (const [name, action] of context.entries(context.field(store, ACTIONS)) ?? []) context.set(state, name, action);
  return selector?.kind === "function" ? context.call(selector, { args: [state] }) : state;
}
