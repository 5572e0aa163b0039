import { evaluate, isMap, type Lookup, select, unread } from "./evaluate.js";
import type { Block } from "./hcl.js";

const MAX_COPIES = 200;

/** One of the things that a block makes. */
export interface Copy {
  /** Its key in `for_each`. Undefined when it stands for all that the block makes. */
  key?: string;
  lookup: Lookup;
}

/** A copy for each member of a known `for_each`, and otherwise one. */
export function copiesOf(block: Block, lookup: Lookup): Copy[] {
  const expression = block.attributes.get("for_each");
  if (!expression) return [{ lookup }];
  const collection = evaluate(expression, lookup);
  const bind =
    (each: object): Lookup =>
    (root, keys) =>
      root === "each" ? select(each, keys) : lookup(root, keys);
  const members = Array.isArray(collection)
    ? collection.map((value): [string, unknown] => [String(value), value])
    : Object.entries(isMap(collection) ? collection : {});
  if (members.length > 0 && members.length <= MAX_COPIES && members.every(([key]) => /^[\w-]+$/.test(key)))
    return members.map(([key, value]) => ({ key, lookup: bind({ key, value }) }));
  const value = typeof collection === "string" && /^\{[^{}]+\}$/.test(collection) ? collection : unread([collection]);
  return [{ lookup: bind({ key: "{each.key}", value }) }];
}

export const suffixOf = ({ key }: Copy): string => (key === undefined ? "" : `[${key}]`);

/** What a reference to a block gives: its one value, or a map of its copies' values. */
export function byCopy(copies: Copy[], read: (copy: Copy) => unknown): unknown {
  const [first] = copies;
  if (first && first.key === undefined) return read(first);
  return Object.fromEntries(copies.map((copy) => [copy.key, read(copy)]));
}
