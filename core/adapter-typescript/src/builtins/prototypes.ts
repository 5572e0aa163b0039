// A function with a prototype is a class that is written in steps. The class is kept in a hidden field of the function,
// and a prototype is an instance whose changes go to its class.
import type { Machine, Value } from "@suss/syntax";
import { argument, type Builtin, type Builtins, unary } from "./support.js";

const CLASS = "%class";
const prototypes = new WeakSet<Value>();

export const PROTOTYPE_FUNCTIONS: Builtins = {
  "util.inherits": unary((machine, child, call) => {
    const parent = argument(machine, call, 1);
    inherit(machine, classFor(machine, child), classFor(machine, parent) ?? parent);
    return machine.literal(undefined);
  }),
  "global.Object.setPrototypeOf": unary((machine, object, { args: [, parent] }) => {
    if (prototypes.has(object)) inherit(machine, machine.classOf(object), machine.classOf(parent));
    return object;
  }),
  "global.Object.create": (machine, { args: [parent] }) => {
    const cls = parent && prototypes.has(parent) ? machine.classOf(parent) : undefined;
    if (cls) return machine.allocate(cls);
    const made = machine.record([], !machine.isNothing(parent));
    if (parent?.kind === "object") machine.assign(made, parent);
    return made;
  },
};

/** The class of what `new` makes of a function, if any code has given it a prototype. */
export function classBehind(machine: Machine, fn: Value): Value | undefined {
  return fn.kind === "function" ? machine.field(fn, CLASS) : undefined;
}

export function prototypeOf(machine: Machine, owner: Value): Value | undefined {
  const cls = classFor(machine, owner);
  const prototype = cls && machine.allocate(cls);
  if (prototype) prototypes.add(prototype);
  return prototype;
}

/** `Owner.prototype.name = value` */
export const setPrototypeMember: Builtin = unary((machine, owner, call) => {
  const [cls, name, value] = [classFor(machine, owner), machine.string(call.args[1]) ?? "", argument(machine, call, 2)];
  if (cls) defineAll(machine, cls, [[name, value]]);
  else machine.set(machine.get(owner, "prototype"), name, value);
  return value;
});

/** `Owner.prototype = value` */
export const setPrototype: Builtin = unary((machine, owner, call) => {
  const [cls, value] = [classFor(machine, owner), argument(machine, call, 1)];
  if (!cls) machine.set(owner, "prototype", value);
  else defineAll(machine, cls, machine.entries(value));
  inherit(machine, cls, machine.classOf(value));
  return value;
});

/** Copies fields as `Object.assign` does. */
export function assignTo(machine: Machine, target: Value, source: Value): void {
  const cls = prototypes.has(target) ? machine.classOf(target) : undefined;
  if (cls) defineAll(machine, cls, machine.entries(source));
  else machine.assign(target, source);
}

function classFor(machine: Machine, owner: Value): Value | undefined {
  if (owner.kind !== "function") return owner.kind === "class" ? owner : undefined;
  if (!classBehind(machine, owner)) machine.set(owner, CLASS, machine.makeClass(machine.nameOf(owner) ?? "", []));
  return classBehind(machine, owner);
}

function defineAll(machine: Machine, cls: Value, members: readonly (readonly [string, Value])[] = []): void {
  for (const [name, value] of members) if (name !== "constructor") machine.define(cls, name, value, "instance");
}

function inherit(machine: Machine, cls: Value | undefined, parent: Value | undefined): void {
  if (cls && parent && !machine.ancestors(parent).includes(cls)) machine.mixIn(cls, parent, "behind");
}
