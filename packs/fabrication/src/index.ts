// https://fabricationgem.org/
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";

const TEST = "{RSpec.Core.ExampleGroup,Minitest.Test,*.TestCase,ActionDispatch.IntegrationTest}()";

/** The class of each fabricator, or the name of a class or of another fabricator. By the `Fabricate` constant. */
const fabricators = new WeakMap<Value, Map<string, Value>>();

export default definePack({
  name: "fabrication",
  language: "ruby",
  entries: [
    {
      files: /(^|\/)fabricators(\/.*)?\.rb$/,
      tests: true,
      run: (file, context) => context.runFile(file, context.kind("file")),
    },
  ],
  rows: [
    { type: "call", on: "<file>.Fabricator", run: define },
    {
      type: "call",
      on: `{${TEST}.Fabricate,Fabricate.{create,build}}`,
      run: ({ args }, context) => fabricate(args[0], context),
    },
    {
      type: "call",
      on: "Fabricate.{times,build_times}",
      run({ args }, context) {
        const record = fabricate(args[1], context);
        return record && context.list([record], true);
      },
    },
  ],
});

function define({ args: [name], keywords }: Call, context: PackContext): Value | undefined {
  const library = context.global("Fabricate");
  const known = fabricators.get(library) ?? new Map();
  const source = keywords?.get("class_name") ?? keywords?.get("from") ?? name;
  for (const each of [name, ...context.possibleItems(keywords?.get("aliases"))])
    known.set(context.string(each), source);
  fabricators.set(library, known);
  return name;
}

function fabricate(name: Value | undefined, context: PackContext, seen: readonly string[] = []): Value | undefined {
  if (!name || name.kind === "class") return name && context.unknown(name);
  const written = context.string(name);
  if (written === undefined) return undefined;
  const source = seen.includes(written) ? undefined : fabricators.get(context.global("Fabricate"))?.get(written);
  if (source) return fabricate(source, context, [...seen, written]);
  const cls = context.callMethod(context.callMethod(name, "camelize"), "constantize");
  return cls.kind === "class" ? context.unknown(cls) : undefined;
}
