import { groupBy } from "../collections.js";

export interface MatchedUp<Item> {
  pairs: [before: Item, after: Item][];
  removed: Item[];
  added: Item[];
}

/** Pairs the items of two lists by each key in turn, in order within a key. An undefined key pairs with nothing. */
export function matchUp<Item>(
  before: readonly Item[],
  after: readonly Item[],
  keys: readonly ((item: Item, side: "before" | "after") => string | undefined)[],
): MatchedUp<Item> {
  const pairs: [Item, Item][] = [];
  let [removed, added] = [[...before], [...after]];
  for (const keyOf of keys) {
    if (removed.length === 0 || added.length === 0) break;
    const waiting = groupBy(removed, (item) => keyOf(item, "before"));
    waiting.delete(undefined);
    const taken = new Set<Item>();
    added = added.filter((item) => {
      const earlier = waiting.get(keyOf(item, "after"))?.shift();
      if (earlier === undefined) return true;
      pairs.push([earlier, item]);
      taken.add(earlier);
      return false;
    });
    removed = removed.filter((item) => !taken.has(item));
  }
  return { pairs, removed, added };
}
