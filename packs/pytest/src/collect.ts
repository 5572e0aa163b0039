import type { PackContext, Value } from "@suss/extractor";
import { fixturesIn, isFixture, runWithFixtures } from "./fixtures.js";
import { marksOf, skips } from "./marks.js";
import { applyPatch } from "./mocks.js";

const MODULE_SET_UP = ["setup_module", "setUpModule", "setup_function"];
const CLASS_SET_UP = ["setup_class", "setUpClass", "setup_method", "setUp", "asyncSetUp"];

/** Registers the tests of a file, by pytest's default rules for names. */
export function collect(file: string, context: PackContext): void {
  const folders = file.split("/").map((_, depth, names) => names.slice(0, depth));
  const configs = folders
    .map((folder) => [...folder, "conftest.py"].join("/"))
    .filter((path) => context.fileExists(path));
  const shared = configs
    .map((path) => context.module(path))
    .flatMap((config) => [...pluginsOf(config, context), config]);
  collectIn(context.module(file), []);

  function collectIn(scope: Value, outer: readonly Value[]): void {
    const nesting = [...outer, scope];
    for (const [name, member] of membersOf(scope, context)) {
      const isSuite = name.startsWith("Test") || context.is(member, "unittest.*TestCase");
      if (member.kind === "class" && isSuite && !nesting.includes(member)) collectIn(member, nesting);
      const isOwn =
        scope.kind === "class" || context.signature(context.field(member, "__wrapped__") ?? member)?.file === file;
      if (member.kind === "function" && name.startsWith("test") && isOwn && !isFixture(member))
        register(name, member, nesting);
    }
  }

  function register(name: string, fn: Value, nesting: readonly Value[]): void {
    const [module, ...classes] = nesting;
    const cls = classes.at(-1);
    const marks = [...nesting, fn].flatMap((target) => marksOf(target, context));
    const fixtures = fixturesIn([...shared, ...nesting.flatMap((scope) => lineage(scope, context))], context);
    const used = marks.filter((mark) => mark.name === "usefixtures").flatMap(({ call }) => call?.args ?? []);
    context.unit({
      kind: "test",
      fn: context.field(fn, "__wrapped__") ?? fn,
      name: [...classes.map((suite) => context.nameOf(suite)), name].join(" > "),
      binding: null,
      metadata: { test: marks.some((mark) => skips(mark, context)) ? { skipped: true } : {} },
      run(running) {
        for (const { name: kind, call } of marks) if (kind === "patch" && call) applyPatch(call, running);
        const receiver = cls && running.allocate(cls);
        for (const [member, setUp] of running.entries(module) ?? []) {
          if (MODULE_SET_UP.includes(member)) running.call(setUp, { args: [running.unknown()] });
        }
        for (const member of CLASS_SET_UP)
          if (receiver && running.method(cls, member)) running.callMethod(receiver, member);
        return runWithFixtures(
          fn,
          { fixtures, used: used.flatMap((arg) => running.string(arg) ?? []), receiver },
          running,
        );
      },
    });
  }
}

function pluginsOf(config: Value, context: PackContext): Value[] {
  const names = context.entries(config)?.find(([name]) => name === "pytest_plugins")?.[1];
  const load = context.get(context.library("importlib"), "import_module");
  return context.possibleItems(names).map((name) => context.call(load, { args: [name] }));
}

/** A class after those that it inherits from, or a module alone. */
function lineage(scope: Value, context: PackContext): Value[] {
  return scope.kind === "class"
    ? context
        .ancestors(scope)
        .filter(({ kind }) => kind === "class")
        .toReversed()
    : [scope];
}

function membersOf(scope: Value, context: PackContext): Map<string, Value> {
  return new Map(lineage(scope, context).flatMap((owner) => context.entries(owner) ?? []));
}
