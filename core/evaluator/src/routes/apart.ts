// The errors of a route exclude each other, so what is done for one means nothing to the next. Were it all kept, the
// pending status and the diagram of what was answered would grow with each error, until neither could be read.
import { whileHandling } from "../interpret/errors.js";
import { LIMITS } from "../limits.js";
import { isLargerThan } from "../logic/bdd.js";
import { lastShared } from "../logic/path.js";
import { EMPTY, mayMeetAny, unitedWith } from "../logic/union.js";
import type { Exit, Run } from "../run.js";
import type { UnitState } from "../units/state.js";

/** `handle` gives the errors that it passes on to a later handler, which must see what it did. */
export function answerApart(run: Run, error: Exit, handle: () => readonly Exit[]): readonly Exit[] {
  const unit = run.unit as UnitState;
  const { sent, status } = unit;
  const pending = status?.value;
  // A small diagram stays exact, for code that goes on after it has reported an error.
  const isLarge = sent.some((part) => isLargerThan(part, LIMITS.grownPath));
  if (isLarge)
    unit.sent = unit.outcomes.some(({ path }) => lastShared(path, error.path) === path) ? [error.path.bdd] : EMPTY;
  run.path = error.path;
  const passedOn = whileHandling(run, error, handle);
  if (isLarge)
    unit.sent = passedOn.some(({ path }) => mayMeetAny(unit.sent, path.bdd))
      ? unit.sent.reduce(unitedWith, sent)
      : sent;
  if (passedOn.length === 0) unit.status = status && Object.assign(status, { value: pending });
  return passedOn;
}
