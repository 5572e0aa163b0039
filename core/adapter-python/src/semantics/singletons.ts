// A class that gives every caller the same instance, which therefore outlives a request.
import type { Call, Machine, Value } from "@suss/syntax";

const KEPT_IN = ["_instance", "__instance", "instance", "_instances"];

/** Holds undefined while the instance is being made. */
const instances = new WeakMap<Value, Value | undefined>();

/** Undefined for any other class, and for a call whose arguments may belong to one request. */
export function soleInstance(cls: Value, { args, keywords }: Call, machine: Machine): Value | undefined {
  if (args.length > 0 || keywords?.size) return undefined;
  if (!instances.has(cls) && isSingleton(cls, machine)) {
    instances.set(cls, undefined);
    instances.set(
      cls,
      machine.atSetUp(() => machine.call(cls, { args: [] })),
    );
  }
  return instances.get(cls);
}

function isSingleton(cls: Value, machine: Machine): boolean {
  const line = machine.ancestors(cls).filter(({ kind }) => kind === "class");
  if (machine.method(cls, "__new__")) return line.some((each) => KEPT_IN.some((name) => machine.field(each, name)));
  const metaclassOf = (each: Value): Value | undefined =>
    machine.field(machine.field(each, "__class_keywords__"), "metaclass");
  return line.some((each) => /singleton/i.test(machine.nameOf(metaclassOf(each)) ?? ""));
}
