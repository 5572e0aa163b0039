// The variables of the diagram that stand for facts about one value. A value equals at most one constant, and which
// constants it can equal follows from whether it is true, so the encoding rules the impossible combinations out.

import type { Primitive } from "@suss/syntax";
import { and, type Bdd, fresh, not } from "../logic/bdd.js";
import { type Known, knownOf } from "./known.js";
import type { Val } from "./types.js";

/** How to put back what was known of each value of set-up, once the running unit ends. */
let undo: Map<Known, () => void> | undefined;

/**
 * A unit's facts about the values of set-up would keep its whole diagram alive, so they go when it does.
 * This gives what to call at the end of the unit, or of a stretch of set-up inside it.
 */
export function scopeFacts(isUnit: boolean): () => void {
  const outer = undo;
  const own = isUnit ? new Map<Known, () => void>() : undefined;
  undo = own;
  return () => {
    for (const restore of own?.values() ?? []) restore();
    undo = outer;
  };
}

function changing(value: Val): Known {
  const known = knownOf(value);
  // That any unit tests an environment variable is what makes it optional.
  if (value.kind === "unknown" && value.variable) return known;
  if (!undo || undo.has(known) || ("origin" in value && value.origin.isUnit)) return known;
  const { truth, otherTrue, otherFalse, facts } = known;
  known.facts = facts && new Map(facts);
  undo.set(known, () => Object.assign(known, { truth, otherTrue, otherFalse, facts }));
  return known;
}

function factsOf(value: Val): Map<unknown, Bdd> {
  const known = changing(value);
  known.facts ??= new Map();
  return known.facts;
}

export function isTrue(value: Val): Bdd {
  const own = changing(value);
  own.truth ??= fresh();
  return own.truth;
}

export function equalsConstant(value: Val, constant: Primitive, isTruthy: boolean): Bdd {
  const own = changing(value);
  const key = typeof constant === "string" ? `=${constant}` : constant;
  let bdd = factsOf(value).get(key);
  if (!bdd) {
    const side = isTruthy ? "otherTrue" : "otherFalse";
    const remaining = own[side] ?? (isTruthy ? isTrue(value) : not(isTrue(value)));
    const variable = fresh();
    bdd = and(remaining, variable);
    own[side] = and(remaining, not(variable));
    factsOf(value).set(key, bdd);
  }
  return bdd;
}

/** Any other fact, independent of the rest. */
export function fact(value: Val, key: string): Bdd {
  const byKey = factsOf(value);
  if (!byKey.has(key)) byKey.set(key, fresh());
  return byKey.get(key) as Bdd;
}

/** Whether the code has asked anything about a value. */
export function wasTested(value: Val): boolean {
  const { truth, facts } = knownOf(value);
  return truth !== undefined || facts !== undefined;
}
