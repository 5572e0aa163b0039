// A union of many unrelated paths can be far larger than they are together. Most questions about it concern only a
// few of them, so it is kept in parts.
import { LIMITS } from "../limits.js";
import { type Bdd, FALSE, isLargerThan, mayMeet, or, unlessCostly } from "./bdd.js";

export type Union = readonly Bdd[];

export const EMPTY: Union = [];

export function unitedWith(union: Union, more: Bdd): Union {
  const last = union.at(-1);
  const hasRoom = last !== undefined && !isLargerThan(last, LIMITS.hugePath);
  const both = hasRoom && unlessCostly(LIMITS.joinNodes, () => or(last, more));
  return both ? union.with(-1, both) : [...union, more];
}

export function isLargeUnion(union: Union): boolean {
  return union.length > 1 || union.some((part) => isLargerThan(part, LIMITS.hugePath));
}

export function mayMeetAny(union: Union, other: Bdd): boolean {
  return union.some((part) => mayMeet(other, part));
}

/** A diagram that agrees with the union on every run of `within`. */
export function unionOn(union: Union, within: Bdd): Bdd {
  if (union.length === 1) return union[0] as Bdd;
  return union.reduce((all, part) => (mayMeet(within, part) ? or(all, part) : all), FALSE);
}
