import type { Use } from "./fields.js";
import { followRelations, type Table } from "./tables.js";

/** The tables whose rows code can get with no query, by way of a row that it has read whole. */
export function reachedLazily(tables: readonly Table[], byTable: ReadonlyMap<Table, readonly Use[]>): Set<Table> {
  const lazy = tables.filter(({ contract }) => contract.lazyRelations);
  const links = lazy.flatMap((from) =>
    from.fields.flatMap(({ name }) => {
      const to = followRelations(tables, from, [name]);
      return to ? { from, to } : [];
    }),
  );
  const readsWhole = ({ site: { interaction } }: Use): boolean =>
    interaction.kind === "read" && interaction.fields.includes("*");
  const reached = new Set(lazy.filter((table) => byTable.get(table)?.some(readsWhole)));
  for (const table of reached) {
    // One end may declare the relation for both.
    for (const { from, to } of links) if (from === table || to === table) reached.add(from).add(to);
  }
  return reached;
}
