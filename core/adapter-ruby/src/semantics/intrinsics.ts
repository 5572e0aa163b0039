// The operations that lowering leaves to run time.
import path from "node:path";
import type { Machine, Semantics, Value } from "@suss/syntax";
import { some } from "./methods.js";
import { toList } from "./objects.js";
import type { Runtime } from "./semantics.js";

export function intrinsics(machine: Machine, runtime: Runtime): Semantics["intrinsics"] {
  const { constants, classes, ranges, functions } = runtime;
  const nil = machine.literal(null);
  const text = (value: Value | undefined): string => machine.string(value) ?? "";
  const globals = machine.unknown();
  const matches = (pattern: Value, subject: Value): Value =>
    machine.split(pattern, (one) => {
      if (one.kind === "class" || machine.libraryPath(one)) return machine.instanceOf(subject, one);
      if (["regex", "function"].includes(one.kind) || ranges.has(one)) {
        return machine.callMethod(one, "===", { args: [subject] });
      }
      return machine.compare("eq", subject, one);
    });

  return {
    constant: ({ args }) => constants.lexical(text(args[0])),
    constantIn: ({ args: [scope = nil, name] }) =>
      machine.split(scope, (one) =>
        machine.isNothing(one) ? constants.absolute(text(name)) : constants.inside(one, text(name)),
      ),
    setConstant({ args: [name, value = nil] }) {
      constants.set(text(name), value);
      return value;
    },
    open({ args: [name, superclass] }) {
      const { cls, created } = constants.open(text(name), superclass);
      if (created && superclass) machine.callMethod(superclass, "inherited", { args: [cls] });
      return cls;
    },
    enterSingleton() {
      classes.inSingleton.add(machine.self);
      return nil;
    },
    leaveSingleton() {
      classes.inSingleton.delete(machine.self);
      return nil;
    },
    defineFunction({ args: [name, fn = nil] }) {
      functions.set(text(name), fn);
      return name;
    },
    // In a block that a library runs on an object of its own, as a DSL does.
    defineOnSelf({ args: [name, fn = nil] }) {
      if (machine.libraryPath(machine.self)) machine.set(machine.self, text(name), fn);
      return name;
    },
    deconstruct: ({ args: [subject = nil, method] }) =>
      machine.split(subject, (one) => {
        const cls = machine.classOf(one);
        return cls && machine.method(cls, text(method)) ? machine.callMethod(one, text(method), { args: [nil] }) : one;
      }),
    defined({ args: [subject] }) {
      const isOwn = /^[A-Z]\w*$/.test(text(subject)) && constants.lexical(text(subject)).kind !== "unknown";
      return isOwn ? machine.literal(true) : machine.undecided(`defined?(${text(subject)})`);
    },
    isText: ({ args: [value] }) =>
      machine.literal(
        value?.kind !== "list" &&
          machine.possibleItems(value).some((one) => one.kind === "text" || machine.string(one) !== undefined),
      ),
    changedText({ args: [old = nil, method, ...args] }) {
      const name = text(method);
      if (name.endsWith("!")) return machine.callMethod(old, name.slice(0, -1), { args });
      return machine.text(name === "prepend" ? [...args, old] : [old, ...args]);
    },
    globals: () => globals,
    classVariables: () => machine.nesting[0] ?? globals,
    range: ({ args: [from = nil, to = nil, exclusive] }) =>
      ranges.create({ from, to, exclusive: machine.primitive(exclusive) === true }),
    splat: ({ args: [value = nil] }) => ranges.items(value) ?? toList(machine, value),
    spreads: ({ args: [first = nil, second] }) =>
      machine.literal(machine.isNothing(second) && ["list", "unknown", "choice"].includes(first.kind)),
    toBlock({ args: [value = nil] }) {
      const name = machine.string(value);
      if (name === undefined) return value;
      return machine.native(name, ({ args: [receiver = nil, ...args] }) =>
        machine.callMethod(receiver, name, { args }),
      );
    },
    matches: ({ args: [pattern = nil, subject = nil] }) => matches(pattern, subject),
    matchesAny({ args: [patterns = nil, subject = nil] }) {
      const items = machine.items(patterns);
      return items ? some(machine, items, (item) => matches(item, subject)) : machine.compare("in", subject, patterns);
    },
    unknown: () => machine.unknown(),
    __FILE__: () => machine.literal(machine.file),
    __dir__: () => machine.literal(path.posix.dirname(machine.file)),
  };
}
