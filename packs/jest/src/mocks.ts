import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { collections, lineage, type Mock } from "./collection.js";

const spied = new WeakMap<Value, Mock[]>();

export function mockRows(mocker: string): Row[] {
  return [
    { type: "call", on: `${mocker}.{mock,doMock,unstable_mockModule}`, run: mockModule },
    { type: "returns", on: `${mocker}.mocked`, value: "0" },
    // A spy runs the real function until it is given something else to do.
    {
      type: "call",
      on: `${mocker}.spyOn`,
      run({ args: [holder, key] }, context) {
        const spy = context.kind("spy");
        const name = context.string(key);
        const isPrototype = holder && name && context.get(holder, name).kind !== "function";
        const mock = holder && name && (isPrototype ? { name } : mockOf(context.get(holder, name), context));
        spied.set(spy, mock ? [mock] : []);
        return spy;
      },
    },
    {
      type: "call",
      on: "<spy>.mock{Implementation,Return,Resolved,Rejected}*",
      run({ receiver }, context) {
        apply((receiver && spied.get(receiver)) ?? [], context);
        return receiver;
      },
    },
  ];
}

function mockModule({ args: [specifier, factory] }: Call, context: PackContext): Value {
  const require = context.global("require");
  const isNamed = context.string(specifier) !== undefined;
  const module = specifier && (isNamed ? context.call(require, { args: [specifier] }) : context.awaited(specifier));
  const path = specifier && isNamed ? context.callMethod(require, "resolve", { args: [specifier] }) : undefined;
  const file = context.string(path)?.slice(1);
  if (context.truth(context.field(factory, "spy")) === true) return context.literal(undefined);

  // A factory that spreads the real module replaces only what it names.
  const made =
    factory?.kind === "function" ? context.awaited(context.call(factory, { args: [context.unknown()] })) : undefined;
  const replaced = made && context.isOpen(made) ? context.entries(made)?.map(([name]) => name) : undefined;
  const members = (context.entries(module) ?? [])
    .filter(([name]) => replaced?.includes(name) ?? true)
    .flatMap(([, value]) => mockOf(value, context) ?? []);
  const whole = file !== undefined && replaced === undefined ? [{ file }] : [];
  const mocks = [...whole, ...members.filter((mock) => whole.length === 0 || mock.file !== file)];
  // The runner hoists the call, so it holds for the whole file.
  if (context.inUnit) apply(mocks, context);
  else lineage(collections.get(context)?.current)[0]?.mocks.push(...mocks);
  return context.literal(undefined);
}

function mockOf(value: Value, context: PackContext): Mock | undefined {
  if (value.kind === "class") return { name: context.nameOf(value) };
  const signature = context.signature(value);
  if (!signature?.name) return undefined;
  return { file: signature.file, name: [context.nameOf(signature.owner), signature.name].filter(Boolean).join(".") };
}

function apply(mocks: Mock[], context: PackContext): void {
  if (context.inUnit) context.annotate("test", { mocks });
  else collections.get(context)?.current.mocks.push(...mocks);
}
