import type { Call, Machine, Value } from "@suss/syntax";
import { primitives } from "./support.js";

const MOST_COMPARED = 50;

/** Items whose order is not known stay as they are: what they are matters more than where they stand. */
export function sorted(machine: Machine, self: Value, { name, args: [comparator] }: Call): Value {
  const items = machine.items(self);
  const order = items && (comparator ? byComparator(machine, items, comparator) : byText(machine, items));
  if (!order) return self;
  if (name === "toSorted") return machine.list(order);
  for (const [index, item] of order.entries())
    if (item !== items[index]) machine.setIndex(self, machine.literal(index), item);
  return self;
}

function byText(machine: Machine, items: readonly Value[]): Value[] | undefined {
  return primitives(machine, items)
    ?.toSorted()
    .map((item) => machine.literal(item));
}

function byComparator(machine: Machine, items: readonly Value[], comparator: Value): Value[] | undefined {
  let isKnown = items.length <= MOST_COMPARED;
  const order = items.toSorted((a, b) => {
    const sign = isKnown ? machine.number(machine.call(comparator, { args: [a, b] })) : undefined;
    isKnown = sign !== undefined;
    return sign ?? 0;
  });
  return isKnown ? order : undefined;
}
