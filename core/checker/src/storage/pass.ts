import { type BehavioralSummary, boundaryLabel } from "@suss/behavioral-ir";
import { groupBy, uniqueBy } from "../collections.js";
import { hasHole } from "../deployed/names.js";
import { Runtimes } from "../deployed/runtimes.js";
import { byPlace, fileOf, sideAt, sitesOf } from "../deployed/sites.js";
import { type Finding, finding, sideOf } from "../finding.js";
import { type Pass, type PassResult, unitOf } from "../pass.js";
import { compareCopies } from "./copies.js";
import { selectorMismatches, type Use, unknownFields, unusedFields } from "./fields.js";
import { type Access, findTables, followRelations, sameSystem, type Table, tablesOf } from "./tables.js";

export const storagePass: Pass = {
  checkAll,
  checkPair(provider, consumer) {
    const { uses } = pairAccesses([provider, consumer], tablesOf([provider]));
    return [...unknownFields(uses, []), ...selectorMismatches(uses)];
  },
};

function checkAll(summaries: readonly BehavioralSummary[]): PassResult {
  const tables = tablesOf(summaries);
  const { uses, unnamed, unmatched, ties } = pairAccesses(summaries, tables);
  const byTable = groupBy([...uses, ...wholeRelations(uses, tables)], ({ table }) => table);
  const copies = compareCopies(tables);
  const reaches = unnamed.map((site) => ({ site, mayReach: reachOf(site, tables) }));
  return {
    findings: [
      ...unknownFields(uses, tables),
      ...selectorMismatches(uses),
      ...[...byTable.keys()].flatMap((table) => {
        const all = [table, ...copies.of(table)].flatMap((one) => byTable.get(one) ?? []);
        const strays = reaches.filter(({ mayReach }) => mayReach(table)).map(({ site }) => site);
        return unusedFields(table, all, strays);
      }),
      ...copies.findings,
      ...byPlace(ties, ({ name }) => name).map(([tie]) => ambiguity(tie)),
    ],
    pairs: [...byTable].flatMap(([table, ofTable]) =>
      uniqueBy(ofTable, ({ site }) => site.summary).map(({ site }) => ({
        key: boundaryLabel(table.binding),
        semantics: "storage",
        provider: unitOf(table.summary),
        consumer: unitOf(site.summary),
      })),
    ),
    unmatched: {
      providers: tables
        .filter((table) => !byTable.has(table))
        .map(({ summary, binding }) => ({ ...unitOf(summary), key: boundaryLabel(binding) })),
      consumers: uniqueBy(
        unmatched.map(({ summary, effect }) => ({ ...unitOf(summary), key: boundaryLabel(effect.binding) })),
        (unit) => JSON.stringify(unit),
      ),
    },
    runtimeNamedCrossings: unnamed.map(({ summary, effect }) => ({
      ...unitOf(summary),
      callee: effect.callee ?? boundaryLabel(effect.binding),
    })),
  };
}

interface Tie {
  site: Access;
  name: string;
  tables: [Table, ...Table[]];
}

function pairAccesses(
  summaries: readonly BehavioralSummary[],
  tables: Table[],
): { uses: Use[]; unnamed: Access[]; unmatched: Access[]; ties: Tie[] } {
  const runtimes = new Runtimes(summaries);
  const result: ReturnType<typeof pairAccesses> = { uses: [], unnamed: [], unmatched: [], ties: [] };
  for (const site of sitesOf(summaries, "storage-access")) {
    const { semantics } = site.effect.binding;
    // Nothing declares a store that lives in the process itself.
    if (semantics.name !== "storage" || site.effect.binding.transport === "in-process") continue;
    if (!semantics.container) result.unnamed.push(site);
    for (const name of semantics.container ? runtimes.resolve(semantics.container, site.summary) : []) {
      const [first, ...others] = findTables(tables, name, site);
      if (!first) result[hasHole(name) ? "unnamed" : "unmatched"].push(site);
      else if (others.length > 0) result.ties.push({ site, name, tables: [first, ...others] });
      else {
        const table = followRelations(tables, first, site.interaction.relationPath ?? []);
        if (table) result.uses.push({ table, site });
      }
    }
  }
  return result;
}

/** Reading a relation fetches whole rows of its table, unless the same query says which fields it wants. */
function wholeRelations(uses: readonly Use[], tables: Table[]): Use[] {
  const pathOf = (site: Access, ...more: string[]): string =>
    [fileOf(site), site.effect.location?.start, ...(site.interaction.relationPath ?? []), ...more].join();
  const reads = uses.filter(({ site }) => site.interaction.kind === "read" && site.interaction.fields.length > 0);
  const narrowed = new Set(reads.filter(({ site }) => site.interaction.relationPath).map(({ site }) => pathOf(site)));
  const whole: Use[] = [];
  for (const { table, site } of reads) {
    for (const name of site.interaction.fields) {
      const related =
        table.byName.get(name)?.relation && !narrowed.has(pathOf(site, name)) && followRelations(tables, table, [name]);
      if (related)
        whole.push({ table: related, site: { ...site, interaction: { ...site.interaction, fields: ["*"] } } });
    }
  }
  return whole;
}

/** Whether an access whose table is not known could be to this one. SQL that did not parse still names its tables. */
function reachOf({ effect, interaction }: Access, tables: Table[]): (table: Table) => boolean {
  const { semantics } = effect.binding;
  const words = interaction.possibleFields?.map((word) => word.toLowerCase()) ?? [];
  const isNamed = ({ physicalName }: Table): boolean => words.includes(physicalName.toLowerCase());
  const namesNone = !tables.some(isNamed);
  return (table) =>
    semantics.name === "storage" && sameSystem(semantics, table.semantics) && (namesNone || isNamed(table));
}

function ambiguity({ site, name, tables }: Tie): Finding {
  return finding("ambiguousProvider", {
    boundary: site.effect.binding,
    provider: sideOf(tables[0].summary),
    consumer: sideAt(site),
    description: `"${name}" could be any of ${tables.map((table) => table.name).join(", ")}, so it is compared with none of them`,
  });
}
