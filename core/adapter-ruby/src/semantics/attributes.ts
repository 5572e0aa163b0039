// Macros that define accessors and forwarding methods.
import type { Call, Machine, Value } from "@suss/syntax";
import type { Classes } from "./classes.js";
import type { Constants } from "./constants.js";
import { hasBlock, type Methods, names, runBlock, truthOf } from "./methods.js";

export function attributeMacros(machine: Machine, classes: Classes, constants: Constants): Methods {
  const forward = (cls: Value, target: string, name: string, as: string, optional = false): void => {
    const run = (call: Call): Value => {
      const self = call.receiver ?? cls;
      const to = targetOf(self, target);
      const send = (): Value => machine.callMethod(to, name, call);
      return optional ? machine.branch(machine.isNull(to), () => machine.literal(null), send) : send();
    };
    classes.define(cls, as, machine.native(as, run));
  };
  const targetOf = (self: Value, target: string): Value => {
    if (target.startsWith("@")) return machine.get(self, target);
    if (/^[A-Z]/.test(target)) return constants.named(target);
    return machine.callMethod(self, target.replace(/^self\./, ""));
  };

  return {
    "attr attr_reader attr_writer attr_accessor"(cls, call) {
      for (const name of names(machine, call.args)) {
        if (call.name !== "attr_writer") classes.define(cls, name, reader(machine, name));
        if (/writer|accessor/.test(call.name)) classes.define(cls, `${name}=`, writer(machine, name));
      }
      return cls;
    },
    "class_attribute cattr_accessor cattr_reader mattr_accessor mattr_reader"(cls, call) {
      const initial = hasBlock(machine, call) ? runBlock(machine, call) : call.keywords?.get("default");
      for (const name of names(machine, call.args)) classAttribute(machine, cls, name, initial);
      return cls;
    },
    delegate(cls, { args, keywords }) {
      const to = keywords?.get("to");
      const target = to && (machine.string(to) ?? constants.nameOf(to));
      if (!target) return cls;
      const given = machine.primitive(keywords?.get("prefix"));
      const prefix = given ? `${given === true ? target : given}_` : "";
      const optional = machine.primitive(keywords?.get("allow_nil")) === true;
      for (const name of names(machine, args)) forward(cls, target, name, prefix + name, optional);
      return cls;
    },
    def_delegators(cls, { args }) {
      const [target = "", ...forwarded] = names(machine, args);
      for (const name of forwarded) forward(cls, target, name, name);
      return cls;
    },
    def_delegator(cls, { args }) {
      const [target, name, as = name] = names(machine, args);
      if (target && name && as) forward(cls, target, name, as);
      return cls;
    },
  };
}

export function reader(machine: Machine, name: string): Value {
  return machine.native(name, ({ receiver }) => {
    // A class's setting may be made by an initializer, which is not run.
    const isSetting = receiver?.kind === "class" && machine.inUnit && !machine.field(receiver, `@${name}`);
    return receiver && (isSetting ? machine.derive(receiver, name) : machine.get(receiver, `@${name}`));
  });
}

export function writer(machine: Machine, name: string): Value {
  return machine.native(`${name}=`, ({ receiver, args: [value], keywords }) => {
    const written = value ?? machine.record(keywords ?? []);
    if (receiver) machine.set(receiver, `@${name}`, written);
    return written;
  });
}

/** A subclass inherits the value until it sets its own. */
function classAttribute(machine: Machine, cls: Value, name: string, initial: Value | undefined): void {
  const field = `@${name}`;
  const read = ({ receiver = cls }: Call): Value =>
    machine.field(receiver, field) ?? machine.get(machine.classOf(receiver) ?? receiver, field);
  machine.set(cls, field, initial ?? machine.literal(null));
  machine.define(cls, name, machine.native(name, read), "both");
  machine.define(
    cls,
    `${name}?`,
    machine.native(`${name}?`, (call) => truthOf(machine, read(call))),
    "both",
  );
  machine.define(cls, `${name}=`, writer(machine, name), "both");
}
