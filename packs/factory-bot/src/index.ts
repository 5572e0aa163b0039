// https://thoughtbot.github.io/factory_bot/
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";

const CALLERS =
  "{FactoryBot,FactoryBot.Syntax.Methods(),RSpec.Core.ExampleGroup(),Minitest.Test(),*.TestCase(),ActionDispatch.IntegrationTest()}";

/** The class of each factory, or the factory that it inherits one from. By the `FactoryBot` constant. */
const factories = new WeakMap<Value, Map<string, { readonly cls?: Value; readonly parent?: string }>>();

export default definePack({
  name: "factory-bot",
  language: "ruby",
  entries: [
    {
      files: /(^|\/)factories(\/.*)?\.rb$/,
      tests: true,
      run: (file, context) => void context.entries(context.module(file)),
    },
  ],
  rows: [
    { type: "call", on: "FactoryBot.define", run: ({ block }, context) => enter(block, undefined, context) },
    { type: "call", on: "<definition>.factory", run: define },
    // Attributes and callbacks only run when a record is built.
    { type: "call", on: "<definition>.*", run: (_, context) => context.literal(null) },
    {
      type: "call",
      on: `${CALLERS}.{create,build,build_stubbed}{,_list,_pair}`,
      run({ name, args }, context) {
        const cls = classOf(context.string(args[0]), context);
        if (cls?.kind !== "class") return undefined;
        return /_(list|pair)$/.test(name) ? context.list([context.unknown(cls)], true) : context.unknown(cls);
      },
    },
  ],
});

function enter(block: Value | undefined, factory: Value | undefined, context: PackContext): Value {
  const definition = context.kind("definition");
  if (factory) context.set(definition, "@factory", factory);
  if (block) context.callOn(block, { args: [definition], receiver: definition });
  return definition;
}

function define({ receiver, args: [name], keywords, block }: Call, context: PackContext): Value {
  const library = context.global("FactoryBot");
  const known = factories.get(library) ?? new Map();
  const parent = context.string(keywords?.get("parent") ?? context.field(receiver, "@factory"));
  const cls = keywords?.get("class") ?? (parent ? undefined : name);
  for (const each of [name, ...context.possibleItems(keywords?.get("aliases"))])
    known.set(context.string(each), { cls, parent });
  factories.set(library, known);
  return enter(block, name, context);
}

function classOf(name: string | undefined, context: PackContext, seen: readonly string[] = []): Value | undefined {
  if (!name || seen.includes(name)) return undefined;
  const { cls, parent } = factories.get(context.global("FactoryBot"))?.get(name) ?? {};
  if (!cls) return classOf(parent, context, [...seen, name]);
  return cls.kind === "class" ? cls : context.callMethod(context.callMethod(cls, "camelize"), "constantize");
}
