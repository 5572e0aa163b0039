import { type BehavioralSummary, boundaryLabel } from "@suss/behavioral-ir";
import { groupBy, uniqueBy } from "../collections.js";
import { hasHole } from "../deployed/names.js";
import { Runtimes } from "../deployed/runtimes.js";
import { byPlace, fileOf, sideAt, sitesOf } from "../deployed/sites.js";
import { type Finding, finding, sideOf } from "../finding.js";
import { type Pass, type PassResult, unitOf } from "../pass.js";
import { remembered } from "../remembering.js";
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
    pairs: [...byTable].flatMap(([table, ofTable]) => {
      const served = { key: boundaryLabel(table.binding), semantics: "storage", provider: unitOf(table.summary) };
      return Array.from(new Set(ofTable.map(({ site }) => site.summary)), (user) => ({
        ...served,
        consumer: unitOf(user),
      }));
    }),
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
      const { candidates, use } = targetOf(site, tables, name);
      if (use) result.uses.push(use);
      else if (!candidates[0]) result[hasHole(name) ? "unnamed" : "unmatched"].push(site);
      else if (candidates.length > 1) result.ties.push({ site, name, tables: [candidates[0], ...candidates.slice(1)] });
    }
  }
  return result;
}

const targetOf = remembered((site: Access, tables: Table[], name: string): { candidates: Table[]; use?: Use } => {
  const candidates = findTables(tables, name, site);
  const only = candidates.length === 1 ? candidates[0] : undefined;
  const table = only && followRelations(tables, only, site.interaction.relationPath ?? []);
  return { candidates, use: table && { table, site } };
});

/** Reading a relation fetches whole rows of its table, unless the same query says which fields it wants. */
function wholeRelations(uses: readonly Use[], tables: Table[]): Use[] {
  const reads = uses
    .filter(({ site }) => site.interaction.kind === "read" && site.interaction.fields.length > 0)
    .map((use) => relationsRead(use, tables));
  const narrowed = new Set(reads.map(({ path }) => path));
  return reads
    .flatMap(({ below }) => below)
    .filter(({ path }) => !narrowed.has(path))
    .map(({ use }) => use);
}

/** A path names a query, and the relations that it goes through. */
const relationsRead = remembered(
  ({ table, site }: Use, tables: Table[]): { path: string; below: { path: string; use: Use }[] } => {
    const { interaction, effect } = site;
    const path = [fileOf(site), effect.location?.start, ...(interaction.relationPath ?? [])].join();
    const below = interaction.fields.flatMap((name) => {
      const related = table.byName.get(name)?.relation && followRelations(tables, table, [name]);
      if (!related) return [];
      return {
        path: `${path},${name}`,
        use: { table: related, site: { ...site, interaction: { ...interaction, fields: ["*"] } } },
      };
    });
    return { path, below };
  },
);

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
