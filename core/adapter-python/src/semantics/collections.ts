// Lists, tuples and sets are all lists. A dictionary is a record.
import type { Call, Value } from "@suss/syntax";
import { argument, type Method, type Runtime, table } from "./runtime.js";

export function iterate(value: Value, python: Runtime): Value | undefined {
  const members = python.enums.get(value);
  if (members) return python.machine.list([...members.values()]);
  return python.isDictionary(value) ? view(value, python, (key) => key) : undefined;
}

/** A new list of what a loop over the value gives, or of what `map` makes of each item. */
export function toList(value: Value, python: Runtime, map?: (item: Value, index: Value) => Value): Value {
  const { machine } = python;
  const list = machine.list([]);
  machine.each(value, (item, index) => machine.push(list, map ? map(item, index) : item));
  return list;
}

export function extend(list: Value, items: Value | undefined, { machine }: Runtime): void {
  if (items) machine.each(items, (item) => machine.push(list, item));
}

export function merged(sources: readonly Value[], { machine }: Runtime): Value {
  const result = machine.record([]);
  for (const source of sources) machine.assign(result, source);
  return result;
}

export function deleteItem(collection: Value, key: Value, python: Runtime): void {
  const { machine } = python;
  const name = machine.string(key);
  if (name === undefined || !python.isDictionary(collection)) machine.forget(collection);
  else machine.remove(collection, name);
}

function view(dictionary: Value, python: Runtime, item: (key: Value, value: Value) => Value): Value {
  const { machine } = python;
  return machine.listEntries(dictionary, (key, value) => item(python.fromKey(machine.literal(key)), value));
}

function get(self: Value, call: Call, python: Runtime): Value | undefined {
  const { machine } = python;
  const fallback = argument(call, 1, "default");
  if (!call.args[0]) return undefined;
  const value = machine.index(self, python.toKey(call.args[0]));
  if (!fallback || machine.isNothing(fallback)) return value;
  const holdsNone = machine.isNothing(value) && machine.truth(machine.compare("in", python.toKey(call.args[0]), self));
  if (holdsNone) return value;
  return machine.branch(
    machine.isNull(value),
    () => fallback,
    () => value,
  );
}

const forget: Method = (self, _call, { machine }) => {
  machine.forget(self);
  return machine.unknown();
};

/** The items as `sorted` gives them, when they are all known texts or all numbers, and no `key` decides. */
export function inOrder(list: Value, { keywords }: Call, { machine }: Runtime): readonly Value[] | undefined {
  const items = keywords?.has("key") ? undefined : machine.items(list);
  const rank = (item: Value): string | number => machine.number(item) ?? machine.string(item) ?? Number.NaN;
  if (!items || items.some((item) => Number.isNaN(rank(item)))) return undefined;
  const rising = items.toSorted((a, b) => (rank(a) < rank(b) ? -1 : Number(rank(a) > rank(b))));
  return machine.truth(keywords?.get("reverse")) ? rising.reverse() : rising;
}

/** A list whose new order is not known keeps its old one, as its items matter more. */
function reorder(list: Value, items: readonly Value[] | undefined, { machine, none }: Runtime): Value {
  const isCertain = items?.length === machine.items(list)?.length;
  for (const [at, item] of isCertain && !machine.inUnit ? (items?.entries() ?? []) : [])
    machine.setIndex(list, machine.literal(at), item);
  return none;
}

export const LIST_METHODS = table<Method>({
  "append add": (self, { args }, python) => {
    if (args[0]) python.machine.push(self, args[0]);
    return python.none;
  },
  insert: (self, { args }, python) => {
    const [items, at] = [python.machine.items(self), python.machine.number(args[0])];
    if (args[1]) python.machine.push(self, args[1]);
    if (args[1] && at !== undefined) reorder(self, items?.toSpliced(at, 0, args[1]), python);
    return python.none;
  },
  "extend update": (self, { args }, python) => {
    extend(self, args[0], python);
    return python.none;
  },
  pop: (self, { args: [position] }, { machine }) => machine.take(self, position ? machine.number(position) : -1),
  "remove discard clear": forget,
  sort: (self, call, python) => reorder(self, inOrder(self, call, python), python),
  reverse: (self, _call, python) => reorder(self, python.machine.items(self)?.toReversed(), python),
  copy: (self, _call, python) => toList(self, python),
  "index count union difference intersection issubset issuperset isdisjoint": (_self, _call, { machine }) =>
    machine.unknown(),
});

export const DICTIONARY_METHODS = table<Method>({
  get,
  keys: (self, _call, python) => view(self, python, (key) => key),
  values: (self, _call, python) => view(self, python, (_key, value) => value),
  items: (self, _call, python) => view(self, python, (key, value) => python.machine.list([key, value])),
  copy: (self, _call, python) => merged([self], python),
  "clear popitem": forget,
  update: (self, { args, keywords, open }, python) => {
    if (args[0]) python.machine.assign(self, args[0]);
    if (open) python.machine.assign(self, python.machine.unknown());
    for (const [name, value] of keywords ?? []) python.machine.set(self, name, value);
    return python.none;
  },
  setdefault: (self, call, python) => {
    const value = get(self, call, python);
    if (call.args[0] && value) python.machine.setIndex(self, python.toKey(call.args[0]), value);
    return value;
  },
  pop: (self, call, python) => {
    const value = get(self, call, python);
    if (call.args[0]) deleteItem(self, call.args[0], python);
    return value;
  },
});

/** `body.get("name")` on something unknown reads that field. */
export const UNKNOWN_METHODS = table<Method>({
  setdefault: (self, { args: [key] }, { machine }) => {
    const [name, value] = [machine.string(key), machine.unknown()];
    if (name !== undefined) machine.set(self, name, value);
    return value;
  },
  get: (self, call, python) => {
    const isFieldRead = call.args.length <= 2 && /^[\w-]+$/.test(python.machine.string(call.args[0]) ?? "");
    // With any other key it may be a service's method, and so a call that is not read.
    if (!isFieldRead) python.machine.call(python.machine.unknown(), { args: [] });
    const value = isFieldRead ? get(self, call, python) : python.machine.unknown();
    // Asking records that the code allows for a missing value.
    if (value) python.machine.isNull(value);
    return value;
  },
});

export function product(collections: readonly Value[], { machine }: Runtime): Value {
  const list = machine.list([]);
  const add = (chosen: readonly Value[]): void => {
    const next = collections[chosen.length];
    if (next) machine.each(next, (item) => add([...chosen, item]));
    else machine.push(list, machine.list(chosen));
  };
  add([]);
  return list;
}
