// Tests that are put together from paths repeat themselves: `a || (!a && b)` says no more than `a || b`.
import type { Predicate } from "@suss/behavioral-ir";

/** A test, and whether it holds. */
type Fact = readonly [test: Predicate, holds: boolean];

/** Takes out of each operand what the earlier ones have settled by the time that it is asked. */
export function withoutRepeats(op: "and" | "or", operands: readonly Predicate[]): Predicate[] {
  return operands.map((operand, at) => {
    const [inner, holds] = factOf(operand, true);
    if (at === 0 || inner.type !== "compound") return operand;
    const settled = operands.slice(0, at).map((earlier) => factOf(earlier, op === "and"));
    const isIdle = (part: Predicate): boolean => settled.some((fact) => isSame(fact, factOf(part, inner.op === "and")));
    const [first, ...others] = inner.operands.filter((part) => !isIdle(part));
    if (!first || others.length + 1 === inner.operands.length) return operand;
    const rest: Predicate = others.length === 0 ? first : { ...inner, operands: [first, ...others] };
    return holds ? rest : negate(rest);
  });
}

export function negate(predicate: Predicate): Predicate {
  switch (predicate.type) {
    case "negation":
      return predicate.operand;
    case "nullCheck":
    case "truthinessCheck":
    case "propertyExists":
      return { ...predicate, negated: !predicate.negated };
    default:
      return { type: "negation", operand: predicate };
  }
}

function factOf(predicate: Predicate, holds: boolean): Fact {
  if (predicate.type === "negation") return factOf(predicate.operand, !holds);
  return [predicate, "negated" in predicate && predicate.negated ? !holds : holds];
}

/** Two values may read alike, so only the very same subject counts. */
function isSame([a, aHolds]: Fact, [b, bHolds]: Fact): boolean {
  if (aHolds !== bHolds || a.type !== b.type) return false;
  if (a === b) return true;
  if (a.type === "propertyExists" && b.type === a.type) return a.subject === b.subject && a.property === b.property;
  return (a.type === "truthinessCheck" || a.type === "nullCheck") && b.type === a.type && a.subject === b.subject;
}
