// A member is represented by its value, so that it equals what a request sends. One made of a tuple is an instance.
import type { Value } from "@suss/syntax";
import type { Runtime } from "./runtime.js";

export function defineEnum(cls: Value, python: Runtime): void {
  const { machine } = python;
  const members = new Map<string, Value>();
  for (const [name, written] of machine.ownMembers(cls)) {
    if (name.startsWith("_") || written.kind === "function") continue;
    const value = machine.is(written, "enum.auto()") ? automaticValue(cls, name, members.size + 1, python) : written;
    const member = value.kind === "list" ? instanceFor(cls, name, value, python) : value;
    machine.define(cls, name, member, "both");
    members.set(name, member);
  }
  python.enums.set(cls, members);
  const inherited = machine.ancestors(cls).flatMap((each) => machine.ownMembers(each));
  for (const [name] of inherited.filter(([, { kind }]) => kind === "function"))
    python.enumMethods.set(name, [...(python.enumMethods.get(name) ?? []), cls]);
}

/** A method or property of the one enum that has both it and this value. */
export function enumMember(value: Value, name: string, python: Runtime): Value | undefined {
  const { machine } = python;
  const isSame = (member: Value): boolean => machine.primitive(member) === machine.primitive(value);
  const classes = value.kind === "literal" ? python.enumMethods.get(name) : undefined;
  const [cls, other] = classes?.filter((each) => [...(python.enums.get(each)?.values() ?? [])].some(isSame)) ?? [];
  const method = cls && !other ? machine.method(cls, name) : undefined;
  if (!cls || !method) return undefined;
  // A property is no member of the class itself.
  return machine.field(cls, name) ? machine.bind(method, value) : machine.call(method, { args: [], receiver: value });
}

function instanceFor(cls: Value, name: string, value: Value, { machine }: Runtime): Value {
  const args = machine.items(value);
  if (!args) return value;
  const create = machine.method(cls, "__new__");
  const member = create ? machine.call(create, { args: [cls, ...args] }) : machine.allocate(cls);
  if (member.kind !== "object") return value;
  machine.set(member, "name", machine.literal(name));
  machine.set(member, "value", machine.field(member, "_value_") ?? value);
  if (machine.method(cls, "__init__")) machine.callMethod(member, "__init__", { args });
  return member;
}

function automaticValue(cls: Value, name: string, position: number, { machine }: Runtime): Value {
  const generate = machine.method(cls, "_generate_next_value_");
  if (generate) return machine.call(generate, { args: [machine.literal(name)] });
  return machine.literal(machine.is(cls, "enum.StrEnum") ? name.toLowerCase() : position);
}
