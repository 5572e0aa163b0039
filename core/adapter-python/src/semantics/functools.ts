import type { Call, Value } from "@suss/syntax";
import type { Builtin } from "./runtime.js";

export const partial: Builtin = ({ args: [fn, ...fixed], keywords }, { machine }) => {
  if (!fn) return undefined;
  if (!keywords?.size && fn.kind === "function") return machine.bind(fn, undefined, fixed);
  const made = machine.native(machine.nameOf(fn) ?? "partial", (call) =>
    machine.call(fn, {
      args: [...fixed, ...call.args],
      keywords: new Map([...(keywords ?? []), ...(call.keywords ?? [])]),
    }),
  );
  machine.set(made, "func", fn);
  machine.set(made, "args", machine.list(fixed));
  machine.set(made, "keywords", machine.record(keywords ?? []));
  return made;
};

export const partialMethod: Builtin = ({ args: [method, ...fixed], keywords = [] }, { machine }) =>
  method &&
  machine.native(machine.nameOf(method) ?? "partialmethod", (call) =>
    machine.call(method, {
      receiver: call.receiver,
      args: [...fixed, ...call.args],
      keywords: new Map([...keywords, ...(call.keywords ?? [])]),
    }),
  );

export const singleDispatch: Builtin = ({ args: [general] }, { machine }) => {
  if (!general) return undefined;
  /** A subclass comes before its bases. */
  const variants: { cls: Value; fn: Value }[] = [];
  const add = (cls: Value | undefined, fn: Value | undefined): Value | undefined => {
    if (cls && fn) variants.unshift({ cls, fn });
    variants.sort((a, b) => machine.ancestors(b.cls).length - machine.ancestors(a.cls).length);
    return fn;
  };
  const register = ({ args: [first, second] }: Call): Value | undefined => {
    if (second) return add(first, second);
    if (first?.kind === "function") return add(machine.signature(first)?.parameters[0]?.annotation, first);
    return machine.native("register", ({ args: [fn] }) => add(first, fn));
  };
  const dispatch = (call: Call, at: number): Value => {
    const [variant, subject] = [variants[at], call.args[0]];
    if (!variant || !subject) return machine.call(general, call);
    return machine.branch(
      machine.instanceOf(subject, variant.cls),
      () => machine.call(variant.fn, call),
      () => dispatch(call, at + 1),
    );
  };
  const dispatcher = machine.native(machine.nameOf(general) ?? "dispatch", (call) => dispatch(call, 0));
  machine.set(dispatcher, "register", machine.native("register", register));
  return dispatcher;
};
