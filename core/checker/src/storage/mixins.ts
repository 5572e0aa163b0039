// A mixin's method is read once for each model that has it. Its branches are often each meant for some of them.
import { placeOf } from "../deployed/sites.js";
import { type Use, unknownFields } from "./fields.js";
import type { Table } from "./tables.js";

const OWN_CLASS = /^(self\.class|self\.__class__|type\(self\)|this\.constructor|cls)\./;

/** Leaves out a query on a model's own class that fits another model with the same method. */
export function withoutOthersQueries(doubtful: Use[], uses: readonly Use[], tables: readonly Table[]): Use[] {
  if (!doubtful.some(isOnOwnClass)) return doubtful;
  const fitting = uses.filter((use) => isOnOwnClass(use) && unknownFields([use], tables).length === 0);
  const queries = new Set(fitting.map(queryOf));
  return doubtful.filter((use) => !queries.has(queryOf(use)));
}

function isOnOwnClass({ site }: Use): boolean {
  return OWN_CLASS.test(site.effect.callee ?? "");
}

function queryOf({ site }: Use): string {
  return `${placeOf(site)} ${site.effect.callee}`;
}
