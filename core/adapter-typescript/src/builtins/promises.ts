import type { Machine, Value } from "@suss/syntax";
import { mapped } from "./arrays.js";
import { argument, type Builtin, type Builtins, method, named } from "./support.js";

export const PROMISE_METHODS: Builtins = {
  // biome-ignore lint/suspicious/noThenProperty: this is a table of methods, and is never awaited.
  then: method((machine, self, { args }) => chain(machine, self, args[0], args[1])),
  catch: method((machine, self, { args }) => chain(machine, self, undefined, args[0])),
  // The promise's own code has run by now, so the callback can run once for all the ways in which that ended.
  finally: method((machine, self, { args }) =>
    machine.promise(() => {
      settle(machine, args[0], machine.literal(undefined));
      return machine.awaited(self);
    }),
  ),
};

const anyOf: Builtin = (machine, call) =>
  machine.promise(() => {
    const [first, ...others] = machine.possibleItems(call.args[0]);
    return first ? earliest(machine, first, others) : machine.unknown();
  });

export const PROMISE_FUNCTIONS: Builtins = {
  "global.Promise": (machine, call) =>
    machine.deferred((resolve, reject) => void machine.call(argument(machine, call, 0), { args: [resolve, reject] })),
  "global.Promise.resolve": (machine, call) => machine.promise(() => machine.awaited(argument(machine, call, 0))),
  "global.Promise.reject": (machine, call) => machine.promise(() => machine.raise(argument(machine, call, 0))),
  "global.Promise.all": (machine, call) =>
    machine.promise(() => mapped(machine, argument(machine, call, 0), (item) => machine.awaited(item))),
  "global.Promise.allSettled": (machine, call) =>
    machine.promise(() => mapped(machine, argument(machine, call, 0), (item) => outcomeOf(machine, item))),
  ...named("race any", anyOf, "global.Promise."),
  "util.promisify": (machine, call) => promisified(machine, argument(machine, call, 0)),
};

function chain(machine: Machine, promise: Value, onValue: Value | undefined, onError: Value | undefined): Value {
  return machine.promise(() => {
    if (machine.isNothing(onError)) return settle(machine, onValue, machine.awaited(promise));
    return machine.attemptThen(
      () => machine.awaited(promise),
      (error) => settle(machine, onError, error),
      (value) => settle(machine, onValue, value),
    );
  });
}

function settle(machine: Machine, callback: Value | undefined, value: Value): Value {
  return !callback || machine.isNothing(callback) ? value : machine.awaited(machine.call(callback, { args: [value] }));
}

function earliest(machine: Machine, first: Value, [next, ...later]: readonly Value[]): Value {
  if (!next) return machine.awaited(first);
  return machine.branch(
    machine.undecided("this promise settles first"),
    () => machine.awaited(first),
    () => earliest(machine, next, later),
  );
}

function outcomeOf(machine: Machine, promise: Value): Value {
  const outcome = (status: string, field: string, value: Value): Value =>
    machine.record(Object.entries({ status: machine.literal(status), [field]: value }));
  return machine.attemptThen(
    () => machine.awaited(promise),
    (error) => outcome("rejected", "reason", error),
    (value) => outcome("fulfilled", "value", value),
  );
}

function promisified(machine: Machine, fn: Value): Value {
  // A library function stays itself, so that a pack's row for it still fits.
  if (fn.kind !== "function") return fn;
  return machine.native("promisified", ({ args, receiver }) =>
    machine.deferred((resolve, reject) => {
      const callback = machine.native("callback", (done) => {
        const error = argument(machine, done, 0);
        return machine.branch(
          error,
          () => machine.call(reject, { args: [error] }),
          () => machine.call(resolve, { args: done.args.slice(1) }),
        );
      });
      machine.call(fn, { args: [...args, callback], receiver });
    }),
  );
}
