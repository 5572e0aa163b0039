import type { Comparison, Predicate } from "@suss/behavioral-ir";
import { ancestorsOf, findMember } from "../interpret/ancestry.js";
import { unknownMember } from "../interpret/members.js";
import { LIMITS } from "../limits.js";
import { type Bdd, fresh, not } from "../logic/bdd.js";
import { manyConditions } from "../logic/conditions.js";
import { viewOf } from "../routes/registry.js";
import type { Run } from "../run.js";
import { isEmptyCollection, read } from "./cells.js";
import { alternatives, narrow } from "./choice.js";
import { equalsConstant, fact } from "./facts.js";
import { ABSENT, isNothing, literal, stringOf } from "./make.js";
import { mark } from "./marks.js";
import { cannotHold } from "./own-failures.js";
import { describe, identityOf, refOf } from "./refs.js";
import { askRoute, settled } from "./routed.js";
import { ALWAYS, askChoice, both, either, isOn, known, NEVER, negation, small, test } from "./tests.js";
import { hasItems, isNull } from "./truth.js";
import type { Choice, Item, List, Literal, Obj, Test, Text, Val } from "./types.js";

const MIRRORED = { eq: "eq", neq: "neq", lt: "gt", gt: "lt", lte: "gte", gte: "lte" } as const;
const HOLDS: Record<Comparison, (a: unknown, b: unknown) => boolean> = {
  eq: (a, b) => a === b,
  neq: (a, b) => a !== b,
  lt: (a, b) => (a as number) < (b as number),
  lte: (a, b) => (a as number) <= (b as number),
  gt: (a, b) => (a as number) > (b as number),
  gte: (a, b) => (a as number) >= (b as number),
};

export function compare(run: Run, op: Comparison, left: Val, right: Val): Test {
  if (left.kind === "choice" && right.kind === "choice" && areTooManyPairs(run, left, right))
    return test(fresh(), manyConditions);
  if (left.kind === "choice") return askChoice(run, left, (each) => compare(run, op, each, right));
  if (right.kind === "choice") return askChoice(run, right, (each) => compare(run, op, left, each));
  if (left.kind === "unknown" && left.routed) {
    // No route settles a comparison with a value that was not read.
    const isOpen = right.kind === "unknown" && !right.routed && left.routed.holes !== undefined;
    if ((right.kind !== "literal" && !isOpen) || (op !== "eq" && op !== "neq"))
      return compare(run, op, settled(run, left), right);
    const isEqual =
      right.kind === "literal"
        ? askRoute(run, left.routed, `== ${right.value}`, (fact) =>
            fact.kind === "literal" ? fact.value === right.value : canSpell(fact as Text, right) && undefined,
          )
        : undefined;
    if (isEqual !== undefined) return known(isEqual === (op === "eq"));
    return test(relation(run, op, left, right), () => ({
      type: "comparison",
      left: refOf(left),
      op,
      right: refOf(right),
    }));
  }
  if (left.kind === "literal") {
    return right.kind === "literal"
      ? known(HOLDS[op](left.value, right.value))
      : compare(run, MIRRORED[op], right, left);
  }
  if (left.kind === "unknown" && right.kind === "literal" && (op === "eq" || op === "neq"))
    mark(run, left, "tested", true);
  // A field of a body is tested on whichever side it stands.
  if (right.kind === "unknown" && right.watch && run.unit?.pending && (op === "eq" || op === "neq"))
    mark(run, right, "tested", true);
  const spelled = Number(stringOf(right));
  if (left.kind === "unknown" && left.numeric && spelled > 0) return compare(run, op, left.numeric, literal(spelled));
  const predicate = (): Predicate => ({ type: "comparison", left: refOf(left), op, right: refOf(right) });
  if (right.kind === "literal" && left.kind === "unknown" && left.sizeOf) {
    const [none, one, many] = [0, 1, Number.MAX_SAFE_INTEGER].map((size) => HOLDS[op](size, right.value));
    const isAboutEmptiness = none !== one && one === many && (right.value === 0 || op === "lt" || op === "gte");
    if (isAboutEmptiness) return one ? hasItems(run, left.sizeOf) : negation(hasItems(run, left.sizeOf));
  }
  const decided = op === "eq" || op === "neq" ? equality(run, left, right) : undefined;
  if (decided) return op === "eq" ? decided : negation(decided);
  const result = test(relation(run, op, left, right), predicate);
  if (left.kind === "unknown" && right.kind === "literal") {
    left.compared?.(result, (value) => HOLDS[op](value, right.value));
  }
  return result;
}

/** Comparing unknowns pair by pair decides nothing. Only the fields of a response must each be seen to be tested. */
function areTooManyPairs(run: Run, ...sides: [Choice, Choice]): boolean {
  if (sides[0].size * sides[1].size <= LIMITS.pairsCompared || run.unit?.pending) return false;
  const [left = [], right = []] = sides.map((side) => alternatives(narrow(run, side)));
  return (
    left.length * right.length > LIMITS.pairsCompared && [...left, ...right].some(({ kind }) => kind === "unknown")
  );
}

/** Whether `holder` has `item` as a key, an item or a substring. */
export function holds(run: Run, holder: Val, item: Val): Test {
  if (holder.kind === "choice") return askChoice(run, holder, (each) => holds(run, each, item));
  if (item.kind === "choice") return askChoice(run, item, (each) => holds(run, holder, each));
  const listed = holder.kind === "unknown" && /\bkeys$/.test(holder.madeBy?.name ?? "") && holder.madeBy?.receiver;
  if (listed && listed.kind === "unknown" && listed.watch) return holds(run, listed, item);
  if (holder.kind === "unknown" && holder.routed) {
    const piece = stringOf(item);
    if (piece === undefined && item.kind !== "unknown") return holds(run, settled(run, holder), item);
    const isThere =
      piece === undefined
        ? undefined
        : askRoute(run, holder.routed, `has ${piece}`, (fact) =>
            fact.kind === "text"
              ? fact.parts.some((part) => typeof part === "string" && part.includes(piece)) || undefined
              : stringOf(fact)?.includes(piece),
          );
    if (isThere !== undefined) return known(isThere === true);
  }
  if (holder.kind !== "list" && item.kind === "unknown" && item.routed) return holdsRouted(run, holder, item);
  if (holder.kind === "unknown" && holder.anonymous && item.kind === "literal" && cannotHold(run, holder, item))
    return NEVER;
  const isLibrary = holder.kind === "unknown" && holder.access !== undefined && run.semantics.keysAreMembers;
  const variable = isLibrary ? run.semantics.index?.(holder, item) : undefined;
  if (variable?.kind === "unknown" && variable.variable) return negation(isNull(run, variable));
  const key = item.kind === "literal" ? String(item.value) : undefined;
  // Code that asks for a field of a body allows for its absence.
  if (holder.kind === "unknown" && holder.watch && key !== undefined)
    mark(run, unknownMember(run, holder, key), "tested", true);
  const unsure = (): Test =>
    test(fact(run, holder, `has:${identityOf(item)}`), () =>
      key === undefined
        ? { type: "call", callee: "includes", args: [refOf(holder), refOf(item)] }
        : { type: "propertyExists", subject: refOf(holder), property: key, negated: false },
    );
  // One round stands for all those of a loop over unknown items, and an earlier one may have added this item.
  if (run.repeats > 0 && isEmptyCollection(holder) && holder.path !== run.path) return unsure();
  if (holder.kind === "list" && item.kind !== "literal" && holder.items.length > LIMITS.itemsCompared) return unsure();
  if (holder.kind === "list") {
    const each = holder.items.map(({ value, path }) =>
      both(path ? isOn(run, path) : ALWAYS, compare(run, "eq", item, value)),
    );
    return each.reduce((any, one) => small(either(any, one)), holder.open ? unsure() : NEVER);
  }
  if (holder.kind === "object" && key !== undefined) {
    const cell = holder.fields.get(key);
    const otherwise = inherits(run, holder, key) ?? unsure();
    const isSet = (each: Val): Test => {
      if (each.kind === "choice") return askChoice(run, each, isSet);
      return each === ABSENT ? otherwise : ALWAYS;
    };
    return isSet(cell ? read(run, cell) : ABSENT);
  }
  const whole = stringOf(holder);
  return whole !== undefined && key !== undefined ? known(whole.includes(key)) : unsure();
}

/** A table with a path for each key has none that a route with parameters fits. */
function holdsRouted(run: Run, holder: Val, item: Val): Test {
  const fact = settled(run, item);
  const isTable = holder.kind === "object" && !holder.open && holder.fields.size > 0 && fact.kind === "text";
  const isAbsent =
    isTable && [...holder.fields.keys()].every((key) => compare(run, "eq", item, literal(key)) === NEVER);
  return isAbsent ? NEVER : holds(run, holder, fact);
}

/** Where a holder has a key, if the code has asked. */
export function presenceOf(holder: Val, key: string): Bdd | undefined {
  return holder.known?.facts?.get(`has:${identityOf(literal(key))}`);
}

/** Equality, when it follows from what the values are. */
function equality(run: Run, left: Val, right: Val): Test | undefined {
  if (left === right) return ALWAYS;
  if (left.kind === "test" && right.kind === "literal") {
    if (typeof right.value !== "boolean") return NEVER;
    return right.value ? left : negation(left);
  }
  if (left.kind === "test" && right.kind === "test")
    return either(both(left, right), both(negation(left), negation(right)));
  if (left.kind === "unknown" && right.kind === "literal") {
    if (left.present || (left.anonymous && cannotHold(run, left, right))) return NEVER;
    return isNothing(right) && run.semantics.nothing === null ? isNull(run, left) : undefined;
  }
  if (left.kind === "text" && right.kind === "literal") return canSpell(left, right) ? undefined : NEVER;
  const [one, other] = [viewOf(left), viewOf(right)];
  if (one && other && one.router !== other.router) return NEVER;
  const isUnsure = ({ kind }: Val): boolean => kind === "unknown" || kind === "text";
  if (isUnsure(left) || isUnsure(right)) return undefined;
  // Some languages compare collections by their contents.
  if (left.kind === "list" && right.kind === "list" && !run.semantics.keysAreMembers)
    return sameItems(run, left, right);
  const isCollection = left.kind === "list" || (left.kind === "object" && !run.semantics.keysAreMembers);
  return isCollection && left.kind === right.kind ? undefined : NEVER;
}

/** For short lists, such as `(method, path)`. */
function sameItems(run: Run, left: List, right: List): Test | undefined {
  const isPlain = ({ open, items }: List): boolean =>
    !open && items.length <= LIMITS.testsKept && items.every(({ path, value }) => !path && value.kind !== "list");
  if (!isPlain(left) || !isPlain(right)) return undefined;
  if (left.items.length !== right.items.length) return NEVER;
  const each = left.items.map(({ value }, at) => compare(run, "eq", value, (right.items[at] as Item).value));
  return each.reduce((all, one) => both(all, one), ALWAYS);
}

function canSpell({ parts }: Text, { value }: Literal): boolean {
  return typeof value === "string" && parts.every((part) => typeof part !== "string" || value.includes(part));
}

function relation(run: Run, op: Comparison, left: Val, right: Val): Bdd {
  if (op === "neq") return not(relation(run, "eq", left, right));
  if (op === "eq" && right.kind === "literal")
    return equalsConstant(run, left, right.value, run.semantics.isTruthy(right.value));
  // A library's constant is the same wherever it is read. A part of what a call gave is not.
  const isConstant = right.kind === "unknown" && !right.madeBy && right.access?.text.includes("(") === false;
  const other = isConstant ? describe(right) : identityOf(right);
  return fact(run, left, `${op}:${other}`);
}

/** Whether an object has a key that is not one of its own fields. Undefined when that is not known. */
function inherits(run: Run, { cls, open }: Obj, key: string): Test | undefined {
  if (!cls) return open ? undefined : NEVER;
  if (!run.semantics.keysAreMembers) return undefined;
  const ancestors = ancestorsOf(cls);
  if (findMember(run, ancestors, key)) return ALWAYS;
  return open || ancestors.some(({ kind }) => kind !== "class") ? undefined : NEVER;
}
