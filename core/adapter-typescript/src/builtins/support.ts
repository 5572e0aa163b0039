import type { Call, Machine, Primitive, Value } from "@suss/syntax";

export type Builtin = (machine: Machine, call: Call) => Value | undefined;

/** Methods by name, or functions by access path. */
export type Builtins = Readonly<Record<string, Builtin>>;

export function argument(machine: Machine, call: Call, position: number): Value {
  return call.args[position] ?? machine.literal(undefined);
}

export function method(run: (machine: Machine, self: Value, call: Call) => Value | undefined): Builtin {
  return (machine, call) => run(machine, call.receiver ?? machine.unknown(), call);
}

/** A function of its first argument, run for each value that the argument may have. */
export function unary(run: (machine: Machine, value: Value, call: Call) => Value | undefined): Builtin {
  return (machine, call) => machine.split(argument(machine, call, 0), (value) => run(machine, value, call));
}

export const firstArgument: Builtin = (machine, call) => argument(machine, call, 0);

export function named(names: string, builtin: Builtin, prefix = ""): Builtins {
  return Object.fromEntries(names.split(" ").map((name) => [prefix + name, builtin]));
}

export function isCallable(value: Value | undefined): value is Value {
  return value?.kind === "function" || value?.kind === "native";
}

/** The primitives behind these values, when every one is known. */
export function primitives(machine: Machine, values: readonly Value[] | undefined): Primitive[] | undefined {
  if (!values) return undefined;
  const known = values.map((value) => machine.primitive(value));
  return values.every((value, index) => known[index] !== undefined || value.kind === "literal") ? known : undefined;
}

export function fromData(machine: Machine, data: unknown): Value {
  if (Array.isArray(data)) return machine.list(data.map((item) => fromData(machine, item)));
  if (typeof data !== "object" || data === null) return machine.literal(data as Primitive);
  return machine.record(Object.entries(data).map(([key, item]) => [key, fromData(machine, item)]));
}

/** Keeps one value for each evaluation, such as a built-in class. */
export function perMachine<Result>(create: (machine: Machine) => Result): (machine: Machine) => Result {
  const made = new WeakMap<Machine, Result>();
  return (machine) => {
    const result = made.get(machine) ?? machine.atSetUp(() => create(machine));
    made.set(machine, result);
    return result;
  };
}
