// Calls that are given up, so that a helper that logs or formats cannot use up its unit's budget.

import type { CallNode } from "@suss/syntax";
import type { Frame } from "../frame.js";
import { Exhausted, LIMITS } from "../limits.js";
import { forgiveWork, withOwnWork, withWorkLimit, workDone } from "../logic/bdd.js";
import { quote } from "../project/places.js";
import type { Run } from "../run.js";
import { addGap } from "../units/gaps.js";
import type { UnitState } from "../units/state.js";
import { nameOfFunction } from "../units/structure.js";
import type { Args, Fn, Val } from "../values/types.js";
import { noteUnfinished } from "./modules.js";

const LOGGER = /log(ger)?$/i;
/** Not an `auditLog`, whose writes a route is asked about. */
const PLAIN_LOGGER = /(^|[.@_#])log(ger)?$/i;
export const LOG_LEVEL = /^(trace|debug|log|info|warn(ing)?|error|fatal)$/;

type Body = (run: Run, frame: Frame) => Val | undefined;

/** When a side call turns out to cost too much, everything is as it was, but for what it wrote. `cheaper` is then tried. */
export function unlessTooCostly(run: Run, frame: Frame, body: Body, cheaper?: Body): Val | undefined {
  const start = standingOf(run);
  const changes = run.setUp.routerUses;
  try {
    return run.unit
      ? withOwnWork(LIMITS.sideCallNodes, () => body(run, frame))
      : withWorkLimit(LIMITS.setUpSideNodes, () => body(run, frame));
  } catch (error) {
    if (!(error instanceof Exhausted) || run.steps > run.stepLimit) throw error;
    // Routes that it was still to register must not go missing in silence.
    if (!run.unit && run.setUp.routerUses !== changes) noteUnfinished(run, frame, error.message);
    goBackTo(run, start);
    return cheaper && unlessTooCostly(run, frame, cheaper);
  }
}

/** A route's handler may give up on one of the helpers that it hands its request to. */
export function mayGiveUp({ unit }: Run, frame: Frame, caller: Frame): boolean {
  if (!unit?.current || unit.hasGivenUp || frame.inFocus || !caller.inFocus || frame.sideDepth > 0) return false;
  return unit.segment.isHandler === true && !unit.segment.wrapper;
}

/** When a helper uses up its unit's work, the handler's own outcomes must not be lost. It goes on with side calls alone. */
export function unlessExhausting(run: Run, frame: Frame, body: Body, cheaper: Body): Val | undefined {
  const start = standingOf(run);
  const work = workDone();
  try {
    return body(run, frame);
  } catch (error) {
    const { unit } = run;
    if (!(error instanceof Exhausted) || run.steps > run.stepLimit || !unit || unit.hasGivenUp) throw error;
    goBackTo(run, start);
    forgiveWork(work);
    unit.hasGivenUp = true;
    const callee = nameOfFunction(frame.fn as Fn) ?? "A function";
    const description = `${callee} was not read to its end, because ${error.message}.`;
    addGap(run, { type: "unreadOutcome", callee, description });
    return cheaper(run, frame);
  }
}

type Standing = Pick<Run, "path" | "repeats" | "guarded" | "sideLimit"> &
  Partial<Pick<UnitState, "segment" | "handling">> & { readonly exits: number };

function standingOf({ unit, path, repeats, guarded, sideLimit, exits }: Run): Standing {
  return { path, repeats, guarded, sideLimit, exits: exits.length, segment: unit?.segment, handling: unit?.handling };
}

function goBackTo(run: Run, { exits, segment, handling, ...rest }: Standing): void {
  run.exits.length = exits;
  Object.assign(run, rest);
  if (run.unit) Object.assign(run.unit, { segment, handling });
}

/** A logger registers nothing and decides no outcome, and would format each message to its end. Its own summary has its effects. */
export function onlyLogs(run: Run, { callee }: CallNode, fn: Val, call: Args): boolean {
  if (fn.kind !== "function" || callee.type !== "member" || !LOG_LEVEL.test(callee.name)) return false;
  const { unit, frame } = run;
  if (!(unit ? PLAIN_LOGGER : LOGGER).test(quote(frame.module, callee.object))) return false;
  return !unit || (!unit.calling && !mayAnswer(unit, call));
}

/**
 * Whether a call only starts work in the background, as in `waitUntil(log(request))`. Nothing awaits it, so it decides
 * no outcome, and what it does is on the summary of the function, to which the unit's invocation links.
 */
export function isBackgroundWork(run: Run, fn: Val, call: Args): boolean {
  const { unit, frame } = run;
  if (!unit || unit.calling || unit.pending || !frame.inFocus || fn.kind !== "function" || !fn.node.async) return false;
  return unit.reached.has(fn.node) && !mayAnswer(unit, call);
}

function mayAnswer(unit: UnitState, { args }: Args): boolean {
  const canAnswer = (value: Val): boolean =>
    value.kind === "function" || ("central" in value && value.central === true && value !== unit.roles.get("request"));
  const given = args.flatMap((arg) =>
    arg.kind === "object" ? [...arg.fields.values()].map(({ value }) => value) : arg,
  );
  return given.some(canAnswer);
}
