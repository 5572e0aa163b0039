// `Map` and `URLSearchParams` are records that answer to other methods.

import type { Machine, Value } from "@suss/syntax";
import { ValueMap } from "@suss/syntax";
import { mapped } from "./arrays.js";
import { ownEntries } from "./objects.js";
import { argument, type Builtins, method, named, unary } from "./support.js";

interface Keyed {
  readonly className: string;
  /** The keys that are no plain strings, by the field that holds their value. */
  readonly keys: Map<string, Value>;
}

const keyed = new ValueMap<Keyed>();

export function isKeyed(value: Value, className?: string): boolean {
  const found = keyed.get(value);
  return found !== undefined && (className === undefined || found.className === className);
}

export const KEYED_METHODS: Builtins = {
  get: method((machine, self, call) => {
    const value = machine.split(argument(machine, call, 0), (key) => machine.index(self, fieldFor(machine, self, key)));
    return isKeyed(self, "URLSearchParams") && machine.isNothing(value) ? machine.literal(null) : value;
  }),
  has: method((machine, self, call) =>
    machine.split(argument(machine, call, 0), (key) => machine.compare("in", fieldFor(machine, self, key), self)),
  ),
  ...named(
    "set append",
    method((machine, self, call) => {
      store(machine, self, argument(machine, call, 0), argument(machine, call, 1));
      return self;
    }),
  ),
  ...named(
    "delete clear sort getAll",
    method((machine, self, { name }) => {
      if (name === "delete" || name === "clear") machine.forget(self);
      return machine.unknown();
    }),
  ),
  entries: method(pairsOf),
  keys: method((machine, self) => mapped(machine, pairsOf(machine, self), (pair) => part(machine, pair, 0))),
  values: method((machine, self) => mapped(machine, pairsOf(machine, self), (pair) => part(machine, pair, 1))),
  forEach: method((machine, self, call) => {
    machine.each(pairsOf(machine, self), (pair) => {
      machine.call(argument(machine, call, 0), { args: [part(machine, pair, 1), part(machine, pair, 0), self] });
    });
    return undefined;
  }),
  toString: method(queryString),
};

export const KEYED_FUNCTIONS: Builtins = {
  "global.Map": unary((machine, source) => createKeyed(machine, "Map", source)),
  ...named("global.URLSearchParams url.URLSearchParams", unary(searchParams)),
};

export function searchParams(machine: Machine, source: Value): Value {
  const text = machine.string(source);
  if (text === undefined) return createKeyed(machine, "URLSearchParams", source);
  const pairs = [...new URLSearchParams(text)].map((pair) => machine.list(pair.map((item) => machine.literal(item))));
  return createKeyed(machine, "URLSearchParams", machine.list(pairs));
}

export function queryString(machine: Machine, params: Value): Value {
  const pairs = ownEntries(machine, params).map(([key, value]) => ["&", `${key}=`, value]);
  return machine.text([...pairs.flat(), ...(machine.isOpen(params) ? ["&", machine.unknown()] : [])].slice(1));
}

export function pairsOf(machine: Machine, self: Value): Value {
  const keys = keyed.get(self)?.keys;
  return machine.listEntries(self, (field, value) => machine.list([keys?.get(field) ?? machine.literal(field), value]));
}

function createKeyed(machine: Machine, className: string, source: Value): Value {
  const isPlain = source.kind === "object" && !isKeyed(source);
  const pairs = isPlain || isKeyed(source) ? pairsOf(machine, source) : source;
  const self = machine.record([], !machine.isNothing(source) && !machine.items(pairs));
  keyed.set(self, { className, keys: new Map() });
  const add = (pair: Value): void => store(machine, self, part(machine, pair, 0), part(machine, pair, 1));
  // A loop would also stand for the items that are not known, and stops early in a long list.
  const isConditional = pairs.kind === "list" && !machine.isOpen(pairs) && !machine.items(pairs);
  if (isConditional) machine.each(pairs, add);
  else if (pairs.kind === "list") machine.possibleItems(pairs).forEach(add);
  return self;
}

function store(machine: Machine, self: Value, key: Value, value: Value): void {
  machine.split(key, (one) => void machine.setIndex(self, fieldFor(machine, self, one), value));
}

/** A key that would hide a method, or is an object, is kept under a name of its own. */
function fieldFor(machine: Machine, self: Value, key: Value): Value {
  const keys = keyed.get(self)?.keys;
  if (!keys || key.kind === "unknown" || key.kind === "text" || key.kind === "test") return key;
  const text = key.kind === "literal" ? String(machine.primitive(key)) : undefined;
  const plain = text !== undefined && text !== "size" && !(text in KEYED_METHODS);
  const field = plain ? text : `%${text ?? [...keys].find(([, known]) => known === key)?.[0].slice(1) ?? keys.size}`;
  if (!keys.has(field)) keys.set(field, key);
  return machine.literal(field);
}

function part(machine: Machine, pair: Value, position: number): Value {
  return machine.index(pair, machine.literal(position));
}
