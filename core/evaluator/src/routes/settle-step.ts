// A long chain of middleware makes the path of the handler a product of all their tests. After a step with many tests,
// each of its ways out gets one new variable instead. The way on keeps what is certain on it, such as a found user.
import { LIMITS } from "../limits.js";
import { isLargerThan } from "../logic/bdd.js";
import { DEAD, type Path } from "../logic/path.js";
import { relabel } from "../logic/relabel.js";
import { EMPTY, unitedWith } from "../logic/union.js";
import type { Run } from "../run.js";
import type { UnitState } from "../units/state.js";

export interface StepStart {
  readonly path: Path;
  readonly exits: number;
  readonly outcomes: number;
}

/** Gives the path on which the later steps run. */
export function settleStep(run: Run, start: StepStart, onward: Path): Path {
  const unit = run.unit as UnitState;
  if (onward === DEAD || !isLargerThan(onward.bdd, LIMITS.stepSize)) return onward;

  const [exits, outcomes] = [run.exits.splice(start.exits), unit.outcomes.splice(start.outcomes)];
  const labelled = relabel(
    start.path,
    [...exits, ...outcomes].map(({ path }) => [path]),
    onward,
  );
  const pathAt = (index: number): Path => labelled.ways[index] as Path;
  run.exits.push(...exits.map((exit, index) => ({ ...exit, path: pathAt(index) })));
  unit.outcomes.push(...outcomes.map((outcome, index) => ({ ...outcome, path: pathAt(exits.length + index) })));
  unit.sent = unit.outcomes.slice(unit.forgotten).reduce((sent, { path }) => unitedWith(sent, path.bdd), EMPTY);
  return exits.length + outcomes.length === 0 ? start.path : labelled.onward;
}
