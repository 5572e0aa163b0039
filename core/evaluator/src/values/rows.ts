// The rows of a query, and the items of a list that a loop made, are known by what they started as. Code can also get at
// one as a plain unknown, by an index or a look-up, and what it adds there shows on none of them.
import type { TypeShape } from "@suss/behavioral-ir";
import type { Run } from "../run.js";
import type { Args, Unknown, Val } from "./types.js";

export const SOME_MORE: { sourceText: string }[] = [{ sourceText: "…" }];

/** Methods that add to a dictionary. */
export const ADDERS: readonly string[] = ["update", "setdefault", "merge!", "store"];

const described = new WeakMap<Val | Args, () => TypeShape>();

/** `subject` is a value, or the call whose result it will be. */
export function describeShape(subject: Val | Args, shape: () => TypeShape): void {
  described.set(subject, shape);
}

export function describeItem(item: Unknown, list: Unknown): void {
  if (isDescribed(list)) described.set(item, () => memberOf(describedShape(list), "0") ?? { type: "unknown" });
}

export function isDescribed(value: Val | undefined): boolean {
  if (value?.kind !== "unknown") return false;
  return described.has(value) || (value.madeBy ? described.has(value.madeBy) : isDescribed(value.parent));
}

/** What a pack has said of a value, or of the one that it is a member of. */
export function describedShape(value: Unknown): TypeShape | undefined {
  const own = described.get(value) ?? (value.madeBy && described.get(value.madeBy));
  if (own) return own();
  return value.parent?.kind === "unknown" ? memberOf(describedShape(value.parent), value.key ?? "") : undefined;
}

function memberOf(holder: TypeShape | undefined, key: string): TypeShape | undefined {
  if (holder?.type === "array") return /^\d+$/.test(key) ? holder.items : undefined;
  return holder?.type === "record" && Object.hasOwn(holder.properties, key) ? holder.properties[key] : undefined;
}

/** To be called when fields are added to a value. */
export function noteAddedTo({ unit }: Run, target: Val): void {
  // A step that routes share runs for only one of them.
  if (!unit?.current || unit.segment.wrapper || target.kind !== "unknown") return;
  const isPartOfResult = target.parent !== undefined && target.access?.text.includes(").") === true;
  unit.mayHaveChangedRows ||= isPartOfResult || !(target.access || target.anonymous || target.watch);
}

/** Leaves each record in a shape open, when the unit may have added to it unseen. */
export function asLeftBy(run: Run, shape: TypeShape): TypeShape {
  return run.unit?.mayHaveChangedRows ? opened(shape) : shape;
}

export function opened(shape: TypeShape): TypeShape {
  if (shape.type === "array") return { ...shape, items: opened(shape.items) };
  if (shape.type === "union") return { ...shape, variants: shape.variants.map(opened) };
  if (shape.type !== "record") return shape;
  const properties = Object.entries(shape.properties).map(([name, field]) => [name, opened(field)]);
  return { ...shape, properties: Object.fromEntries(properties), spreads: shape.spreads ?? SOME_MORE };
}
