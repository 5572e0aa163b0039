import type { Call, Slot, Value } from "@suss/syntax";
import { merged } from "./collections.js";
import { defineEnum } from "./enums.js";
import type { Builtin, Runtime } from "./runtime.js";
import { soleInstance } from "./singletons.js";
import { toType } from "./types.js";

export function classDefined(cls: Value, python: Runtime): void {
  const { machine } = python;
  if (machine.is(cls, "enum.{Enum,StrEnum,IntEnum,Flag,IntFlag}")) defineEnum(cls, python);
  else if (machine.is(cls, "{typing,typing_extensions}.NamedTuple")) defineDataClass(cls, python);
  else announceSubclass(cls, python);
}

/** Python tells a base of each new subclass. That is also how a pack learns of a library class's subclasses. */
function announceSubclass(cls: Value, { machine }: Runtime): void {
  const own = new Map(machine.entries(cls));
  if (own.has("__init_subclass__") || machine.ancestors(cls).length === 1) return;
  const hook = machine.get(cls, "__init_subclass__");
  if (machine.isNothing(hook)) return;
  const keywords = new Map(machine.entries(own.get("__class_keywords__")));
  machine.callMethod(cls, "__init_subclass__", { args: [], keywords });
}

/** `@dataclass` or one of its likes in attrs, with or without options. */
export const dataClass: Builtin = ({ args: [cls] }, python) => {
  if (!cls) return python.native("dataclasses.dataclass", dataClass);
  if (cls.kind === "class") defineDataClass(cls, python);
  return cls;
};

function defineDataClass(cls: Value, python: Runtime): void {
  const { machine } = python;
  if (machine.ownMembers(cls).some(([name]) => name === "__init__")) return;
  const initialize = machine.native("__init__", ({ receiver, args, keywords, open }) => {
    if (!receiver) return undefined;
    for (const [position, slot] of machine.declaredFields(cls).entries()) {
      const given = args[position] ?? keywords?.get(slot.name);
      machine.set(receiver, slot.name, given ?? (open ? machine.unknown(slot.annotation) : defaultOf(slot, python)));
    }
    for (const name of ["__post_init__", "__attrs_post_init__"])
      if (machine.method(cls, name)) machine.callMethod(receiver, name);
    return python.none;
  });
  machine.define(cls, "__init__", initialize, "instance");
}

/** `dataclasses.replace`. */
export const replaced: Builtin = ({ args: [instance], keywords = [] }, { machine }) => {
  const cls = instance?.kind === "object" ? machine.classOf(instance) : undefined;
  if (!instance || !cls) return machine.unknown(instance && machine.typeOf(instance));
  const kept = machine.declaredFields(cls).map(({ name }) => [name, machine.get(instance, name)] as const);
  return machine.call(cls, { args: [], keywords: new Map([...kept, ...keywords]) });
};

function defaultOf({ fallback, annotation }: Slot, { machine }: Runtime): Value {
  if (!machine.is(fallback, "{dataclasses.field,attrs.field,attr.field,attr.ib}()"))
    return fallback ?? machine.unknown(annotation);
  const options = machine.madeBy(fallback)?.keywords;
  const factory = options?.get("default_factory") ?? options?.get("factory");
  return factory ? machine.call(factory, { args: [] }) : (options?.get("default") ?? machine.unknown(annotation));
}

/** The calls that are no plain function call or construction. */
export function callObject(callee: Value, call: Call, python: Runtime): Value | undefined {
  // `Box[int](…)` makes a `Box`.
  const generic = python.machine.typeParts(callee);
  if (generic?.form === "annotated" && generic.args[0]) return python.machine.call(generic.args[0], call);
  const { machine } = python;
  if (python.enums.has(callee)) return call.args[0] ?? machine.unknown(toType(callee, python));
  if (callee.kind === "class") {
    if (!machine.is(callee, "{typing,typing_extensions}.TypedDict")) return soleInstance(callee, call, machine);
    return merged([...call.args, machine.record(call.keywords ?? [], call.open)], python);
  }
  const cls = callee.kind === "object" ? machine.classOf(callee) : undefined;
  if (!cls || !machine.method(cls, "__call__")) return undefined;
  return machine.callMethod(callee, "__call__", { args: call.args, keywords: call.keywords });
}

/** A store with its own `__setattr__` and `__getattr__` takes a setting in a box, and gives its current `value`. */
export function unboxedSetting(store: Value, name: string, box: Value, { machine }: Runtime): Value | undefined {
  const cls = store.kind === "object" && box.kind === "object" ? machine.classOf(store) : undefined;
  if (!cls || !machine.classOf(box) || !machine.field(box, "value")) return undefined;
  const isProxy = machine.method(cls, "__setattr__") && machine.method(cls, "__getattr__");
  return isProxy && machine.derive(store, name);
}

/** The field of a function that holds what a library's decorator made of it. */
export const UNREAD_DECORATOR = "__unread_decorator__";

/** What a function, class or instance has beside the members that the project gives it. */
export function objectMember(object: Value, name: string, python: Runtime): Value | undefined {
  const { machine } = python;
  if (object.kind !== "object") {
    if (name === "__mro__" && object.kind === "class") return machine.list(machine.ancestors(object));
    const isName = name === "__name__" || name === "__qualname__";
    if (isName) return machine.literal(machine.nameOf(object) ?? "<lambda>");
    // The decorator may have made it a descriptor or a task, with any attributes.
    const isReplaced = object.kind === "function" && !name.startsWith("__") && machine.field(object, UNREAD_DECORATOR);
    return isReplaced ? machine.derive(object, name) : undefined;
  }
  const cls = machine.classOf(object);
  if (name === "__class__") return cls;
  if (name === "__dict__") return merged([object], python);
  if (!cls || name.startsWith("_") || !machine.method(cls, "__getattr__")) return undefined;
  return machine.callMethod(object, "__getattr__", { args: [machine.literal(name)] });
}
