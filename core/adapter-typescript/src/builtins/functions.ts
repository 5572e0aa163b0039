import type { Arguments, Machine, Value } from "@suss/syntax";
import { argument, type Builtins, method, named } from "./support.js";

export const FUNCTION_METHODS: Builtins = {
  bind: method((machine, self, { args: [receiver, ...args] }) =>
    args.length > 0 && machine.libraryPath(self)?.startsWith("<")
      ? machine.native("bound", (call) => machine.call(self, { args: [...args, ...call.args] }))
      : machine.bind(self, receiver, args),
  ),
  call: method((machine, self, { args, open }) => invoke(machine, self, args[0], { args: args.slice(1), open })),
  apply: method((machine, self, { args }) => invoke(machine, self, args[0], spreadOf(machine, args[1]))),
};

export const SCHEDULING_FUNCTIONS: Builtins = {
  ...named("global.setImmediate global.queueMicrotask global.process.nextTick", (machine, call) => {
    // The callback's errors never reach the caller.
    machine.promise(() => machine.call(argument(machine, call, 0), { args: call.args.slice(1) }));
    return machine.unknown();
  }),
  "global.Reflect.apply": (machine, call) =>
    invoke(machine, argument(machine, call, 0), call.args[1], spreadOf(machine, call.args[2])),
};

function spreadOf(machine: Machine, list: Value | undefined): Arguments {
  const known = machine.items(list);
  if (known || machine.isNothing(list)) return { args: known ?? [] };
  return { args: list?.kind === "unknown" ? [machine.unknown()] : machine.possibleItems(list), open: true };
}

/** `Base.call(this, …)` is how a constructor function runs its base's. */
function invoke(machine: Machine, fn: Value, receiver: Value | undefined, { args, open }: Arguments): Value {
  const initialiser =
    fn.kind === "class" && receiver?.kind === "object" ? machine.method(fn, "constructor") : undefined;
  // A library's method that works with no `this` is bound to the object that it was read from.
  const isBound = fn.kind === "unknown" && machine.isNothing(receiver);
  return machine.call(initialiser ?? fn, { args, open, receiver: isBound ? undefined : receiver });
}
