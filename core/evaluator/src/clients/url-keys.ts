// In `send("LIST_NOTES")`, the caller spells no part of the URL, and yet it is the one that chooses it.
import type { UnitState } from "../units/state.js";
import type { Val } from "../values/types.js";

const ADDRESS_FIELDS = ["url", "path", "endpoint", "uri"];

/** Notes the key by which an entry is taken from a table, if the entry is or holds an address. */
export function noteUrlKey(unit: UnitState, key: Val, entry: Val | undefined): void {
  const isAddress =
    entry?.kind === "object" ? ADDRESS_FIELDS.some((name) => entry.fields.has(name)) : entry && unit.matters?.(entry);
  if (isAddress) unit.urlKeys = (unit.urlKeys ?? new Set<Val>()).add(key);
}
