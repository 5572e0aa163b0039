// Iteration over arrays, hashes, ranges and unknowns. A block runs for each known item, and once for any others.
import type { Call, Machine, Value } from "@suss/syntax";
import { hasBlock, hasItems, type Methods, runBlock, some, truthOf } from "./methods.js";

export function enumerableMethods(machine: Machine, listOf: (collection: Value) => Value): Methods {
  const nil = machine.literal(null);
  /** Gives the collection, or the value of a `break`. */
  const visit = (self: Value, run: (item: Value, index: Value) => void): Value =>
    machine.breakable(() => {
      machine.each(listOf(self), run);
      return self;
    });
  const collect = (self: Value, add: (item: Value, push: (value: Value) => void) => void): Value => {
    const result = machine.list([], !machine.inUnit && !machine.items(listOf(self)));
    visit(self, (item) => add(item, (value) => machine.push(result, value)));
    return result;
  };
  const keep = (self: Value, test: (item: Value) => Value): Value =>
    collect(self, (item, push) => {
      machine.branch(test(item), () => {
        push(item);
        return nil;
      });
    });
  /** Runs the block for what it does, where the result is not worked out. */
  const opaque = (self: Value, call: Call): Value | undefined => {
    if (!hasBlock(machine, call)) return undefined;
    visit(self, (item) => runBlock(machine, call, item));
    return machine.unknown();
  };

  return {
    "each each_pair reverse_each each_with_index"(self, call) {
      const indexed = call.name === "each_with_index";
      if (!hasBlock(machine, call)) {
        if (!indexed) return self;
        const pairs = machine.items(listOf(self))?.map((item, index) => machine.list([item, machine.literal(index)]));
        return pairs && machine.list(pairs);
      }
      return visit(self, (item, index) => runBlock(machine, call, item, ...(indexed ? [index] : [])));
    },
    each_with_object(self, call) {
      const memo = call.args[0] ?? machine.record(call.keywords ?? []);
      visit(self, (item) => runBlock(machine, call, item, memo));
      return memo;
    },
    "map collect": (self, call) =>
      hasBlock(machine, call) ? collect(self, (item, push) => push(runBlock(machine, call, item))) : undefined,
    flat_map: (self, call) => machine.callMethod(machine.callMethod(self, "map", call), "flatten"),
    filter_map: (self, call) => {
      const mapped = machine.callMethod(self, "map", call);
      return machine.items(mapped) ? keep(mapped, (item) => item) : machine.callMethod(mapped, "compact");
    },
    "select filter find_all reject"(self, call) {
      if (self.kind === "unknown") return opaque(self, call);
      const test = (item: Value): Value => runBlock(machine, call, item);
      const kept = keep(self, (item) => (call.name === "reject" ? machine.not(test(item)) : test(item)));
      return self.kind === "object" ? machine.callMethod(kept, "to_h") : kept;
    },
    "find detect"(self, call) {
      const items = machine.items(listOf(self));
      if (!items) return opaque(self, call);
      const from = (position: number): Value => {
        const item = items[position];
        return item
          ? machine.branch(
              runBlock(machine, call, item),
              () => item,
              () => from(position + 1),
            )
          : nil;
      };
      return from(0);
    },
    "any? none? all?"(self, call) {
      const list = listOf(self);
      const items = call.args.length === 0 ? machine.items(list) : undefined;
      if (!items) {
        const asksForItems = call.name !== "all?" && call.args.length === 0 && !hasBlock(machine, call);
        if (!asksForItems || !holdsOnlyTrue(machine, list)) return opaque(self, call);
        return call.name === "any?" ? hasItems(machine, list) : machine.not(hasItems(machine, list));
      }
      const test = (item: Value): Value => truthOf(machine, runBlock(machine, call, item));
      if (call.name === "all?") return machine.not(some(machine, items, (item) => machine.not(test(item))));
      return call.name === "any?" ? some(machine, items, test) : machine.not(some(machine, items, test));
    },
    "reduce inject"(self, call) {
      const items = machine.items(listOf(self));
      if (!hasBlock(machine, call)) return undefined;
      if (!items) {
        visit(self, (item) => runBlock(machine, call, machine.unknown(), item));
        return machine.unknown();
      }
      const [first = nil, ...others] = [...call.args, ...items];
      return others.reduce((memo, item) => runBlock(machine, call, memo, item), first);
    },
    "to_h index_with index_by"(self, call) {
      if (self.kind !== "list" && !hasBlock(machine, call)) return self;
      const result = machine.record([], !machine.items(listOf(self)));
      visit(self, (item) => {
        const made = hasBlock(machine, call) ? runBlock(machine, call, item) : (call.args[0] ?? item);
        const part = (position: number): Value => machine.index(made, machine.literal(position));
        if (call.name === "to_h") machine.setIndex(result, part(0), part(1));
        else if (call.name === "index_by") machine.setIndex(result, made, item);
        else machine.setIndex(result, item, made);
      });
      return result;
    },
    "sort_by group_by partition min_by max_by sum each_slice each_cons take_while drop_while": opaque,
  };
}

function holdsOnlyTrue(machine: Machine, list: Value): boolean {
  return (
    list.kind === "list" && !machine.isOpen(list) && machine.possibleItems(list).every((item) => machine.truth(item))
  );
}
