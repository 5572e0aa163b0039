import type { Predicate, ValueRef } from "@suss/behavioral-ir";

/** A predicate with no negation around it, and whether the path needs it true or false. */
export interface Condition {
  predicate: Exclude<Predicate, { type: "negation" }>;
  holds: boolean;
}

type Root = Exclude<ValueRef, { type: "derived" }>;

/** The separate things that must all be so. An alternative stays whole. */
export function conjunctsOf(predicate: Predicate, holds = true): Condition[] {
  if (predicate.type === "negation") return conjunctsOf(predicate.operand, !holds);
  if (predicate.type !== "compound" || (predicate.op === "and") !== holds) return [{ predicate, holds }];
  return predicate.operands.flatMap((operand) => conjunctsOf(operand, holds));
}

/** Every simple test in a predicate, those inside alternatives included. */
export function leavesOf(predicate: Predicate, holds = true): Condition[] {
  if (predicate.type === "negation") return leavesOf(predicate.operand, !holds);
  if (predicate.type !== "compound") return [{ predicate, holds }];
  return predicate.operands.flatMap((operand) => leavesOf(operand, holds));
}

/** The values that a simple test looks at. */
export function subjectsOf({ predicate }: Condition): ValueRef[] {
  if ("subject" in predicate) return [predicate.subject];
  if (predicate.type === "comparison") return [predicate.left, predicate.right];
  return predicate.type === "call"
    ? [{ type: "dependency", name: predicate.callee, accessChain: [] }, ...predicate.args]
    : [];
}

/** Where a value starts, and the names that lead from there to it. A method's name ends in `()`. */
export function unwind(ref: ValueRef): { root: Root; path: string[] } {
  if (ref.type === "input") return { root: ref, path: ref.path };
  if (ref.type === "dependency") return { root: ref, path: ref.accessChain };
  if (ref.type !== "derived") return { root: ref, path: [] };
  const { root, path } = unwind(ref.from);
  const step = ref.derivation;
  switch (step.type) {
    case "propertyAccess":
      return { root, path: [...path, step.property] };
    case "destructured":
      return { root, path: [...path, step.field] };
    case "indexAccess":
      return { root, path: [...path, String(step.index)] };
    case "methodCall":
      return { root, path: [...path, `${step.method}(${step.args.join(", ")})`] };
    default:
      return { root, path };
  }
}

/** Whether the test needs its subject to be there, or to be absent or empty. Undefined for any other test. */
export function needsPresence({ predicate, holds }: Condition): boolean | undefined {
  switch (predicate.type) {
    case "nullCheck":
      return predicate.negated === holds;
    case "truthinessCheck":
    case "propertyExists":
      return predicate.negated !== holds;
    case "call":
      return predicate.args.length === 0 ? holds : undefined;
    case "comparison": {
      if (predicate.right.type !== "literal") return undefined;
      const test = `${predicate.op} ${JSON.stringify(predicate.right.value)}`;
      if (["eq null", "eq 0", "lte 0", "lt 1"].includes(test)) return !holds;
      return ["neq null", "neq 0", "gt 0", "gte 1"].includes(test) ? holds : undefined;
    }
    default:
      return undefined;
  }
}
