import type { Machine, Value } from "@suss/syntax";
import { allArguments, hasBlock, hasItems, type Methods } from "./methods.js";

/** After one of these, nothing is known of a list's items. */
const FORGETS = [
  "[]= unshift prepend insert delete delete_at delete_if keep_if clear replace fill",
  "map! collect! select! filter! reject! slice! compact! compact_blank! flatten! uniq!",
].join(" ");

export function listMethods(machine: Machine): Methods {
  const nil = machine.literal(null);
  const rebuilt = (self: Value, change: (items: readonly Value[]) => readonly Value[]): Value =>
    machine.list(change(machine.possibleItems(self)), !machine.items(self));
  const flatten = (self: Value): Value => {
    const inner = machine
      .possibleItems(self)
      .map((item) => (item.kind === "list" ? flatten(item) : machine.list([item])));
    return concatenated(machine, machine.items(self) ? inner : [...inner, machine.list([], true)]);
  };
  return {
    "to_a to_ary to_set lazy": (self) => self,
    "<< push append add"(self, call) {
      for (const item of allArguments(machine, call)) machine.push(self, item);
      return self;
    },
    concat(self, { args }) {
      for (const other of args) machine.each(other, (item) => machine.push(self, item));
      return self;
    },
    [FORGETS](self) {
      machine.forget(self);
      return machine.unknown();
    },
    "pop shift": (self, { name, args }) => machine.take(self, args.length > 0 ? undefined : name === "pop" ? -1 : 0),
    "extract_options!"(self) {
      const last = machine.items(self)?.at(-1);
      return last?.kind === "object" ? machine.take(self, -1) : machine.record([], !machine.items(self));
    },
    "size length count"(self, call) {
      const items = call.args.length > 0 || hasBlock(machine, call) ? undefined : machine.items(self);
      return items && machine.literal(items.length);
    },
    "empty?": (self) => (self.kind === "list" ? machine.not(hasItems(machine, self)) : undefined),
    "first last second"(self, { name, args }) {
      if (name === "first" && args.length === 0 && !machine.isOpen(self))
        return machine.index(self, machine.literal(0));
      const items = args.length === 0 ? machine.items(self) : undefined;
      return items && (items.at(name === "last" ? -1 : Number(name === "second")) ?? nil);
    },
    "include? member?": (self, { args: [item] }) => item && machine.compare("in", item, self),
    "exclude?": (self, { args: [item] }) => item && machine.not(machine.compare("in", item, self)),
    join(self, { args: [separator] }) {
      const items = machine.items(flatten(self));
      if (!items) return machine.string(separator) === "/" ? machine.joinSegments(self) : undefined;
      return machine.text(items.flatMap((item, at) => (at > 0 && separator ? [separator, item] : [item])));
    },
    flatten,
    reverse: (self) => rebuilt(self, (items) => [...items].reverse()),
    uniq: (self) =>
      rebuilt(self, (items) => [...new Map(items.map((item) => [machine.primitive(item) ?? item, item])).values()]),
    compact(self) {
      if (machine.inUnit && machine.items(self)) {
        const present = machine.list([]);
        machine.each(self, (item) =>
          machine.branch(machine.not(machine.isNull(item)), () => void machine.push(present, item)),
        );
        return present;
      }
      const kept = machine.possibleItems(self).filter((item) => !machine.isNothing(item));
      const certain = kept.every((item) => machine.truth(machine.isNull(item)) === false);
      return machine.list(kept, !certain || !machine.items(self));
    },
    sort(self) {
      const words = machine.items(self)?.map((item) => machine.string(item));
      if (!words?.every((word) => word !== undefined)) return undefined;
      return machine.list(words.sort().map((word) => machine.literal(word)));
    },
    "| union including": (self, { args }) => machine.callMethod(concatenated(machine, [self, ...args]), "uniq"),
    "without excluding": (self, { args }) => difference(machine, self, flatten(machine.list(args))),
  };
}

export function concatenated(machine: Machine, lists: readonly Value[]): Value {
  const items = lists.flatMap((list) => (list.kind === "unknown" ? [] : machine.possibleItems(list)));
  return machine.list(
    items,
    lists.some((list) => !machine.items(list)),
  );
}

export function difference(machine: Machine, list: Value, removed: Value): Value {
  const verdicts = machine.possibleItems(list).map((item) => ({
    item,
    removed: machine.truth(machine.compare("in", item, removed)),
  }));
  const kept = verdicts.filter((verdict) => verdict.removed === false).map(({ item }) => item);
  return machine.list(kept, !machine.items(list) || verdicts.some((verdict) => verdict.removed === undefined));
}
