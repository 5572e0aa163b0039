import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { type Block, collections, lineage, type Test } from "./collection.js";

const SKIPPING = /\.(x(describe|it|test)|skip|todo|fails|failing)\b/;
const FOCUSING = /\.(f(describe|it)|only)\b/;

/** The functions given to `test.extend`, which any test made from an extended `test` may run. */
const fixtures = new WeakMap<PackContext, Value[]>();

export function suiteRows(api: string): Row[] {
  const declarers = `${api}.{describe,xdescribe,fdescribe,suite,it,xit,fit,test,xtest}{,.**}`;
  return [
    { type: "call", on: `${declarers}.{skipIf,runIf}`, run: conditionally },
    { type: "call", on: `${declarers}.extend`, run: extend },
    {
      type: "call",
      on: declarers,
      run: (call, context, path) => (/\.(each|for|extend)$/.test(path) ? undefined : declare(call, context, path)),
    },
    {
      type: "call",
      on: `${api}.{beforeAll,beforeEach}`,
      run({ args: [hook] }, context) {
        if (hook && !context.inUnit) collections.get(context)?.current.hooks.push(hook);
        return context.literal(undefined);
      },
    },
    // Naming a function in an assertion does not run it, unless the assertion is that it throws.
    {
      type: "call",
      on: `${api}.expect{,.soft}`,
      run({ args: [subject] }, context) {
        const expectation = context.kind("expectation");
        if (subject) context.set(expectation, "subject", subject);
        return expectation;
      },
    },
    { type: "read", on: "<expectation>.{not,rejects,resolves}", run: (expectation) => expectation },
    {
      type: "call",
      on: "<expectation>.*",
      run({ name, receiver }, context) {
        const subject = receiver && context.get(receiver, "subject");
        if (name.startsWith("toThrow") && subject?.kind === "function") runQuietly(subject, context);
        return context.unknown();
      },
    },
  ];
}

/** Runs a file's top level, then registers each test that it declared. */
export function collect(file: string, context: PackContext): void {
  const tests: Test[] = [];
  collections.set(context, { current: { hooks: [], mocks: [] }, tests });
  context.entries(context.module(file));
  collections.delete(context);

  const isFocused = (test: Test): boolean => lineage(test).some(({ isOnly }) => isOnly);
  const hasFocus = tests.some(isFocused);
  for (const test of tests) {
    const blocks = lineage(test);
    const titles = blocks.slice(1).map(({ title }) => title);
    const mocks = blocks.flatMap((block) => block.mocks);
    const skipped = !test.body || blocks.some(({ isSkipped }) => isSkipped) || (hasFocus && !isFocused(test));
    const unresolvedTitle = titles.includes(undefined);
    context.unit({
      kind: "test",
      fn: test.body ?? context.literal(undefined),
      name: titles.map((title) => title ?? "?").join(" > "),
      place: { ...test.place, file },
      binding: null,
      metadata: { test: { ...(skipped && { skipped }), ...(unresolvedTitle && { unresolvedTitle }), mocks } },
      run(running) {
        for (const step of [...blocks.flatMap(({ hooks }) => hooks), test.body]) if (step) runQuietly(step, running);
        return undefined;
      },
    });
  }
}

function declare({ args }: Call, context: PackContext, path: string): Value {
  const collection = context.inUnit ? undefined : collections.get(context);
  if (!collection) return context.literal(undefined);
  const [name, ...rest] = args;
  const isSet = (option: string): boolean => rest.some((arg) => context.truth(context.field(arg, option)) === true);
  const body = rest.find(({ kind }) => kind !== "object" && kind !== "literal");
  const block: Block = {
    parent: collection.current,
    title: context.string(name) ?? (name?.kind === "unknown" ? undefined : context.nameOf(name)),
    isSkipped: SKIPPING.test(path) || ["skip", "todo", "fails"].some(isSet),
    isOnly: FOCUSING.test(path) || isSet("only"),
    hooks: path.includes(".extend()") ? [...(fixtures.get(context) ?? [])] : [],
    mocks: [],
  };
  if (!/\.([xf]?describe|suite)\b/.test(path)) collection.tests.push({ ...block, body, place: context.place });
  else if (body) {
    const outer = collection.current;
    collection.current = block;
    runQuietly(body, context);
    collection.current = outer;
  }
  return context.literal(undefined);
}

/** `skipIf` and `runIf` skip only when their condition is known. */
function conditionally({ name, args: [condition] }: Call, context: PackContext, path: string): Value {
  const skips = context.truth(condition) === (name === "skipIf");
  return context.library(path.replace(/\.\w+$/, skips ? ".skip" : ""));
}

function extend({ args: [definitions] }: Call, context: PackContext, path: string): Value {
  const added = (context.entries(definitions) ?? []).flatMap(([, value]) => context.possibleItems(value));
  fixtures.set(context, [...(fixtures.get(context) ?? []), ...added.filter(({ kind }) => kind === "function")]);
  return context.library(`${path}()`);
}

function runQuietly(fn: Value, context: PackContext): void {
  const args = (context.signature(fn)?.parameters ?? []).map(() => context.unknown());
  context.attempt(
    () => context.awaited(context.call(fn, { args })),
    () => undefined,
  );
}
