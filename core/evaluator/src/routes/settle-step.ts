// A long chain of filters makes the path of the handler a product of all their tests. After a step with many tests,
// each of its ways out gets one new variable instead. The way on keeps what is certain on it, such as a found user.
import { LIMITS } from "../limits.js";
import { and, certainties, FALSE, fresh, isLargerThan, not, or } from "../logic/bdd.js";
import { DEAD, extend, onAny, type Path, selector } from "../logic/path.js";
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
  if (onward === DEAD || !isLargerThan(selector(start.path, onward), LIMITS.stepSize)) return onward;

  const passes = and(fresh(), certainties(onward.bdd));
  let unclaimed = not(passes);
  const relabel = <Way extends { readonly path: Path }>(way: Way): Way => {
    const own = fresh();
    const path = extend(start.path, onAny(start.path, [way.path], and(unclaimed, own)), true);
    unclaimed = and(unclaimed, not(own));
    return { ...way, path };
  };
  run.exits.push(...run.exits.splice(start.exits).map(relabel));
  unit.outcomes.push(...unit.outcomes.splice(start.outcomes).map(relabel));
  unit.sent = unit.outcomes.reduce((sent, { path }) => or(sent, path.bdd), FALSE);
  return extend(start.path, onAny(start.path, [onward], passes), true);
}
