// A wrapper often gives back `{ ...body, status }`. What its callers read of that, they read of the body.
import type { Obj, Unknown, Val } from "../values/types.js";

const bodies = new WeakMap<Val, Unknown>();

/** To be called before something that is not known is spread into a record. */
export function noteSpread(record: Obj, source: Val): void {
  if (source.kind === "unknown" && source.watch && !source.central && !record.open) bodies.set(record, source);
  else bodies.delete(record);
}

/** The body that every other field of the record comes from. */
export function bodyBehind(record: Val): Unknown | undefined {
  return bodies.get(record);
}
