// The variables of the diagram that stand for facts about one value. A value equals at most one constant, and which
// constants it can equal follows from whether it is true, so the encoding rules the impossible combinations out.

import type { Primitive } from "@suss/syntax";
import { and, type Bdd, fresh, not } from "../logic/bdd.js";
import { knownOf } from "./known.js";
import type { Val } from "./types.js";

function factsOf(value: Val): Map<unknown, Bdd> {
  const known = knownOf(value);
  known.facts ??= new Map();
  return known.facts;
}

export function isTrue(value: Val): Bdd {
  const own = knownOf(value);
  own.truth ??= fresh();
  return own.truth;
}

export function equalsConstant(value: Val, constant: Primitive, isTruthy: boolean): Bdd {
  const own = knownOf(value);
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
