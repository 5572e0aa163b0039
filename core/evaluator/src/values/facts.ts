// The variables of the diagram that stand for facts about one value. A value equals at most one constant, and which
// constants it can equal follows from whether it is true, so the encoding rules the impossible combinations out.
import type { Primitive } from "@suss/syntax";
import { and, type Bdd, fresh, not } from "../logic/bdd.js";
import type { Val } from "./types.js";

interface Facts {
  readonly byKey: Map<unknown, Bdd>;
  truth?: Bdd;
  otherTrue?: Bdd;
  otherFalse?: Bdd;
}

const facts = new WeakMap<Val, Facts>();

function factsOf(value: Val): Facts {
  let found = facts.get(value);
  if (!found) {
    found = { byKey: new Map() };
    facts.set(value, found);
  }
  return found;
}

export function isTrue(value: Val): Bdd {
  const own = factsOf(value);
  own.truth ??= fresh();
  return own.truth;
}

export function equalsConstant(value: Val, constant: Primitive, isTruthy: boolean): Bdd {
  const own = factsOf(value);
  const key = typeof constant === "string" ? `=${constant}` : constant;
  let bdd = own.byKey.get(key);
  if (!bdd) {
    const side = isTruthy ? "otherTrue" : "otherFalse";
    const remaining = own[side] ?? (isTruthy ? isTrue(value) : not(isTrue(value)));
    const variable = fresh();
    bdd = and(remaining, variable);
    own[side] = and(remaining, not(variable));
    own.byKey.set(key, bdd);
  }
  return bdd;
}

/** Any other fact, independent of the rest. */
export function fact(value: Val, key: string): Bdd {
  const { byKey } = factsOf(value);
  if (!byKey.has(key)) byKey.set(key, fresh());
  return byKey.get(key) as Bdd;
}

/** Whether the code has asked anything about a value. */
export function wasTested(value: Val): boolean {
  return facts.has(value);
}
