// Which table each access reaches. A helper's accesses are listed by every unit that calls it, so there are very many,
// and what is found for one unit is kept for as long as that unit and the tables stay the same.
import type { BehavioralSummary } from "@suss/behavioral-ir";
import { hasHole, shortName } from "../deployed/names.js";
import { Runtimes } from "../deployed/runtimes.js";
import { fileOf, sitesByUnit } from "../deployed/sites.js";
import { remembered } from "../remembering.js";
import { isPlainlyRight, type Use } from "./fields.js";
import { type Access, findTables, followRelations, type Table } from "./tables.js";

export interface Tie {
  site: Access;
  name: string;
  tables: [Table, ...Table[]];
}

interface Paired {
  uses: Use[];
  /** Those of the uses that may name a wrong field. */
  doubtful: Use[];
  unnamed: Access[];
  unmatched: Access[];
  ties: Tie[];
}

/** A path names a query, and the relations that it goes through. */
interface Relations {
  /** The paths on which a query says which fields it wants. */
  narrowed: string[];
  whole: { path: string; use: Use }[];
}

/** Reading a relation is a use of whole rows of its table, unless the same query says which fields it wants. */
export function pairAccesses(summaries: readonly BehavioralSummary[], tables: Table[]): Paired {
  const runtimes = new Runtimes(summaries);
  const units = sitesByUnit(summaries, "storage-access").map((sites) =>
    pairUnit(sites, tables, sites[0] && runtimes.of(sites[0].summary).length > 0 ? runtimes : undefined),
  );
  const narrowed = new Set(units.flatMap((unit) => unit.narrowed));
  const whole = units.flatMap((unit) => unit.whole).filter(({ path }) => !narrowed.has(path));
  return {
    uses: units.flatMap(({ uses }) => uses).concat(whole.map(({ use }) => use)),
    doubtful: units.flatMap(({ doubtful }) => doubtful),
    unnamed: units.flatMap(({ unnamed }) => unnamed),
    unmatched: units.flatMap(({ unmatched }) => unmatched),
    ties: units.flatMap(({ ties }) => ties),
  };
}

const pairUnit = remembered((sites: Access[], tables: Table[], runtimes: Runtimes | undefined): Paired & Relations => {
  const found: Omit<Paired, "doubtful"> = { uses: [], unnamed: [], unmatched: [], ties: [] };
  for (const site of sites) {
    const { semantics, transport } = site.effect.binding;
    // Nothing declares a store that lives in the process itself.
    if (semantics.name !== "storage" || transport === "in-process") continue;
    const { container } = semantics;
    if (!container) found.unnamed.push(site);
    for (const name of container ? (runtimes?.resolve(container, site.summary) ?? [shortName(container)]) : []) {
      const [first, ...others] = findTables(tables, name, site);
      const table = first && others.length === 0 && followRelations(tables, first, site.interaction.relationPath ?? []);
      if (table) found.uses.push({ table, site });
      else if (!first) found[hasHole(name) ? "unnamed" : "unmatched"].push(site);
      else if (others.length > 0) found.ties.push({ site, name, tables: [first, ...others] });
    }
  }
  return { ...found, doubtful: found.uses.filter((use) => !isPlainlyRight(use)), ...relationsOf(found.uses, tables) };
});

function relationsOf(uses: readonly Use[], tables: Table[]): Relations {
  const found: Relations = { narrowed: [], whole: [] };
  for (const { table, site } of uses) {
    const { interaction, effect } = site;
    const { kind, fields, relationPath = [] } = interaction;
    if (kind !== "read" || fields.length === 0) continue;
    const pathTo = (...last: string[]): string =>
      [fileOf(site), effect.location?.start, ...relationPath, ...last].join();
    if (relationPath.length > 0) found.narrowed.push(pathTo());
    for (const name of fields) {
      const related = table.byName.get(name)?.relation && followRelations(tables, table, [name]);
      if (!related) continue;
      const use = { table: related, site: { ...site, interaction: { ...interaction, fields: ["*"] } } };
      found.whole.push({ path: pathTo(name), use });
    }
  }
  return found;
}
