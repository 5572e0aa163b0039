// A function that is wrapped around each handler runs once, as a step that routes share. That holds while the wrapper
// gives the handler's response back as it is, and each `catch` around the handler answers. Any other runs per route.

import { mergeAlike } from "../interpret/alike-errors.js";
import { callValue } from "../interpret/calls.js";
import { isAnonymous, whileHandling } from "../interpret/errors.js";
import { split, takeExits } from "../interpret/flow.js";
import { awaited } from "../interpret/promises.js";
import { fresh, implies, or } from "../logic/bdd.js";
import { DEAD, extend, Guard, onAny, overlaps, type Path } from "../logic/path.js";
import type { Run } from "../run.js";
import type { NotedEffect, Segment, UnitState } from "../units/state.js";
import { alternatives } from "../values/choice.js";
import type { Fn, Option, Val } from "../values/types.js";
import { type Deferral, standInFor } from "./deferral.js";
import { templateOf } from "./template.js";

/** What a wrapper's run leaves for each route. */
export interface Wrapped {
  readonly segment: Segment;
  /** Absent when the wrapper cannot be shared. */
  readonly calls?: readonly { readonly deferral: Deferral; readonly after: readonly NotedEffect[] }[];
}

export interface Wrapping {
  readonly wrapper: Fn;
  readonly handler: Fn;
  /** Calls the step, as the framework does. */
  invoke(): Val;
  answer(returned: Val): void;
}

/** Runs the wrapper in its segment, which is the unit's current one. Its own errors are left among the run's exits. */
export function runWrapper(run: Run, { wrapper, handler, invoke, answer }: Wrapping): Wrapped {
  const unit = run.unit as UnitState;
  const { segment } = unit;
  const deferrals: Deferral[] = [];
  const template = templateOf(run, wrapper, handler, standInFor(run, handler, deferrals));
  Object.assign(unit, { deferrals, substitute: { fn: wrapper, by: template } });
  split(run, awaited(run, invoke()), (value) => {
    const deferral = deferrals.find(({ response }) => response === value);
    if (deferral) deferral.returned = or(deferral.returned, run.path.bdd);
    else answer(value);
    return undefined;
  });
  Object.assign(unit, { deferrals: undefined, substitute: undefined });
  const escaped = takeExits(run, 0, ({ value }) => deferrals.some(({ error }) => error === value));
  const isPlain = ({ succeeding, returned, response, error }: Deferral): boolean =>
    implies(succeeding.bdd, returned) &&
    !response.fields &&
    escaped.filter(({ value }) => value === error).length === 1;
  if (deferrals.length === 0 || !deferrals.every(isPlain)) return { segment };
  const calls = deferrals.map((deferral) => {
    const isAfter = ({ path }: NotedEffect): boolean =>
      overlaps(path, deferral.succeeding) && !overlaps(path, deferral.failing);
    return { deferral, after: unit.effects.slice(deferral.effects).filter(isAfter) };
  });
  return { segment, calls };
}

/** Makes a deferred call for the running route. False when the wrapper's one run does not hold for this handler. */
export function runHandler(
  run: Run,
  { deferral, after }: NonNullable<Wrapped["calls"]>[number],
  { handler, answer }: Wrapping,
): boolean {
  // On this path nothing that the wrapper does after the call has happened.
  run.path = deferral.failing;
  const unit = run.unit as UnitState;
  unit.ranUnreadCode = false;
  const given = contentsOf(deferral.call.args);
  const returned = run.inFrame(deferral.frame, () => callValue(run, handler, deferral.call));
  // The stand-in changed nothing that it was given, and gave a promise only in place of an async function.
  const now = contentsOf(deferral.call.args);
  if (now.length !== given.length || now.some((each, at) => each !== given[at])) return false;
  if (!handler.node.async && alternatives(returned).some(({ kind }) => kind === "promise")) return false;
  // The wrapper's `catch` expected any library's error.
  if (deferral.isSelfContained && deferral.catches.length > 0 && !unit.ranUnreadCode) return false;
  const value = run.inFrame(deferral.frame, () => awaited(run, returned));

  const results: Option[] = [{ path: run.path, value }];
  if (!run.isDead) repeatEffects(run, deferral.succeeding, after);
  for (const { frame, recover } of deferral.catches) {
    const errors = takeExits(run, 0, ({ type }) => type === "throw").filter((error) => !isAnonymous(error.value));
    for (const error of mergeAlike(run, errors)) {
      run.path = error.path;
      run.inFrame(frame.with(), () => whileHandling(run, error, () => recover(error.value, error)));
      if (!run.isDead) return false;
    }
    results.push(...takeExits(run, 0, ({ type }) => type === "return"));
  }
  for (const result of results) {
    run.path = result.path;
    if (!run.isDead) answer(awaited(run, result.value));
  }
  run.path = DEAD;
  return true;
}

/** What records and lists hold, and the variables that closures share with the wrapper. */
function contentsOf(values: readonly Val[], depth = 3): Val[] {
  const held = values.flatMap((value): Val[] => {
    if (value.kind === "choice") return [...alternatives(value)];
    if (value.kind === "list") return value.items.map((item) => item.value);
    if (value.kind === "object") return Array.from(value.fields.values(), (field) => field.value);
    const isClosure = value.kind === "function" && value.scope.parent !== undefined;
    return isClosure ? Array.from(value.scope.all().values(), (variable) => variable.value) : [];
  });
  return depth > 1 && held.length > 0 ? [...held, ...contentsOf([...new Set(held)], depth - 1)] : held;
}

function repeatEffects({ unit, path: succeeded }: Run, token: Path, effects: readonly NotedEffect[]): void {
  for (const effect of effects) {
    const when = new Guard(fresh(), () => onAny(token, [effect.path]).conditions());
    unit?.effects.push({
      ...effect,
      path: implies(token.bdd, effect.path.bdd) ? succeeded : extend(succeeded, when, true),
    });
  }
}
