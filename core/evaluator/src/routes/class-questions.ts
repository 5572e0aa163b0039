// A filter often asks its controller something that the class declares, as in `self.class.public_actions.include?`.
// A step that saw the class would hold for that controller alone. So such a method's answer is the question instead,
// and all controllers that give the same answer share the step.

import { callValue } from "../interpret/calls.js";
import { getMember } from "../interpret/members.js";
import { ROOT } from "../logic/path.js";
import type { Run } from "../run.js";
import { copyProgress } from "../units/progress.js";
import type { UnitState } from "../units/state.js";
import type { Args, Val } from "../values/types.js";
import { Questions } from "./questions.js";

/** Makes a call with no arguments on the controller, in a shared step. */
export function askingController(run: Run, unit: UnitState, { name }: Args, call: () => Val): Val {
  const outer = unit.questions as Questions;
  const inner = new Questions(unit);
  const [before, touched] = [activityOf(run, unit), unit.readers.touched.length];
  unit.questions = inner;
  try {
    const result = call();
    const readsNoField = unit.readers.touched
      .slice(touched)
      .every((field) => field && !field.holder.fields?.has(field.name));
    const isPure = readsNoField && isIdleSince(run, unit, before);
    if (!inner.sawClass || !isPure || result.kind !== "literal") return result;
    inner.replaceWith(`answer of ${name}`, { ask: (other) => answerOf(run, other, name), answer: result.value });
    return result;
  } finally {
    outer.add(inner);
    unit.questions = outer;
  }
}

function activityOf({ path, exits }: Run, { effects, outcomes, gaps }: UnitState): unknown[] {
  return [path, exits.length, effects.length, outcomes.length, gaps.size];
}

function isIdleSince(run: Run, unit: UnitState, before: readonly unknown[]): boolean {
  return activityOf(run, unit).every((each, index) => each === before[index]);
}

/** The answer when it is a constant. Asking leaves no trace. */
function answerOf(run: Run, unit: UnitState, name: string): unknown {
  const { controller: receiver } = unit;
  if (!receiver) return undefined;
  const [journalled, resume, progress] = [run.journal.length, run.suspend(), copyProgress(unit)];
  run.path = ROOT;
  run.exits = [];
  const before = activityOf(run, unit);
  const result = callValue(run, getMember(run, receiver, name), { name, args: [], receiver });
  const isConstant = result.kind === "literal" && isIdleSince(run, unit, before);

  resume();
  run.journal.undoTo(journalled);
  Object.assign(unit, progress);
  return isConstant ? result.value : Symbol("no constant");
}
