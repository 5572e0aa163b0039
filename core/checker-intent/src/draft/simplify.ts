// A path's conditions can split into cases that make no difference to it, such as whether a client was cached.
// A truth table over its tests shows which tests matter, and which of those it needs outright.
import type { Predicate } from "@suss/behavioral-ir";
import { type Condition, conjunctsOf, leavesOf } from "../code/conditions.js";

const MOST_TESTS = 10;

type Known = ReadonlyMap<string, boolean>;

/** The same conditions, as separate and as short as they can be said. */
export function simplify(predicates: readonly Predicate[]): Condition[] {
  const whole: Predicate = { type: "compound", op: "and", operands: [...predicates] };
  const written = conjunctsOf(whole);
  const tests = new Map(leavesOf(whole).map(({ predicate }) => [keyOf(predicate), predicate]));
  if (tests.size > MOST_TESTS || written.every(({ predicate }) => predicate.type !== "compound")) return written;

  const keys = [...tests.keys()];
  const isSet = (row: number, column: number): boolean => ((row >> column) & 1) === 1;
  const table = Array.from({ length: 2 ** keys.length }, (_, row) =>
    fold(whole, new Map(keys.map((key, column) => [key, isSet(row, column)]))),
  );
  const rows = [...table.keys()].filter((row) => table[row] === true);
  if (rows.length === 0) return written;

  const known = new Map<string, boolean>();
  const needed = [...tests].flatMap(([key, predicate], column): Condition[] => {
    const values = new Set(rows.map((row) => isSet(row, column)));
    const isIdle = rows.every((row) => table[row ^ (1 << column)] === true);
    if (isIdle || values.size === 1) known.set(key, values.has(true));
    return values.size === 1 ? [{ predicate, holds: values.has(true) !== isNegated(predicate) }] : [];
  });
  const rest = fold(whole, known);
  return typeof rest === "boolean" ? needed : [...needed, ...conjunctsOf(rest)];
}

/** What is left of a predicate once some of its tests are known. */
function fold(predicate: Predicate, known: Known): Predicate | boolean {
  if (predicate.type === "negation") {
    const operand = fold(predicate.operand, known);
    return typeof operand === "boolean" ? !operand : { type: "negation", operand };
  }
  if (predicate.type !== "compound") {
    const value = known.get(keyOf(predicate));
    return value === undefined ? predicate : value !== isNegated(predicate);
  }
  const deciding = predicate.op === "or";
  const folded = predicate.operands.map((operand) => fold(operand, known));
  if (folded.includes(deciding)) return deciding;
  const operands = folded.filter((operand) => typeof operand !== "boolean");
  return operands.length > 1 ? { ...predicate, operands } : (operands[0] ?? !deciding);
}

const keysOfTests = new WeakMap<Predicate, string>();

function keyOf(test: Predicate): string {
  const key = keysOfTests.get(test) ?? JSON.stringify({ ...test, negated: undefined });
  keysOfTests.set(test, key);
  return key;
}

function isNegated(test: Predicate): boolean {
  return "negated" in test && test.negated;
}
