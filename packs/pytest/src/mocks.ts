import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { addMark, isMarkable } from "./marks.js";

interface Mock {
  readonly file?: string;
  readonly name?: string;
}

const MOCK = "{unittest.mock,mock,pytest_mock.MockerFixture()}";

export const mockRows: Row[] = [
  { type: "call", on: `${MOCK}.patch{,.object}`, run: patch },
  { type: "call", on: "pytest.MonkeyPatch().setattr", run: patch },
];

/** Inside a test it takes effect at once. As a decorator, it takes effect when the test starts. */
function patch(call: Call, context: PackContext): Value {
  if (context.inUnit) {
    applyPatch(call, context);
    return context.unknown();
  }
  return context.native("patch", ({ args: [test] }) =>
    isMarkable(test) ? addMark(test, { name: "patch", call }) : test,
  );
}

export function applyPatch(call: Call, context: PackContext): void {
  const target = context.pick(call, "0|target");
  const dotted = context.string(target)?.split(".");
  const name = dotted ? dotted.at(-1) : context.string(context.pick(call, "1|attribute|name"));
  const owner = dotted ? lookUp(dotted.slice(0, -1), context) : target;
  const mock = owner && name ? describe(context.get(owner, name), context) : undefined;
  if (mock) context.annotate("test", { mocks: [mock] });
}

function lookUp([first = "", ...names]: readonly string[], context: PackContext): Value {
  const load = context.get(context.library("importlib"), "import_module");
  return names.reduce(
    (object, name) => context.get(object, name),
    context.call(load, { args: [context.literal(first)] }),
  );
}

/** A mock is named after what it replaces, wherever that was imported from. */
function describe(replaced: Value, context: PackContext): Mock | undefined {
  const signature = context.signature(replaced);
  if (replaced.kind === "function" && signature) {
    return { file: signature.file, name: [context.nameOf(signature.owner), signature.name].filter(Boolean).join(".") };
  }
  const holder = context.classOf(replaced) ?? replaced;
  if (holder.kind === "class") return { name: context.nameOf(holder) };
  const file = holder.kind === "module" ? context.string(context.get(holder, "__file__")) : undefined;
  return file ? { file } : undefined;
}
