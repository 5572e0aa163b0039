// A symbol of its own is an empty record, and one from the registry is a text that no program writes.
import { type Machine, type Value, ValueMap } from "@suss/syntax";
import type { Builtins } from "./support.js";

const PREFIX = "%symbol:";

const unique = new ValueMap<true>();

export const SYMBOL_FUNCTIONS: Builtins = {
  "global.Symbol": (machine) => {
    const symbol = machine.record([]);
    unique.set(symbol, true);
    return symbol;
  },
  "global.Symbol.for": (machine, { args }) => {
    const name = machine.string(args[0]);
    return name ? machine.literal(PREFIX + name) : machine.unknown();
  },
};

export function isSymbol(machine: Machine, value: Value): boolean {
  return value.kind === "literal" ? machine.string(value)?.startsWith(PREFIX) === true : unique.has(value);
}
