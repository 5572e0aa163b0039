import type { Machine, Value } from "@suss/syntax";
import { isKeyed, pairsOf } from "./keyed.js";
import { assignTo } from "./prototypes.js";
import { argument, type Builtin, type Builtins, firstArgument, method, named, unary } from "./support.js";

export const assignAll: Builtin = (machine, call) => {
  const target = argument(machine, call, 0);
  for (const source of call.args.slice(1)) assignTo(machine, target, source);
  return target;
};

const hasOwn = method((machine, self, call) => machine.compare("in", argument(machine, call, 0), self));

export const OBJECT_METHODS: Builtins = {
  hasOwnProperty: hasOwn,
  toString: method((machine, self) => machine.derive(self, "toString", [], machine.type("text"))),
};

export const OBJECT_FUNCTIONS: Builtins = {
  ...named("global.Object.keys global.Object.getOwnPropertyNames global.Reflect.ownKeys", unary(keysOf)),
  "global.Object.values": unary((machine, object, call) => listed(machine, object, call.name, (_, value) => value)),
  "global.Object.entries": unary((machine, object, call) =>
    listed(machine, object, call.name, (key, value) => machine.list([key, value])),
  ),
  "global.Object.assign": assignAll,
  ...named("freeze seal preventExtensions", firstArgument, "global.Object."),
  "global.Object": firstArgument,
  "global.structuredClone": (machine, call) => machine.deepCopy(argument(machine, call, 0)),
  // A proxy around a library's client nearly always hands its calls on.
  "global.Proxy": unary((machine, target) => (machine.libraryPath(target) ? target : machine.unknown())),
  "global.Object.hasOwn": (machine, call) =>
    machine.compare("in", argument(machine, call, 1), argument(machine, call, 0)),
  "global.Object.prototype.hasOwnProperty": hasOwn,
  "global.Object.is": (machine, call) => machine.compare("eq", argument(machine, call, 0), argument(machine, call, 1)),
  "global.Object.fromEntries": unary((machine, source) => {
    if (source.kind === "unknown") return machine.derive(source, "Object.fromEntries");
    const pairs = isKeyed(source) ? pairsOf(machine, source) : source;
    const object = machine.record([], !machine.items(pairs));
    machine.each(pairs, (pair) => {
      machine.setIndex(object, machine.index(pair, machine.literal(0)), machine.index(pair, machine.literal(1)));
    });
    return object;
  }),
  "global.Object.defineProperty": unary((machine, object, call) => {
    defineProperty(machine, object, argument(machine, call, 1), call.args[2]);
    return object;
  }),
  "global.Object.defineProperties": unary((machine, object, { args }) => {
    for (const [key, descriptor] of machine.entries(args[1]) ?? [])
      defineProperty(machine, object, machine.literal(key), descriptor);
    return object;
  }),
  "global.Reflect.set": unary((machine, object, call) => {
    machine.setIndex(object, argument(machine, call, 1), argument(machine, call, 2));
    return machine.literal(true);
  }),
};

function defineProperty(machine: Machine, object: Value, key: Value, descriptor: Value | undefined): void {
  const getter = machine.field(descriptor, "get");
  const value = getter ? machine.call(getter, { args: [], receiver: object }) : machine.field(descriptor, "value");
  if (value) machine.setIndex(object, key, value);
}

/** The fields of an object or the exports of a module, without the helpers of lowering. */
export function ownEntries(machine: Machine, object: Value): (readonly [string, Value])[] {
  return (machine.entries(object) ?? []).filter(([key]) => !isHidden(key));
}

function isHidden(key: string): boolean {
  return key.startsWith("%") || key === "__esModule";
}

export function keysOf(machine: Machine, object: Value): Value {
  return listed(machine, object, "keys", (key) => key);
}

function listed(machine: Machine, object: Value, name: string, item: (key: Value, value: Value) => Value): Value {
  if (object.kind === "unknown" || object.kind === "text") return machine.derive(object, `Object.${name}`);
  if (object.kind !== "list")
    return machine.listEntries(object, (key, value) => (isHidden(key) ? undefined : item(machine.literal(key), value)));
  const items = machine.possibleItems(object).map((value, at) => item(machine.literal(String(at)), value));
  return machine.list(items, machine.isOpen(object));
}
