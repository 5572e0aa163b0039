import type { Run } from "../run.js";
import type { Obj, Unknown, Val } from "./types.js";
import { noteVariableUse } from "./variable-uses.js";

/** Notes what the code does with a value. On one that other routes share, the note lasts as long as this route. */
export function mark<Target extends Unknown | Obj, Key extends keyof Target>(
  run: Run,
  value: Target,
  key: Key,
  to: Target[Key],
): void {
  if (value[key] === to) return;
  if (run.unit && key === "tested" && noteVariableUse(run, value)) return;
  // A type is worked out in the unit that gave it, which a value of set-up must not keep alive.
  const isUndone = value.origin.isUnit || key === "type";
  if (run.unit && value.origin !== run.origin && isUndone) run.journal.save(value, [key]);
  value[key] = to;
}

/** Notes that code which was not run may test a field of a body. */
export function allowAbsence(run: Run, value: Val): void {
  if (value.kind === "unknown" && value.watch && value.parent) mark(run, value, "tested", true);
}
