import type { Call, Machine, Value } from "@suss/syntax";
import { allArguments, hasBlock, isHash, type Methods, names, runBlock } from "./methods.js";

type Entries = readonly (readonly [string, Value])[];

/** After one of these, nothing is known of a hash's keys. */
const FORGETS = [
  "clear replace shift delete_if keep_if select! filter! reject! compact! compact_blank! except! slice! extract!",
  "transform_keys! transform_values! deep_transform_keys! deep_transform_values!",
].join(" ");

/** A larger hash is a body, and nobody asks whether any of it is left. */
const MOST_KEYS_TESTED = 6;

export function hashMethods(machine: Machine): Methods {
  const entries = (hash: Value): Entries => machine.entries(hash) ?? [];
  const rebuilt = (self: Value, change: (all: Entries) => Entries): Value =>
    machine.record(change(entries(self)), machine.isOpen(self));
  const listed = (self: Value, item: (key: Value, value: Value) => Value): Value =>
    machine.listEntries(self, (key, value, cls) => item(cls ?? machine.literal(key), value));
  /** What `change` gives for each key, on the paths that have the key. */
  const changed = (self: Value, change: (value: Value, keep: (value: Value) => undefined) => unknown): Value => {
    const result = machine.record([], machine.isOpen(self));
    machine.listEntries(self, (key, value) => {
      change(value, (kept) => void machine.setIndex(result, machine.literal(key), kept));
      return undefined;
    });
    return result;
  };
  const merged = (target: Value, sources: readonly Value[]): Value => {
    for (const source of sources) machine.assign(target, source);
    return target;
  };
  const deepMerged = (self: Value, other: Value): Value => {
    const inner = entries(other).flatMap(([key, value]): Entries => {
      const own = machine.field(self, key);
      return own && isHash(machine, own) && isHash(machine, value) ? [[key, deepMerged(own, value)]] : [];
    });
    return merged(machine.record([]), [self, other, machine.record(inner)]);
  };
  return {
    ...keyedMethods(machine),
    to_hash: (self) => self,
    "symbolize_keys stringify_keys with_indifferent_access": (self) => rebuilt(self, (all) => all),
    "deep_symbolize_keys deep_stringify_keys": (self) => machine.deepCopy(self),
    "as_json to_json": (self, { keywords }) => {
      const [only, except] = [keywords?.get("only"), keywords?.get("except")];
      const narrowed = only ?? except;
      return narrowed
        ? machine.callMethod(self, only ? "slice" : "except", { args: [narrowed] })
        : machine.deepCopy(self);
    },
    to_a: (self) => listed(self, (key, value) => machine.list([key, value])),
    keys: (self) => listed(self, (key) => key),
    values: (self) => listed(self, (_, value) => value),
    each_key: (self, call) => machine.callMethod(machine.callMethod(self, "keys"), "each", call),
    each_value: (self, call) => machine.callMethod(machine.callMethod(self, "values"), "each", call),
    "size length empty?": (self, { name }) => machine.callMethod(machine.callMethod(self, "keys"), name),
    deep_merge: (self, call) => allArguments(machine, call).reduce(deepMerged, self),
    "deep_merge!": (self, call) => merged(self, [machine.callMethod(self, "deep_merge", call)]),
    merge: (self, call) => merged(machine.record([], call.open), [self, ...allArguments(machine, call)]),
    "reverse_merge with_defaults": (self, call) => merged(machine.record([]), [...allArguments(machine, call), self]),
    "merge! update": (self, call) => merged(self, allArguments(machine, call)),
    "reverse_merge! with_defaults! reverse_update": (self, call) =>
      merged(self, [machine.callMethod(self, "reverse_merge", call)]),
    "[]= store"(self, call) {
      const [key, value] = allArguments(machine, call);
      if (key && value) machine.setIndex(self, key, value);
      return value;
    },
    delete(self, { args: [key] }) {
      if (!key) return undefined;
      const value = machine.index(self, key);
      const name = machine.string(key);
      if (name !== undefined) machine.remove(self, name);
      else if (!machine.isNothing(value)) machine.setIndex(self, key, machine.literal(null));
      return value;
    },
    [FORGETS](self) {
      machine.forget(self);
      return self;
    },
    "slice except without"(self, { name, args }) {
      const keys = names(machine, args);
      const unknownKeys = keys.length < args.flatMap((arg) => machine.possibleItems(arg)).length;
      if (unknownKeys) return undefined;
      return rebuilt(self, (all) => all.filter(([key]) => keys.includes(key) === (name === "slice")));
    },
    compact: (self) =>
      machine.inUnit && entries(self).length <= MOST_KEYS_TESTED
        ? changed(self, (value, keep) => machine.branch(machine.not(machine.isNull(value)), () => keep(value)))
        : rebuilt(self, (all) => all.filter(([, value]) => !machine.isNothing(value))),
    transform_values: (self, call) => changed(self, (value, keep) => keep(runBlock(machine, call, value))),
    values_at: (self, { args }) => machine.list(args.map((key) => machine.index(self, key))),
  };
}

/** Reads by key, which mean the same on a hash and on an unknown. */
export function keyedMethods(machine: Machine): Methods {
  const fallback = (call: Call): Value | undefined =>
    hasBlock(machine, call) ? runBlock(machine, call, ...call.args) : allArguments(machine, call)[1];
  return {
    "key? has_key? include? member?": (self, { args: [key] }) => key && machine.compare("in", key, self),
    "[]": (self, { args: [key, ...others] }) => (key && others.length === 0 ? machine.index(self, key) : undefined),
    fetch(self, call) {
      const [key] = call.args;
      if (!key) return undefined;
      if (!hasBlock(machine, call) && allArguments(machine, call).length < 2) return machine.presentEntry(self, key);
      const value = machine.index(self, key);
      const found = isHash(machine, self) ? machine.compare("in", key, self) : machine.not(machine.isNull(value));
      return machine.branch(
        found,
        () => value,
        () => fallback(call),
      );
    },
    dig: (self, { args }) =>
      args.reduce((held, key) => {
        const value = machine.split(held, (one) => (machine.isNothing(one) ? one : machine.index(one, key)));
        // Asking records that the code allows for a missing value.
        machine.isNull(value);
        return value;
      }, self),
  };
}
