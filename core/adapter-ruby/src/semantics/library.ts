// The standard library, by access path.
import path from "node:path";
import type { Call, Machine, Native, Value } from "@suss/syntax";
import { reader, writer } from "./attributes.js";
import type { Classes } from "./classes.js";
import type { Inflections } from "./inflections.js";
import { allArguments, hasBlock, isHash, names, runBlock } from "./methods.js";
import { toList } from "./objects.js";
import { uriFunctions } from "./web.js";

export function standardLibrary(machine: Machine, classes: Classes, inflections: Inflections): Map<string, Value> {
  const first = (call: Call): Value => allArguments(machine, call)[0] ?? machine.literal(null);
  const present = ({ args: [name] }: Call): Value | undefined =>
    name && machine.not(machine.isNull(machine.environment(name)));
  const functions: Record<string, Native> = {
    "Class.new Module.new": ({ args, block }) => classes.evaluateIn(machine.makeClass("", args), block),
    "Struct.new Data.define": (call) => classes.evaluateIn(struct(machine, names(machine, call.args)), call.block),
    "OpenStruct.new": (call) => {
      const given = first(call);
      const entries = isHash(machine, given) && !machine.isOpen(given) ? machine.entries(given) : undefined;
      if (!entries?.length) return machine.unknown();
      const cls = struct(
        machine,
        entries.map(([name]) => name),
      );
      return machine.call(cls, { args: [], keywords: new Map(entries) });
    },
    "Hash.new": (call) => machine.record([], call.args.length > 0 || hasBlock(machine, call)),
    "Array.new": ({ args }) => machine.list([], args.length > 0),
    "Set.new Array.wrap": (call) => {
      const given = first(call);
      return given.kind === "object" ? machine.list([given]) : toList(machine, given);
    },
    ...uriFunctions(machine),
    "String.new": ({ args }) => machine.text(args),
    // What a thread raises reaches nobody, unless it is joined.
    "Thread.new Thread.start": (call) => {
      if (machine.inUnit)
        machine.intercept(
          () => runBlock(machine, call, ...call.args),
          () => undefined,
        );
      return machine.unknown();
    },
    "Timeout.timeout": (call) => runBlock(machine, call),
    "Proc.new": ({ block }) => block,
    "JSON.parse JSON.generate JSON.dump JSON.pretty_generate": (call) =>
      ["literal", "text"].includes(first(call).kind) ? machine.unknown() : first(call),
    "ENV.fetch": (call) => environment(machine, call),
    "ENV.key? ENV.has_key? ENV.include?": present,
    "File.join": ({ args }) => machine.text(args.flatMap((part, at) => (at > 0 ? ["/", part] : [part]))),
    "File.dirname": (call) => withPaths(machine, call, ([file = ""]) => path.posix.dirname(file)),
    "File.basename": (call) => withPaths(machine, call, ([file = "", ending]) => path.posix.basename(file, ending)),
    "File.expand_path": (call) => withPaths(machine, call, ([file = "", from = "."]) => path.posix.join(from, file)),
    "Dir.glob": (call) => glob(machine, call),
    "ActiveSupport.Inflector.inflections": (call) => runBlock(machine, call, inflections.configurator(machine)),
  };
  const entries = Object.entries(functions).flatMap(([paths, run]) =>
    paths.split(" ").map((name) => [name, machine.native(name, run)] as const),
  );
  return new Map(entries);
}

/** The project's files that fit a pattern of folders, `*` and `**`. */
export function glob(machine: Machine, call: Call): Value {
  const written = machine.string(call.args[0]);
  const pattern = written === undefined || /[{[?]/.test(written) ? undefined : path.posix.normalize(written);
  const folder = pattern?.replace(/\/?[^/]*(\*.*)?$/, "");
  const source = pattern?.replace(/\*\*\/|\*|\W/g, (part) => ({ "**/": "(.*/)?", "*": "[^/]*" })[part] ?? `\\${part}`);
  const matches = new RegExp(`^${source}$`);
  const files = folder === undefined ? [] : machine.filesUnder(folder).filter((file) => matches.test(file));
  const found = machine.list(
    files.map((file) => machine.literal(file)),
    pattern === undefined,
  );
  return hasBlock(machine, call) ? machine.callMethod(found, "each", { args: [], block: call.block }) : found;
}

function environment(machine: Machine, call: Call): Value | undefined {
  const [name, fallback] = call.args;
  if (!name) return undefined;
  const value = machine.environment(name, fallback);
  const usual = !machine.inUnit && machine.string(fallback) !== undefined ? fallback : undefined;
  if (!hasBlock(machine, call) && !usual) return value;
  return machine.branch(
    machine.isNull(value),
    () => usual ?? runBlock(machine, call, name),
    () => value,
  );
}

function withPaths(machine: Machine, { args }: Call, compute: (paths: string[]) => string): Value {
  const paths = names(machine, args);
  return paths.length === args.length ? machine.literal(compute(paths)) : machine.unknown();
}

function struct(machine: Machine, fields: readonly string[]): Value {
  const cls = machine.makeClass("", []);
  const initialize = ({ receiver, args, keywords }: Call): Value | undefined => {
    for (const [position, name] of fields.entries()) {
      if (receiver) machine.set(receiver, `@${name}`, keywords?.get(name) ?? args[position] ?? machine.literal(null));
    }
    return receiver;
  };
  const toHash = ({ receiver = cls }: Call): Value =>
    machine.record(fields.map((name) => [name, machine.get(receiver, `@${name}`)]));
  machine.define(cls, "initialize", machine.native("initialize", initialize), "instance");
  const toItems = ({ receiver = cls }: Call): Value =>
    machine.list(fields.map((name) => machine.get(receiver, `@${name}`)));
  const methods = { to_h: toHash, deconstruct_keys: toHash, to_a: toItems, deconstruct: toItems };
  for (const [name, run] of Object.entries(methods)) machine.define(cls, name, machine.native(name, run), "instance");
  for (const name of fields) {
    machine.define(cls, name, reader(machine, name), "instance");
    machine.define(cls, `${name}=`, writer(machine, name), "instance");
  }
  return cls;
}
