import type { Node, Spread } from "@suss/syntax";
import { methodNamedBy } from "../clients/given-clients.js";
import { noteReadOff } from "../clients/noticed-fields.js";
import { noteUrlKey } from "../clients/url-keys.js";
import { groupBy } from "../group-by.js";
import { libraryRead } from "../library/calls.js";
import { LIMITS } from "../limits.js";
import { implies, meets } from "../logic/bdd.js";
import { ROOT, roughJoin } from "../logic/path.js";
import { sourceOf } from "../project/places.js";
import type { Run } from "../run.js";
import { forget, isEmptyCollection, markOpen, outlives, push, write } from "../values/cells.js";
import { alternatives, choice, mapChoice, narrow } from "../values/choice.js";
import { compare } from "../values/compare.js";
import { blankUnknown, isNothing, list, literal, numberOf, unknown } from "../values/make.js";
import { allowAbsence } from "../values/marks.js";
import { derivedFrom, describeArgument, identityOf, refOf } from "../values/refs.js";
import { settled } from "../values/routed.js";
import { noteAddedTo } from "../values/rows.js";
import { guardOf } from "../values/tests.js";
import type { Item, List, Obj, Unknown, Val } from "../values/types.js";
import { itemTypeOf } from "./declared-types.js";
import { evaluate } from "./evaluate.js";
import { branch, branchOnOption, split } from "./flow.js";
import { getMember, ownField, setMember, unknownMember } from "./members.js";
import { entriesOf } from "./records.js";
import { markEscaped } from "./unknown-calls.js";

export function evaluateList(run: Run, items: readonly (Node | Spread)[]): Val {
  const made = list(run, []);
  for (const item of items) {
    if (item.type !== "spread") made.items.push({ value: evaluate(run, item) });
    else spreadInto(run, made, evaluate(run, item.value));
  }
  return made;
}

function spreadInto(run: Run, target: List, source: Val): void {
  const before = target.items.length;
  split(run, source, (each) => void pushAll(run, target, run.semantics.iterate?.(each) ?? each));
  if (source.kind !== "choice" || target.items.length - before <= LIMITS.alternatives) return;
  // Each `if (…) list = [...list, item]` would double the list, as its alternatives hold the same items.
  for (const same of groupBy(target.items.splice(before), ({ value }) => identityOf(value))) {
    const paths = same.map(({ path = run.path }) => path);
    target.items.push({ value: (same[0] as Item).value, path: run.unit && roughJoin(run.path, paths) });
  }
}

function pushAll(run: Run, target: List, source: Val): void {
  if (source.kind !== "list" || source.open || source.items.length > LIMITS.listLength) {
    target.isSampled = source.kind === "list" && source.isSampled && (target.isSampled || !target.open);
    target.open = true;
  }
  if (run.unit?.tracing?.holds(source, 0)) push(run, target, unknownMember(run, source, "0"));
  if (source.kind !== "list" || source.items.length > LIMITS.listLength) return;
  for (const { value, path } of source.items) {
    if (path) branchOnOption(run, path, () => void push(run, target, value));
    else push(run, target, value);
  }
}

/** The items of a list, when the current path says which they are. */
export function knownItems(run: Run, value: Val | undefined): Val[] | undefined {
  if (value?.kind !== "list" || value.open) return undefined;
  const possible = value.items.filter(({ path }) => !path || meets(run.path.bdd, path.bdd));
  if (possible.some(({ path }) => path && !implies(run.path.bdd, path.bdd))) return undefined;
  return possible.map((item) => narrow(run, item.value));
}

/** For a choice of tuples of one length, what each position may hold. */
export function columnsOf(run: Run, value: Val): Val[] | undefined {
  if (value.kind !== "choice") return undefined;
  const [first, ...others] = alternatives(value).flatMap((each) => (isNothing(each) ? [] : [knownItems(run, each)]));
  if (!first || others.some((row) => row?.length !== first.length)) return undefined;
  return first.map((_, at) => index(run, value, literal(at)));
}

export function index(run: Run, holder: Val, key: Val): Val {
  if (holder.kind === "choice") return split(run, holder, (each) => index(run, each, key));
  if (key.kind === "choice") return split(run, key, (each) => index(run, holder, each));
  if (key.kind === "unknown" && key.routed && run.unit) return index(run, holder, settled(run, key));
  if (holder.kind === "unknown" && holder.routed && run.unit) return index(run, settled(run, holder), key);
  const special = run.semantics.index?.(holder, key);
  if (special) return special;
  const position = numberOf(key);
  if (holder.kind === "list" && position !== undefined)
    return itemAt(run, holder, position) ?? someItem(run, holder, key);
  // An index that is still unset is one that other code sets before it is used.
  const name = holder.kind === "unknown" && isNothing(key) ? undefined : keyOf(key);
  const method = name === undefined && holder.kind === "unknown" && methodNamedBy(run, holder, key);
  if (method) return method;
  if (name === undefined)
    return holder.kind === "object" ? lookUpInTable(run, holder, key) : someItem(run, holder, key);
  if (run.unit?.pending && holder.kind === "object") noteUrlKey(run.unit, key, holder.fields.get(name)?.value);
  if (run.semantics.keysAreMembers) return getMember(run, holder, name);
  if (holder.kind !== "object")
    return holder.kind === "unknown"
      ? (ownField(run, holder, name) ?? libraryRead(run, holder, name) ?? unknownMember(run, holder, name))
      : someItem(run, holder, key);
  return ownField(run, holder, name) ?? (holder.open || holder.cls ? unknownMember(run, holder, name) : run.nothing);
}

const CATCHES_MISSING_KEY = /\b(except|rescue)\b.*\bKeyError\b/;

/** Reads a key whose absence would raise an error. An unknown key is then one of the table's. */
export function presentEntry(run: Run, holder: Val, key: Val): Val {
  const value = index(run, holder, key);
  if (value.kind === "unknown" && value.parent === holder) noteReadOff(run, value, "");
  if (run.guarded > 0 && run.unit?.pending && run.frame.fn && CATCHES_MISSING_KEY.test(sourceOf(run.frame.fn)))
    allowAbsence(run, value);
  const isLookUp = holder.kind === "object" && key.kind !== "literal" && value.kind === "choice";
  if (!isLookUp || [...holder.fields.values()].some((field) => isNothing(field.value))) return value;
  return mapChoice(run, value, (each) => (isNothing(each) ? undefined : each)) ?? value;
}

export function setIndex(run: Run, holder: Val, key: Val, value: Val): void {
  split(run, holder, (each) =>
    split(run, key, (oneKey) => {
      // Among the results of a look-up, nothing is what a guard has ruled out on a path too long to say so.
      if (key.kind === "choice" && isNothing(oneKey)) return undefined;
      const name = keyOf(oneKey);
      if (each.kind === "list") replaceItem(run, each, numberOf(oneKey), value);
      else if (name !== undefined) setMember(run, each, name, value);
      else if (each.kind === "object") setSomeField(run, each);
      else {
        markEscaped(run, each);
        noteAddedTo(run, each);
      }
      return undefined;
    }),
  );
}

/** Known values are kept, since most such writes add a key. A default that says "not set" or "none yet" is there to be replaced. */
function setSomeField(run: Run, record: Obj): void {
  markOpen(run, record);
  for (const field of record.fields.values()) {
    const { value } = field;
    const isUnset = value.kind === "literal" && (isNothing(value) || value.value === false || value.value === 0);
    if (isUnset && !field.lazy) write(run, field, unknown(run));
  }
}

function replaceItem(run: Run, target: List, position: number | undefined, value: Val): void {
  if (position !== undefined && target.items[position] && canEdit(run, target)) target.items[position] = { value };
  else forget(run, target);
}

/** Takes the item at a position out of a list, and gives it. A negative position counts from the end. */
export function takeItem(run: Run, target: List, position: number | undefined): Val {
  const item = position === undefined ? undefined : knownItems(run, target)?.at(position);
  if (position !== undefined && canEdit(run, target)) {
    if (item) target.items = target.items.toSpliced(position, 1);
    return item ?? run.nothing;
  }
  forget(run, target);
  return item ?? unknown(run);
}

/** Whether a change to a list holds on every path that can see the list, and its positions are known. */
function canEdit(run: Run, target: List): boolean {
  const isCertain = !outlives(run, target) && implies(target.path.bdd, run.path.bdd) && run.repeats === 0;
  return isCertain && !target.open && target.items.every(({ path }) => !path);
}

/** Library constants, such as a class, are keys as good as strings. */
export function keyOf(key: Val): string | undefined {
  if (key.kind === "literal") return String(key.value);
  return key.kind === "class" ? `%${identityOf(key)}` : undefined;
}

function itemAt(run: Run, holder: List, position: number): Val | undefined {
  const items = knownItems(run, holder);
  if (!items) return position === 0 && !holder.open ? firstPresent(run, holder.items) : undefined;
  return (run.semantics.keysAreMembers ? items[position] : items.at(position)) ?? run.nothing;
}

/** Of items that were each added under a condition, the first whose condition holds. */
function firstPresent(run: Run, items: Readonly<List["items"]>): Val | undefined {
  if (items.length > LIMITS.alternatives) return undefined;
  const options = [...items, { value: run.nothing, path: ROOT }].map(({ value, path = ROOT }) => ({ value, path }));
  return narrow(run, choice(run, options));
}

/** A small table that is read with an unknown key gives each of its values, under the key that selects it. */
function lookUpInTable(run: Run, table: Obj, key: Val): Val {
  // A field that unread code would have set is some one key, and the others would be invented.
  const isUnread = key.kind === "unknown" && key.parent?.kind === "object";
  // One round stands for all those of a loop over unknown items, and an earlier one may have added this key.
  if (run.repeats > 0 && isEmptyCollection(table) && table.path !== run.path) return someItem(run, table, key);
  const entries = table.cls || isUnread || (table.open && !isRegistry(run, table)) ? undefined : entriesOf(run, table);
  if (!entries || entries.length > LIMITS.alternatives || entries.some(([name]) => /^[\d%]/.test(name))) {
    return someItem(run, table, key);
  }
  const from = (at: number): Val => {
    const entry = entries[at];
    if (!entry) return table.open ? someItem(run, table, key) : run.nothing;
    return branch(
      run,
      guardOf(compare(run, "eq", key, literal(entry[0]))),
      () => entry[1],
      () => from(at + 1),
    );
  };
  return from(0);
}

/** A table of handlers or classes that set-up has filled. More may be added, and those that it has stay. */
function isRegistry({ unit }: Run, { fields, origin }: Obj): boolean {
  if (!unit?.current || origin.isUnit || fields.size === 0) return false;
  return [...fields.values()].every(({ value }) => value.kind === "function" || value.kind === "class");
}

function someItem(run: Run, holder: Val, key: Val): Unknown {
  // What is done with a response that is among the items is out of sight from here on.
  if (holder.kind === "list" && run.unit?.pending?.length)
    for (const { value } of holder.items) markEscaped(run, value);
  return derivedFrom(run, holder, `[${identityOf(key)}]`, (origin) => {
    const made = blankUnknown(origin, () => ({
      type: "derived",
      from: refOf(holder),
      derivation: { type: "indexAccess", index: describeArgument(key) },
    }));
    made.type = itemTypeOf(holder);
    made.anonymous = key.kind === "unknown" ? key.anonymous : undefined;
    made.missing = holder.kind === "module" || (holder.kind === "object" && holder.cls !== undefined);
    return made;
  });
}
