import type { BehavioralSummary, Output, Transition, TypeShape } from "@suss/behavioral-ir";
import { type Clause, type EffectLine, hasEnding, listOf, type Outcome, targetOf } from "@suss/intent-ir";
import { type Access, accessesOf, allAccessesOf, satisfies } from "../code/accesses.js";
import { type Guard, guardsOf } from "../code/guards.js";
import { invocationsOf, reachedFrom } from "../code/index.js";
import type { Comparison } from "./comparison.js";

type Side = Pick<Comparison, "unit" | "code">;

export function withEnding(outcome: Outcome, unit: BehavioralSummary): Transition[] {
  return unit.transitions.filter(({ output }) => !hasEnding(outcome) || endsAs(outcome, output, unit));
}

/** The transitions that have the outcome's ending and meet its boundary clauses. */
export function producersOf(outcome: Outcome, side: Side): Transition[] {
  const clauses = boundaryClauses(outcome);
  return withEnding(outcome, side.unit).filter((path) => clauses.every((clause) => meets(path, clause, side)));
}

/** The clauses that are checked. Sentences and `input` clauses are for people. */
export function boundaryClauses({ when }: Outcome): Clause[] {
  return listOf<string | Clause>(when).flatMap((clause) =>
    typeof clause !== "string" && targetOf(clause) ? clause : [],
  );
}

export function meets(transition: Transition, clause: Clause, side: Side): boolean {
  const guards = guardsAt(transition, clause, side);
  if (clause.finds === undefined) return guards.length > 0;
  // A test of a deeper field decides only when the clause is about one, or the result itself is never tested.
  const shallow = guards.filter(({ deep }) => !deep);
  const deciding = shallow.length > 0 && clause.where === undefined ? shallow : guards;
  return deciding.some(({ finds }) => finds === undefined || finds === clause.finds);
}

export function guardsAt(transition: Transition, clause: Clause, { unit, code }: Side): Guard[] {
  return guardsOf(transition, unit, code).filter(({ access }) => satisfies(access, clause));
}

/** A path's accesses that satisfy a line. Calls are followed only when the summary does not list the access itself. */
export function accessesFor(line: EffectLine, transition: Transition, { unit, code }: Side): Access[] {
  const fitting = (accesses: Access[]): Access[] => accesses.filter((access) => satisfies(access, line));
  if (fitting(allAccessesOf(unit)).length > 0) return fitting(accessesOf(transition));
  const called = invocationsOf({ transitions: [transition] }).flatMap(
    ({ summary = "" }) => code.byId.get(summary) ?? [],
  );
  return fitting(reachedFrom(called, code).flatMap(allAccessesOf));
}

export function statusOf(output: Output): number | undefined {
  const status = output.type === "response" && output.statusCode;
  return status && status.type === "literal" ? Number(status.value) : undefined;
}

export function exitCodeOf(output: Output, unit: BehavioralSummary): number | undefined {
  const exitsByReturning = Object(unit.metadata?.process).exitCodeFrom === "return";
  const code = output.type === "exit" ? output.code : output.type === "return" && exitsByReturning && output.value;
  return code && code.type === "literal" && typeof code.value === "number" ? code.value : undefined;
}

export function bodyOf(output: Output): TypeShape | null {
  if (output.type === "response") return output.body;
  return output.type === "return" ? output.value : null;
}

function endsAs({ response, returns, throws, exits }: Outcome, output: Output, unit: BehavioralSummary): boolean {
  if (response) return statusOf(output) === response.status;
  if (returns !== undefined) return output.type === "return" || output.type === "void";
  if (throws === undefined) return exitCodeOf(output, unit) === exits;
  if (output.type !== "throw") return false;
  if (!throws?.errorType || output.exceptionType === null) return true;
  const lastName = (type: string): string | undefined => type.split(/\.|::/).at(-1);
  return [output.exceptionType, ...(output.exceptionAncestors ?? [])]
    .map(lastName)
    .includes(lastName(throws.errorType));
}
