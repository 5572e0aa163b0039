// https://docs.seattlerb.org/minitest/
import { type Call, definePack, type PackContext, type Row, type Value } from "@suss/extractor";

const CASE = "{Minitest.Test,*.TestCase,ActionDispatch.IntegrationTest,ActionDispatch.SystemTestCase}";

interface Suite {
  readonly setUp: Value[];
  readonly tests: Map<string, Value | undefined>;
}

const suites = new WeakMap<Value, Suite>();
/** The test classes that the file being read has defined, by the `Minitest` constant. */
const defined = new WeakMap<Value, Value[]>();

export default definePack({
  name: "minitest",
  language: "ruby",
  entries: [{ files: /(_test|\/test_(?!helper)\w+)\.rb$/, tests: true, run: readFile }],
  rows: [
    hook(`${CASE}.inherited`, ({ args }, context) => {
      defined.get(context.global("Minitest"))?.push(...args);
      return undefined;
    }),
    hook(`${CASE}.test`, ({ receiver, args, block }, context) => {
      if (receiver) suiteOf(receiver).tests.set(`test_${(context.string(args[0]) ?? "?").replace(/\s+/g, "_")}`, block);
      return receiver;
    }),
    hook(`${CASE}.setup`, ({ receiver, args, block }) => {
      if (receiver) suiteOf(receiver).setUp.push(...args, ...(block ? [block] : []));
      return receiver;
    }),
    hook("**.any_instance", ({ receiver }, context) => context.unknown(receiver)),
    hook("**.{stub,stubs,expects}", stub),
    hook(`${CASE}().skip`, (_, context) => {
      context.annotate("test", { skipped: true });
      return context.literal(null);
    }),
    hook(`${CASE}().{assert,refute,assert_not}_predicate`, ({ args: [subject, name] }, context) => {
      const predicate = context.string(name);
      return subject && predicate ? context.callMethod(subject, predicate) : undefined;
    }),
    hook(
      `${CASE}().assert_*`,
      ({ block }, context) => block && guarded(() => context.call(block, { args: [] }), context),
    ),
  ],
});

function hook(on: string, run: (call: Call, context: PackContext) => Value | undefined): Row {
  return { type: "call", on, run };
}

function readFile(file: string, context: PackContext): void {
  const classes: Value[] = [];
  defined.set(context.global("Minitest"), classes);
  context.entries(context.module(file));
  for (const cls of classes) {
    const methods = context
      .possibleItems(context.callMethod(cls, "instance_methods"))
      .flatMap((name) => context.string(name) ?? []);
    const written = methods
      .filter((name) => name.startsWith("test_"))
      .map((name) => [name, context.method(cls, name)] as const);
    for (const [name, body] of [...written, ...suiteOf(cls).tests]) addTest(cls, name, body, context);
  }
}

function addTest(cls: Value, name: string, body: Value | undefined, context: PackContext): void {
  context.unit({
    kind: "test",
    fn: body ?? context.native(name, () => undefined),
    name: `${context.nameOf(cls)} > ${name}`,
    binding: null,
    metadata: { test: { ...(!body && { skipped: true }), ...(name === "test_?" && { unresolvedTitle: true }) } },
    run(unit) {
      const self = unit.controller(cls);

      const blocks = unit
        .ancestors(cls)
        .toReversed()
        .flatMap((each) => suites.get(each)?.setUp ?? []);
      for (const step of [...blocks, unit.method(cls, "setup"), body]) {
        const method = unit.string(step);
        const run = (): Value | undefined =>
          method ? unit.callMethod(self, method) : step && unit.callOn(step, { args: [], receiver: self });
        guarded(run, unit);
      }
      return undefined;
    },
  });
}

function stub({ receiver, args, keywords, block }: Call, context: PackContext): Value | undefined {
  const cls = receiver?.kind === "class" ? receiver : context.classOf(receiver);
  if (!cls) return undefined;
  const first = context.string(args[0]);
  for (const method of first ? [first] : (keywords?.keys() ?? [])) {
    context.annotate("test", { mocks: [{ name: `${context.nameOf(cls)}${method === "new" ? "" : `.${method}`}` }] });
  }

  return block ? context.call(block, { args: [] }) : context.unknown();
}

function guarded(run: () => Value | undefined, context: PackContext): Value {
  return context.attempt(run, (error) => error);
}

function suiteOf(cls: Value): Suite {
  const suite = suites.get(cls) ?? { setUp: [], tests: new Map() };
  suites.set(cls, suite);
  return suite;
}
