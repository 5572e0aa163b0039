// Arrays, and sets, which are kept as lists.
import type { Call, Machine, Value } from "@suss/syntax";
import { isKeyed, pairsOf } from "./keyed.js";
import { sorted } from "./sorting.js";
import { argument, type Builtin, type Builtins, method, named, primitives, unary } from "./support.js";

/** A search through more items than this is left undecided, because each item nests one more condition. */
const SEARCH_LIMIT = 64;
/** The same where the answer is only yes or no, and no item is given back. */
const TEST_LIMIT = 8;

type Visit = (item: Value, index: Value) => Value;

function withCallback(run: (machine: Machine, self: Value, visit: Visit, call: Call) => Value | undefined): Builtin {
  return method((machine, self, call) => {
    const visit: Visit = (item, index) =>
      machine.call(argument(machine, call, 0), { args: [item, index, self], receiver: call.args[1] });
    return run(machine, self, visit, call);
  });
}

/** A method that only rearranges items. It is run on a copy when they and the arguments are known. */
const rearranged = method((machine, self, { name, args }) => {
  const items = machine.items(self);
  const known = primitives(machine, args);
  if (!items || !known)
    return name === "at" ? machine.derive(self, name, args) : machine.list(machine.possibleItems(self), true);
  const result: Value | Value[] | undefined = Reflect.apply(items[name as "slice"], [...items], known);
  return Array.isArray(result) ? machine.list(result) : result;
});

const changed = method((machine, self, { name, args }) => {
  for (const item of name === "splice" ? args.slice(2) : []) machine.push(self, item);
  machine.forget(self);
  return machine.unknown();
});

export const ARRAY_METHODS: Builtins = {
  forEach: withCallback((machine, self, visit) => void machine.each(self, visit)),
  map: withCallback(mapped),
  flatMap: withCallback((machine, self, visit) => flattened(machine, mapped(machine, self, visit))),
  filter: withCallback((machine, self, visit) => {
    const kept = machine.list([], !machine.inUnit && !machine.items(self));
    machine.each(self, (item, index) => void machine.branch(visit(item, index), () => void machine.push(kept, item)));
    return kept;
  }),
  find: withCallback((machine, self, visit, call) => search(machine, self, call, visit, (item) => item, undefined)),
  findIndex: withCallback((machine, self, visit, call) => search(machine, self, call, visit, (_, index) => index, -1)),
  some: withCallback((machine, self, visit, call) =>
    search(machine, self, call, visit, () => machine.literal(true), false),
  ),
  every: withCallback((machine, self, visit, call) =>
    search(
      machine,
      self,
      call,
      (item, index) => machine.not(visit(item, index)),
      () => machine.literal(false),
      true,
    ),
  ),
  indexOf: method((machine, self, call) =>
    search(
      machine,
      self,
      call,
      (item) => machine.compare("eq", argument(machine, call, 0), item),
      (_, index) => index,
      -1,
    ),
  ),
  ...named("reduce reduceRight", method(reduced)),
  ...named(
    "includes has",
    method((machine, self, call) => machine.compare("in", argument(machine, call, 0), self)),
  ),
  ...named("slice at toReversed", rearranged),
  reverse: method((machine, self, call) => {
    const items = machine.items(self);
    if (!items) return rearranged(machine, call);
    for (const [index, item] of items.toReversed().entries()) machine.setIndex(self, machine.literal(index), item);
    // The change may be one that was not followed, as under a condition.
    return machine.items(self) ? self : machine.list(items.toReversed());
  }),
  pop: method((machine, self) => machine.take(self, -1)),
  shift: method((machine, self) => machine.take(self, 0)),
  ...named("sort toSorted", method(sorted)),
  ...named("splice delete clear fill", changed),
  findLast: method((machine, self, { args }) =>
    machine.callMethod(machine.callMethod(self, "toReversed"), "find", { args }),
  ),
  ...named(
    "findLastIndex lastIndexOf",
    method((machine) => machine.unknown()),
  ),
  ...named(
    "push add",
    method((machine, self, { name, args, open }) => {
      for (const item of args) machine.push(self, item);
      if (open) machine.each(machine.list([], true), (item) => machine.push(self, item));
      return name === "add" ? self : lengthOf(machine, self);
    }),
  ),
  unshift: method((machine, self, { args }) => {
    const items = machine.items(self);
    for (const item of args) machine.push(self, item);
    if (!items) machine.forget(self);
    for (const [index, item] of items ? [...args, ...items].entries() : [])
      machine.setIndex(self, machine.literal(index), item);
    return lengthOf(machine, self);
  }),
  concat: method((machine, self, { args }) => flattened(machine, machine.list([self, ...args]))),
  flat: method((machine, self, { args }) =>
    flattened(machine, args.length > 0 ? flattened(machine, flattened(machine, self)) : self),
  ),
  ...named(
    "join toString",
    method((machine, self, { args }) => {
      const parts = machine.items(self)?.flatMap((item) => [args[0] ?? ",", machine.isNothing(item) ? "" : item]);
      if (parts) return machine.text(parts.slice(1));
      const path = machine.string(args[0]) === "/" ? machine.joinSegments(self) : undefined;
      return path ?? machine.derive(self, "join", args, machine.type("text"));
    }),
  ),
  values: method((_, self) => self),
  keys: method((machine, self) => mapped(machine, self, (_, index) => index)),
  entries: method((machine, self) => mapped(machine, self, (item, index) => machine.list([index, item]))),
};

export const ARRAY_FUNCTIONS: Builtins = {
  "global.Array": (machine, { args }) => (args.length === 1 ? machine.list([], true) : machine.list(args)),
  "global.Array.of": (machine, { args }) => machine.list(args),
  "global.Array.from": unary((machine, source, { args: [, fn] }) => {
    const items = isKeyed(source)
      ? pairsOf(machine, source)
      : source.kind === "object"
        ? machine.list([], true)
        : source;
    return mapped(machine, items, (item, index) => (fn ? machine.call(fn, { args: [item, index] }) : item));
  }),
  "global.Array.isArray": unary((machine, value) =>
    value.kind === "unknown" ? machine.typeTest(value, "array") : machine.literal(value.kind === "list"),
  ),
  "global.Set": unary((machine, source) => {
    if (machine.isNothing(source)) return machine.list([]);
    const known = primitives(machine, machine.items(source));
    if (known) return machine.list([...new Set(known)].map((item) => machine.literal(item)));
    return mapped(machine, source, (item) => item);
  }),
};

export function lengthOf(machine: Machine, value: Value): Value {
  const length = (machine.string(value) ?? machine.items(value))?.length;
  return length === undefined ? machine.derive(value, "length", [], machine.type("number")) : machine.literal(length);
}

export function mapped(machine: Machine, list: Value, visit: Visit): Value {
  const items = machine.items(list);
  if (items) return machine.list(items.map((item, index) => visit(item, machine.literal(index))));
  // In a unit, a list that a loop over unknown items fills becomes open by that.
  const results = machine.list([], !machine.inUnit);
  machine.each(list, (item, index) => machine.push(results, visit(item, index)));
  return results;
}

function flattened(machine: Machine, list: Value): Value {
  const parts = machine.possibleItems(list);
  // A library's own value, such as middleware, is one item. Any other unknown may be a list.
  const mayBeList = (part: Value): boolean => part.kind === "unknown" && machine.libraryPath(part) === undefined;
  const flat = machine.list([], !machine.items(list) || parts.some(mayBeList));
  const add = (part: Value): void => {
    machine.split(part, (one) => {
      if (one.kind === "list") machine.each(one, (item) => machine.push(flat, item));
      // A part of a body may be a list or an item, and what is read of it next must not be taken for either.
      else machine.push(flat, one.kind === "unknown" && machine.holdsBody(one) ? machine.unknown() : one);
      return undefined;
    });
  };
  if (machine.inUnit && !machine.items(list)) machine.each(list, add);
  else parts.forEach(add);
  return flat;
}

function search(
  machine: Machine,
  list: Value,
  call: Call,
  test: Visit,
  found: Visit,
  otherwise: boolean | number | undefined,
): Value {
  const items = machine.items(list);
  if (!items) machine.each(list, test);
  const limit = typeof otherwise === "boolean" ? TEST_LIMIT : SEARCH_LIMIT;
  let open = 0;
  const from = (start: number): Value => {
    for (let position = start; items && position < items.length && open < limit; position++) {
      const [item, index] = [items[position] as Value, machine.literal(position)];
      const fits = test(item, index);
      if (machine.truth(fits) === false) continue;
      open++;
      return machine.branch(
        fits,
        () => found(item, index),
        () => from(position + 1),
      );
    }
    return items && open < limit ? machine.literal(otherwise) : machine.derive(list, call.name, call.args);
  };
  return from(0);
}

function reduced(machine: Machine, self: Value, call: Call): Value {
  const step = (total: Value, item: Value, index: Value): Value =>
    machine.call(argument(machine, call, 0), { args: [total, item, index, self] });
  const items = machine.items(self);
  const initial = call.args[1];
  if (!items) {
    machine.each(self, (item, index) => void step(initial ?? machine.unknown(), item, index));
    return machine.unknown();
  }
  const entries = call.name === "reduceRight" ? [...items.entries()].reverse() : [...items.entries()];
  const first = initial ?? entries.shift()?.[1] ?? machine.literal(undefined);
  return entries.reduce((total, [index, item]) => step(total, item, machine.literal(index)), first);
}
