// The variables of the diagram that stand for facts about one value. A value equals at most one constant, and which
// constants it can equal follows from whether it is true, so the encoding rules the impossible combinations out.

import type { Primitive } from "@suss/syntax";
import { and, type Bdd, FALSE, fresh, not, or, TRUE } from "../logic/bdd.js";
import type { Run } from "../run.js";
import { type Known, knownOf } from "./known.js";
import { SmallMap } from "./small-map.js";
import type { Val } from "./types.js";
import { noteVariableUse } from "./variable-uses.js";

/** What a unit learns about an older value is forgotten when it ends. */
function changing(run: Run, value: Val): Known {
  const known = knownOf(value);
  if (!run.unit || known.changedBy === run.origin) return known;
  if ("origin" in value && value.origin === run.origin) return known;
  noteVariableUse(run, value);
  run.journal.whenSwapped(known.saved());
  known.facts = known.facts?.copy();
  known.changedBy = run.origin;
  return known;
}

function remember(run: Run, value: Val, key: unknown, bdd: Bdd): Bdd {
  const known = changing(run, value);
  known.facts ??= new SmallMap();
  known.facts.set(key, bdd);
  return bdd;
}

export function isTrue(run: Run, value: Val): Bdd {
  if (value.known?.truth) return value.known.truth;
  const own = changing(run, value);
  own.truth = fresh();
  return own.truth;
}

export function equalsConstant(run: Run, value: Val, constant: Primitive, isTruthy: boolean): Bdd {
  const key = keyOf(constant);
  const known = value.known?.facts?.get(key);
  if (known) return known;
  const own = changing(run, value);
  const side = isTruthy ? "otherTrue" : "otherFalse";
  const remaining = own[side] ?? (isTruthy ? isTrue(run, value) : not(isTrue(run, value)));
  const variable = fresh();
  own[side] = and(remaining, not(variable));
  return remember(run, value, key, and(remaining, variable));
}

/** Makes it impossible for a value to be anything but one of the constants. */
export function limitTo(run: Run, value: Val, constants: readonly Primitive[]): void {
  const own = changing(run, value);
  let [truth, rest] = [FALSE, TRUE];
  for (const [position, constant] of constants.entries()) {
    const is = position === constants.length - 1 ? rest : and(rest, fresh());
    remember(run, value, keyOf(constant), is);
    if (run.semantics.isTruthy(constant)) truth = or(truth, is);
    rest = and(rest, not(is));
  }
  Object.assign(own, { truth, otherTrue: FALSE, otherFalse: FALSE });
}

export function ruleOut(run: Run, value: Val, constant: Primitive): void {
  remember(run, value, keyOf(constant), FALSE);
}

function keyOf(constant: Primitive): Primitive {
  return typeof constant === "string" ? `=${constant}` : constant;
}

/** Any other fact, independent of the rest. */
export function fact(run: Run, value: Val, key: string): Bdd {
  return value.known?.facts?.get(key) ?? remember(run, value, key, fresh());
}

/** Whether the code has asked anything about a value. */
export function wasTested(value: Val): boolean {
  const { truth, facts } = knownOf(value);
  return truth !== undefined || facts !== undefined;
}
