// The operations that lowering leaves to evaluation.
import type { Value } from "@suss/syntax";
import { asClass, length } from "./builtins.js";
import { UNREAD_DECORATOR } from "./classes.js";
import { deleteItem } from "./collections.js";
import { importFrom } from "./modules.js";
import { otherOperator, slice } from "./operators.js";
import type { Builtin, Runtime } from "./runtime.js";
import { isAlwaysTrue, isData, toType, union } from "./types.js";

const HARMLESS_DECORATORS = /^(typing|typing_extensions|warnings|functools)\./;

export type IntrinsicName = keyof typeof INTRINSICS;

export const INTRINSICS = {
  unknown: ({ args }, { machine }) => machine.unknown(args[0]),
  /** Whether some argument is not known, and none is something that a function could change or look into. */
  areUnread: ({ args }, { machine }) => {
    const isPlain = args.every(({ kind }) => ["literal", "text", "unknown", "choice"].includes(kind));
    return machine.literal(isPlain && args.some(({ kind }) => kind === "unknown"));
  },
  type: ({ args: [value] }, python) => value && toType(value, python),
  union: ({ args }, python) => union(args, python),
  typeParameter: ({ args: [name] }, { machine }) =>
    name && machine.type("annotated", [machine.type("unknown"), machine.record([["__type_parameter__", name]])]),
  tuple: ({ args: [list] }, python) => list && asClass("tuple", list, python),
  set: ({ args: [list] }, python) => list && asClass("set", list, python),
  key: ({ args: [value] }, python) => value && python.toKey(value),
  length: ({ args }, python) => length(args[0], python),
  slice: ({ args: [object, ...bounds] }, python) => object && slice(object, bounds, python),
  formatted: ({ args: [value] }, { machine }) => value && machine.derive(value, "format", [], machine.type("text")),
  operator: ({ args: [symbol, left, right] }, python) =>
    left && otherOperator(python.machine.string(symbol) ?? "", left, right, python),
  importFrom: ({ args: [module, name] }, python) =>
    module && importFrom(module, python.machine.string(name) ?? "", python),
  append: ({ args: [list, item] }, { machine }) => {
    if (list && item) machine.push(list, item);
    return list;
  },
  deleteItem: ({ args: [collection, key] }, python) => {
    if (collection && key) deleteItem(collection, key, python);
    return python.none;
  },
  /** `object.__dict__.update(…)` */
  setAttributes: ({ args: [object, source] }, python) => {
    if (object?.kind === "object" && source) python.machine.assign(object, source);
    return python.none;
  },
  enter: ({ args: [manager] }, python) => manager && python.machine.split(manager, (value) => enter(value, python)),
  exit: ({ args: [manager] }, python) => manager && exit(manager, python),
  ignore: (_call, python) => ignoring(python),
  listError: (_call, python) => python.native("listError", ({ args }) => python.machine.list(args, true)),
  ignoreIfKept: ({ args: [fn, cls] }, python) =>
    python.machine.signature(fn)?.generator && python.machine.libraryPath(cls) ? ignoring(python) : undefined,
  /** For a test that only asserts: a value that cannot be false by its declaration is taken as plain `True`. */
  declaredTrue: ({ args: [value] }, python) => value && trusted(value, isAlwaysTrue, python),
  /** The same, for a value that cannot be None or a sentinel. */
  declaredData: ({ args: [value] }, python) => value && trusted(value, isData, python),
  matchArgument: ({ args: [subject, cls, position] }, { machine }) => {
    if (!subject || cls?.kind !== "class") return cls?.kind === "native" ? subject : machine.unknown();
    const at = machine.number(position) ?? 0;
    const stated = machine.items(machine.method(cls, "__match_args__"));
    const name = stated ? machine.string(stated[at]) : machine.declaredFields(cls)[at]?.name;
    return name ? machine.get(subject, name) : machine.unknown();
  },
  base: ({ args: [base] }, python) => base && baseClass(base, python),
  /** A decorator that was not followed is taken to call what it is given. */
  decorated: ({ args: [original, result] }, { machine }) => {
    if (!original || (result?.kind !== "unknown" && result?.kind !== "literal")) return result;
    const isHarmless = HARMLESS_DECORATORS.test(machine.libraryPath(result) ?? "");
    if (!isHarmless) machine.set(original, UNREAD_DECORATOR, result);
    return original;
  },
  method: ({ args: [original, decorated, forwarder] }, { machine }) => {
    if (decorated === original || !decorated || !forwarder) return original;
    machine.set(forwarder, "__wrapped__", decorated);
    return forwarder;
  },
  cachedGetter: ({ args: [getter, written] }, { machine }) => {
    const name = machine.string(written) ?? "";
    return machine.native(name, ({ receiver }) => {
      if (!getter || !receiver) return undefined;
      const value = machine.call(getter, { args: [], receiver });
      machine.set(receiver, name, value);
      return value;
    });
  },
} satisfies Record<string, Builtin>;

function enter(manager: Value, { machine }: Runtime): Value {
  if (manager.kind === "list") return machine.possibleItems(manager)[0] ?? machine.unknown();
  const cls = machine.classOf(manager);
  const name = cls && ["__enter__", "__aenter__"].find((candidate) => machine.method(cls, candidate));
  return name ? machine.callMethod(manager, name) : manager;
}

function ignoring(python: Runtime): Value {
  return python.native("ignore", () => python.none);
}

/** What takes an error that leaves a `with` block, if the manager looks at errors. */
function exit(manager: Value, python: Runtime): Value | undefined {
  const { machine } = python;
  if (manager.kind === "list") return machine.field(manager, "throw");
  const cls = machine.classOf(manager);
  const name = cls && ["__exit__", "__aexit__"].find((candidate) => machine.method(cls, candidate));
  if (!name) return undefined;
  return machine.native(name, ({ args: [error = python.none] }) => {
    const type = machine.call(machine.global("type"), { args: [error] });
    const result = machine.callMethod(manager, name, { args: [type, error, machine.unknown()] });
    return machine.split(result, (suppresses) =>
      suppresses.kind === "unknown"
        ? machine.raise(error)
        : machine.branch(machine.not(suppresses), () => machine.raise(error)),
    );
  });
}

function trusted(value: Value, fits: (type: Value, python: Runtime) => boolean, python: Runtime): Value {
  const { machine } = python;
  const isTrusted = (each: Value): boolean => {
    const type = machine.typeOf(each);
    return type !== undefined && fits(type, python);
  };
  if (!machine.possibleItems(value).some(isTrusted)) return value;
  return machine.split(value, (each) => (isTrusted(each) ? machine.literal(true) : each));
}

/** A base may be a generic with its arguments, or a built-in that is also a function. */
function baseClass(base: Value, python: Runtime): Value {
  const { machine } = python;
  const parts = machine.typeParts(base);
  if (parts) return parts.form === "annotated" && parts.args[0] ? parts.args[0] : machine.unknown();
  const path = base.kind === "native" ? python.pathOf(base) : undefined;
  return path ? machine.library(path) : base;
}
