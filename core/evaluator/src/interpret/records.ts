// Making records, and copying their fields.
import type { Entry, Spread } from "@suss/syntax";
import { noteSpread } from "../clients/spreads.js";
import { LIMITS } from "../limits.js";
import { meets } from "../logic/bdd.js";
import type { Run } from "../run.js";
import { fieldCell, markOpen, push, read, write } from "../values/cells.js";
import { alternatives, mapChoice, narrow } from "../values/choice.js";
import { holds } from "../values/compare.js";
import { ABSENT, cell, isNothing, list, literal, named, object, unknown } from "../values/make.js";
import { isDescribed, noteAddedTo } from "../values/rows.js";
import { guardOf } from "../values/tests.js";
import { truthOf } from "../values/truth.js";
import type { Cell, Fn, Obj, Val } from "../values/types.js";
import { keyOf } from "./collections.js";
import { evaluate } from "./evaluate.js";
import { branch, split } from "./flow.js";
import { getMember } from "./members.js";
import { exportsOf } from "./modules.js";
import { addSetter } from "./setters.js";
import { markEscaped } from "./unknown-calls.js";

/** For a function that is written inside a record at set-up, that record. */
export const recordsHolding = new WeakMap<Fn, Obj>();

/** The class that a field of a record was written under, which its name only stands for. */
const classKeys = new WeakMap<Cell, Val>();

export function evaluateRecord(run: Run, entries: readonly (Entry | Spread)[]): Val {
  const made = object(run);
  for (const entry of entries) {
    if (entry.type === "spread") {
      copyFields(run, made, evaluate(run, entry.value), entries);
      continue;
    }
    const computed = entry.key.type === "literal" ? undefined : evaluate(run, entry.key);
    const key = entry.key.type === "literal" ? String(entry.key.value) : computed && computedKey(made, computed);
    const value = evaluate(run, entry.value);
    if (entry.setter && key !== undefined) {
      addSetter(made, key, value);
      continue;
    }
    const field = cell(run, value, undefined, entry.getter);
    if (key === undefined) markOpen(run, made);
    else made.fields.set(key, field);
    if (computed?.kind === "class") classKeys.set(field, computed);
    if (!run.unit && value.kind === "function" && value.node === entry.value) recordsHolding.set(value, made);
  }
  return made;
}

/** A key from the environment, such as a table's name, is spelled as resources are. It could be any other too. */
function computedKey(record: Obj, key: Val): string | undefined {
  if (key.kind !== "unknown" || !key.variable) return keyOf(key);
  record.open = true;
  return `{${key.variable}}`;
}

/** `written` is the literal that the source is spread into, if it is. */
export function copyFields(run: Run, target: Val, source: Val, written: readonly (Entry | Spread)[] = []): void {
  noteAddedTo(run, target);
  split(run, source, (each) => {
    // In `...(wanted && { a })`, `wanted` is spread only where it is false.
    if (each.kind === "unknown" && !meets(run.path.bdd, truthOf(run, each).bdd)) return undefined;
    const isKnown = each.kind === "literal" || each.kind === "test" || (each.kind === "object" && !each.open);
    if (!isKnown && each.kind !== "module" && target.kind === "object") {
      const isFirst = !target.open && target.origin.isUnit;
      noteSpread(run, target, each);
      markOpen(run, target);
      if (isFirst && each.kind === "unknown" && isDescribed(each)) target.spread = each;
      if (run.unit) forgetDefaults(run, target, written);
    }
    if (!isKnown && target.kind === "unknown") markEscaped(run, target);
    if (target.kind !== "object" && target.kind !== "function" && target.kind !== "unknown") return undefined;
    for (const [name, value] of entriesOf(run, each) ?? []) {
      const copy = (one: Val): undefined =>
        one === ABSENT ? undefined : void write(run, fieldCell(run, target, name), one);
      if (alternatives(value).includes(ABSENT)) split(run, value, copy);
      else copy(value);
    }
    return undefined;
  });
}

/**
 * Unknown fields are about to be laid over a record. A default of nothing is there to be replaced, and so is a switch, as in
 * `{ ...defaults, ...stored }`. One that stands in the same literal, as in `{ ok: true, ...details }`, is kept. So are names
 * and statuses, which most such records leave alone.
 */
function forgetDefaults(run: Run, record: Obj, written: readonly (Entry | Spread)[]): void {
  const isSwitch = (value: Val): boolean => value.kind === "literal" && (value.value === true || !value.value);
  const isWritten = (name: string): boolean =>
    written.some((entry) => entry.type !== "spread" && entry.key.type === "literal" && entry.key.value === name);
  for (const [name, value] of entriesOf(run, record) ?? []) {
    const field = fieldCell(run, record, name);
    if (isNothing(value)) write(run, field, unknown(run));
    else if (alternatives(value).every(isSwitch) && !isWritten(name)) write(run, field, named(run, name));
  }
}

export function entriesOf(run: Run, value: Val | undefined): [string, Val][] | undefined {
  if (value?.kind === "module") return exportsOf(run, value);
  if (value?.kind !== "object" && value?.kind !== "class") return undefined;
  const entries: [string, Val][] = [];
  for (const [name, field] of value.fields ?? []) {
    const held = field.getter ? getMember(run, value, name) : read(run, field);
    if (held !== ABSENT) entries.push([name, held]);
  }
  return entries;
}

/** A list with an item for each field. One that is set under a condition is listed under it. */
export function listEntries(
  run: Run,
  holder: Val,
  item: (name: string, held: Val, classKey?: Val) => Val | undefined,
): Val {
  const made = list(run, [], holder.kind === "object" ? holder.open : holder.kind !== "module");
  for (const [name, held] of entriesOf(run, holder) ?? []) {
    const add = (): undefined => {
      const field = holder.kind === "object" ? holder.fields.get(name) : undefined;
      const value = item(name, narrow(run, held), field && classKeys.get(field));
      if (value) push(run, made, value);
    };
    if (holder.kind === "object" && alternatives(held).includes(ABSENT))
      branch(run, guardOf(holds(run, holder, literal(name))), add);
    else add();
  }
  return made;
}

/** Instances are not copied, nor is what lies past the first few hundred values. */
export function deepCopy(run: Run, value: Val): Val {
  const copies = new Map<Val, Val>();
  const copy = (given: Val): Val => mapChoice(run, given, (one) => copies.get(one) ?? copyOne(one)) as Val;
  const copyOne = (one: Val): Val => {
    if (copies.size > LIMITS.valuesCopied) return one;
    if (one.kind === "list") {
      const made = list(run, [], one.open);
      copies.set(one, made);
      made.items = one.items.map((item) => ({ ...item, value: copy(item.value) }));
      return made;
    }
    if (one.kind !== "object" || one.cls) return one;
    const made = object(run);
    made.open = one.open;
    copies.set(one, made);
    for (const [name, held] of entriesOf(run, one) ?? []) made.fields.set(name, cell(run, copy(held)));
    return made;
  };
  return copy(value);
}
