import type { BehavioralSummary, Transition } from "@suss/behavioral-ir";
import type { Clause, Outcome } from "@suss/intent-ir";
import { allAccessesOf } from "../code/accesses.js";
import { type Condition, subjectsOf, unwind } from "../code/conditions.js";
import { guardsIn, madeBy } from "../code/guards.js";
import { spellingsOf } from "../code/inputs.js";
import { sentenceOf } from "./sentences.js";
import { simplify } from "./simplify.js";

const LONGEST_SENTENCE = 200;

/** When a path is taken: clauses where the format has one, and sentences for the rest. */
export function draftWhen(transition: Transition, unit: BehavioralSummary): Outcome["when"] {
  const clauses = ownConditions(transition).map(
    (condition) => boundaryClause(condition, unit) ?? inputClause(condition, unit) ?? shortSentence(condition),
  );
  const distinct = [...new Map(clauses.map((clause) => [JSON.stringify(clause), clause])).values()].filter(Boolean);
  const [first] = distinct;
  if (first === undefined) return unit.transitions.length > 1 ? "otherwise" : "always";
  return distinct.length === 1 && typeof first === "string" ? first : distinct;
}

/** Leaves out the earlier exits that a branch merely got past. The last branch has nothing else to state. */
function ownConditions({ conditions }: Transition): Condition[] {
  const lastTaken = conditions.findLastIndex(({ type }) => type !== "negation");
  return simplify(conditions.filter(({ type }, index) => type !== "negation" || index > lastTaken));
}

function shortSentence(condition: Condition): string {
  const sentence = sentenceOf(condition).replace(/\s+/g, " ");
  if (sentence.length <= LONGEST_SENTENCE) return sentence;
  const isExitPassed = !condition.holds && condition.predicate.type === "compound";
  return isExitPassed
    ? "no earlier outcome applies"
    : `${sentence.slice(0, LONGEST_SENTENCE).replace(/ \S*$/, "")} ...`;
}

function boundaryClause(condition: Condition, unit: BehavioralSummary): Clause | undefined {
  const guards = guardsIn(condition, (call) => madeBy(call, allAccessesOf(unit)));
  const [guard] = guards;
  // One callee, such as `db.query`, may stand for several accesses, and then the guard's own is not known.
  if (
    !guard ||
    guards.some(({ access }) => access.label !== guard.access.label || access.verbs[0] !== guard.access.verbs[0])
  ) {
    return undefined;
  }
  const subject = { [guard.access.verbs[0]]: guard.access.label };
  return guard.finds && !guard.deep
    ? { ...subject, finds: guard.finds }
    : { ...subject, where: shortSentence(condition) };
}

function inputClause(condition: Condition, unit: BehavioralSummary): Clause | undefined {
  const { predicate, holds } = condition;
  const [subject] = subjectsOf(condition);
  const { root, path = [] } = subject ? unwind(subject) : {};
  if (root?.type !== "input" || path.some((name) => name.endsWith(")"))) return undefined;
  const [spelling, ...others] = spellingsOf(unit, root.inputRef, path);
  if (!spelling?.length || others.length > 0) return undefined;

  const input = spelling.join(".");
  switch (predicate.type) {
    case "truthinessCheck":
      return { input, is: holds === predicate.negated ? "missing" : "set" };
    case "nullCheck":
      return { input, is: holds === predicate.negated ? "set" : "null" };
    case "propertyExists":
      return holds === predicate.negated ? undefined : { input, has: predicate.property };
    case "comparison": {
      const equal = predicate.op === (holds ? "eq" : "neq");
      return equal && predicate.right.type === "literal" ? { input, equals: predicate.right.value } : undefined;
    }
    default:
      return undefined;
  }
}
