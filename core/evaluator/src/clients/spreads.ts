// A wrapper often gives back `{ ...body, status }` or `{ ...client, baseUrl }`. What its callers read of that record, they
// read of what was spread into it.
import type { Run } from "../run.js";
import type { Obj, Unknown, Val } from "../values/types.js";
import { isClient } from "./given-clients.js";

const bodies = new WeakMap<Val, Unknown>();
const clients = new WeakMap<Val, Unknown>();

/** To be called before something that is not known is spread into a record. */
export function noteSpread(run: Run, record: Obj, source: Val): void {
  if (source.kind === "unknown" && source.access?.isOfPack && isClient(run, source)) clients.set(record, source);
  if (!run.unit?.pending) return;
  if (source.kind === "unknown" && source.watch && !source.central && !record.open) bodies.set(record, source);
  else bodies.delete(record);
}

/** The body that every other field of the record comes from. */
export function bodyBehind(record: Val): Unknown | undefined {
  return bodies.get(record);
}

/** The client whose methods the record was given. */
export function clientBehind(record: Val): Unknown | undefined {
  return clients.get(record);
}
