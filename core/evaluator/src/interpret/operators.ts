import type { BinaryOperator, Node } from "@suss/syntax";
import { quote } from "../project/places.js";
import type { Run } from "../run.js";
import { noteDefault } from "../units/environment.js";
import { alternatives, mapChoice, narrow } from "../values/choice.js";
import { compare, holds } from "../values/compare.js";
import { isNothing, list, literal, numberOf, stringOf, text, unknown } from "../values/make.js";
import { mark } from "../values/marks.js";
import { asValue, guardOf, known } from "../values/tests.js";
import { isNull, truthOf } from "../values/truth.js";
import type { Val } from "../values/types.js";
import { evaluate } from "./evaluate.js";
import { branch } from "./flow.js";

const ARITHMETIC = {
  add: (a: number, b: number): number => a + b,
  subtract: (a: number, b: number): number => a - b,
  multiply: (a: number, b: number): number => a * b,
  divide: (a: number, b: number): number => a / b,
  remainder: (a: number, b: number): number => a % b,
};
type Arithmetic = keyof typeof ARITHMETIC;

export function evaluateLogical(run: Run, node: Extract<Node, { type: "logical" }>): Val {
  const { module } = run.frame;
  const left = evaluate(run, node.left);
  // A large test may be approximated, so the path alone would not rule these alternatives out.
  const isRuledOut = (each: Val): boolean =>
    node.operator === "coalesce" ? isNothing(each) : truthOf(run, each) === known(node.operator === "and");
  const keep = (): Val =>
    left.kind === "choice"
      ? (mapChoice(run, narrow(run, left), (each) => (isRuledOut(each) ? undefined : each)) ?? left)
      : left;
  const other = (): Val => {
    const right = evaluate(run, node.right);
    if (node.operator !== "and") noteDefault(run, left, right);
    // In `a.error || a.message`, either may be the one that is missing.
    if (node.operator !== "and" && right.kind === "unknown" && right.watch) mark(run, right, "tested", true);
    return right;
  };
  if (node.operator === "coalesce") return branch(run, guardOf(isNull(run, left)), other, keep);
  const guard = guardOf(truthOf(run, left), () => quote(module, node.left));
  return node.operator === "and" ? branch(run, guard, other, keep) : branch(run, guard, keep, other);
}

export function binary(run: Run, operator: BinaryOperator, left: Val, right: Val, mayOverload = true): Val {
  const overloaded = mayOverload ? run.semantics.binary?.(operator, left, right) : undefined;
  if (overloaded) return overloaded;
  if (operator === "in") return asValue(run, holds(run, right, left));
  if (!isArithmetic(operator)) return asValue(run, compare(run, operator, left, right));
  if (operator === "add" && (isText(left) || isText(right))) return text(run, [left, right].map(spelled));
  if (left.kind === "choice" && right.kind === "choice") {
    const joinsText = operator === "add" && [left, right].some((side) => alternatives(side).every(isSomeText));
    return joinsText ? text(run, [left, right]) : unknown(run);
  }
  return mapChoice(run, left, (a) => mapChoice(run, right, (b) => calculate(run, operator, a, b))) ?? unknown(run);
}

function calculate(run: Run, operator: Arithmetic, left: Val, right: Val): Val {
  const [a, b] = [numberOf(left), numberOf(right)];
  // In a loop of unknown length, a count or a sum could be anything.
  if (a !== undefined && b !== undefined) return run.repeats > 0 ? unknown(run) : literal(ARITHMETIC[operator](a, b));
  if (operator !== "add") return unknown(run);
  if (isSomeText(left) || isSomeText(right)) return text(run, [left, right]);
  if (left.kind === "list" && right.kind === "list" && !run.semantics.keysAreMembers) {
    return { ...list(run, [], left.open || right.open), items: [...left.items, ...right.items] };
  }
  const sum = unknown(run);
  if (left.kind === "unknown" && right.kind === "unknown") sum.initial = text(run, [left, right]);
  return sum;
}

function isArithmetic(operator: BinaryOperator): operator is Arithmetic {
  return operator in ARITHMETIC;
}

function isText(value: Val): boolean {
  return value.kind === "text" || stringOf(value) !== undefined;
}

/** Also what a built-in such as `toUpperCase` made of an unknown. */
function isSomeText(value: Val): boolean {
  const type = value.kind === "unknown" && value.isDerived ? value.type?.() : undefined;
  return isText(value) || (type?.kind === "type" && type.form === "text");
}

/** A pattern that is added to a text, as in `base + /users/`, is written out. */
function spelled(value: Val): Val | string {
  return value.kind === "regex" ? `/${value.source}/${value.flags}` : value;
}
