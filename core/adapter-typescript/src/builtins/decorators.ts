// TypeScript's decorators, and the `reflect-metadata` functions with which they leave notes.
import type { Call, Machine, Value } from "@suss/syntax";
import { argument, type Builtin, type Builtins, named } from "./support.js";

/**
 * Takes a class, a member's name, whether that is static, and its decorators from the innermost on. When all of them
 * are the project's, they may replace the method. A library's gets the class, and never hides what it is written on.
 */
export const decorate: Builtin = (machine, { args: [cls, name, isStatic, ...decorators] }) => {
  if (!cls || !name) return undefined;
  const key = machine.string(name) ?? "";
  const side = machine.primitive(isStatic) ? "class" : "instance";
  const original = side === "class" ? machine.field(cls, key) : machine.method(cls, key);
  let descriptor = machine.record(original ? [["value", original]] : []);
  let prototype: Value | undefined;
  for (const decorator of decorators) {
    if (decorator.kind === "function") prototype ??= side === "class" ? cls : machine.allocate(cls);
    const target = (decorator.kind === "function" && prototype) || cls;
    const returned = machine.call(decorator, { args: [target, name, descriptor] });
    if (returned.kind === "object" && machine.field(returned, "value")) descriptor = returned;
  }
  if (side === "instance")
    for (const [field, value] of machine.entries(prototype) ?? []) machine.define(cls, field, value, side);
  const method = machine.field(descriptor, "value");
  const isOwn = decorators.every(({ kind }) => kind === "function");
  if (isOwn && method?.kind === "function" && method !== original) machine.define(cls, key, method, side);
  return undefined;
};

export const METADATA_FUNCTIONS: Builtins = {
  "global.Reflect.defineMetadata": (machine, { args: [key, value, target, member] }) => {
    const field = fieldFor(machine, key, member);
    if (field && target && value) machine.set(machine.classOf(target) ?? target, field, value);
    return undefined;
  },
  ...named("getMetadata getOwnMetadata", (machine, call) => metadata(machine, call), "global.Reflect."),
  ...named(
    "hasMetadata hasOwnMetadata",
    (machine, call) => machine.not(machine.isNull(metadata(machine, call))),
    "global.Reflect.",
  ),
};

/** Notes on a class and on its instances are kept together. */
function metadata(machine: Machine, call: Call): Value {
  const field = fieldFor(machine, call.args[0], call.args[2]);
  const target = argument(machine, call, 1);
  const holder = machine.classOf(target) ?? target;
  if (!field || (holder.kind !== "class" && holder.kind !== "function")) return machine.unknown();
  const line = call.name.includes("Own") ? [holder] : machine.ancestors(holder);
  const found = line.map((each) => machine.field(each, field)).find(Boolean);
  // The compiler and libraries leave notes too, and requests read them.
  return found ?? (machine.inUnit || field.includes("design:") ? machine.unknown() : machine.literal(undefined));
}

function fieldFor(machine: Machine, key: Value | undefined, member: Value | undefined): string | undefined {
  const [name, place] = [machine.string(key), machine.isNothing(member) ? "" : machine.string(member)];
  return name === undefined || place === undefined ? undefined : `%metadata:${place} ${name}`;
}
