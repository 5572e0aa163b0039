import { type BehavioralSummary, boundaryLabel } from "@suss/behavioral-ir";
import { groupBy, uniqueBy } from "../collections.js";
import { byPlace, sideAt } from "../deployed/sites.js";
import { type Finding, finding, sideOf } from "../finding.js";
import { type Pass, type PassResult, unitOf } from "../pass.js";
import { compareCopies, twinsOf } from "./copies.js";
import { selectorMismatches, unknownFields, unusedFields } from "./fields.js";
import { reachedLazily } from "./lazy-relations.js";
import { withoutOthersQueries } from "./mixins.js";
import { type Access, sameSystem, type Table, tablesOf } from "./tables.js";
import { pairAccesses, type Tie } from "./uses.js";

export const storagePass: Pass = {
  checkAll,
  checkPair(provider, consumer) {
    const { doubtful } = pairAccesses([provider, consumer], tablesOf([provider]));
    return [...unknownFields(doubtful, []), ...selectorMismatches(doubtful)];
  },
};

function checkAll(summaries: readonly BehavioralSummary[]): PassResult {
  const tables = tablesOf(summaries);
  const { uses, doubtful, unnamed, unmatched, ties } = pairAccesses(summaries, tables);
  const byTable = groupBy(uses, ({ table }) => table);
  const copies = compareCopies(tables);
  const reaches = unnamed.map((site) => ({ site, mayReach: reachOf(site, tables) }));
  const readLazily = reachedLazily(tables, byTable);
  return {
    findings: [
      ...unknownFields(withoutOthersQueries(doubtful, uses, tables), tables),
      ...selectorMismatches(doubtful),
      ...[...byTable.keys()].flatMap((table) => {
        if (readLazily.has(table)) return [];
        const all = [table, ...copies.of(table), ...twinsOf(table, tables)].flatMap((one) => byTable.get(one) ?? []);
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
