import type { Call, Machine, Value } from "@suss/syntax";

/** A built-in method. Giving undefined makes its result an unknown that is derived from the receiver. */
export type Method = (self: Value, call: Call) => Value | undefined;
export type Methods = Record<string, Method>;

/** Natives by name. A key lists the names of one method, separated by spaces. */
export function natives(machine: Machine, ...tables: readonly Methods[]): Map<string, Value> {
  const found = new Map<string, Value>();
  for (const [names, method] of tables.flatMap((table) => Object.entries(table))) {
    for (const name of names.split(" ")) {
      const run = (call: Call): Value => {
        const self = call.receiver ?? machine.literal(null);
        return method(self, call.name === name ? call : { ...call, name }) ?? machine.derive(self, name, call.args);
      };
      found.set(name, machine.native(name, run));
    }
  }
  return found;
}

/** The positional arguments, with any keywords as a last hash. */
export function allArguments(machine: Machine, { args, keywords, open }: Call): readonly Value[] {
  return keywords?.size ? [...args, machine.record(keywords, open)] : args;
}

/** The names among the arguments, which may be given in arrays. */
export function names(machine: Machine, args: readonly Value[]): string[] {
  return args.flatMap((arg) => machine.possibleItems(arg)).flatMap((item) => machine.string(item) ?? []);
}

export function runBlock(machine: Machine, { block }: Call, ...args: Value[]): Value {
  return block && !machine.isNothing(block) ? machine.call(block, { args }) : (args[0] ?? machine.literal(null));
}

export function hasBlock(machine: Machine, { block }: Call): boolean {
  return !machine.isNothing(block);
}

export function isHash(machine: Machine, value: Value): boolean {
  return value.kind === "object" && machine.classOf(value) === undefined;
}

export function truthOf(machine: Machine, value: Value): Value {
  return machine.not(machine.not(value));
}

/** True when any test is. A later test is only made where the earlier ones failed. */
export function some<Item>(machine: Machine, items: readonly Item[], test: (item: Item) => Value): Value {
  const from = (position: number): Value => {
    const item = items[position];
    if (item === undefined) return machine.literal(false);
    return machine.branch(
      test(item),
      () => machine.literal(true),
      () => from(position + 1),
    );
  };
  return from(0);
}

/** Of a list whose items were added under conditions, this is the test that one of those holds. */
export function hasItems(machine: Machine, list: Value): Value {
  return machine.compare("gt", machine.derive(list, "size"), machine.literal(0));
}
