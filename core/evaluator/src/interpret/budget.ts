// Nobody can tell beforehand whether a call throws a response, so every call is followed, in two tiers. Central calls
// go deep. The rest are side calls, and share a small budget.
import { doubtsFailure } from "../clients/doubt.js";
import type { Frame } from "../frame.js";
import { LIMITS, UNLIMITED } from "../limits.js";
import { variableCount } from "../logic/bdd.js";
import { DEAD } from "../logic/path.js";
import type { Run } from "../run.js";
import { throwsItself } from "../trials/pass-over.js";
import { isGivenCaughtError } from "../trials/sketch.js";
import type { Args, Fn, Val } from "../values/types.js";
import { allowReturn, neverReturns, simplified, simplifyExits } from "./side-results.js";

/** Undefined when the call is not followed. */
export function withinBudget(run: Run, frame: Frame, body: (run: Run, frame: Frame) => Val): Val | undefined {
  const { fn, caller, call } = frame;
  if (!fn || !caller || !call || isOutOfScope(run, frame, fn) || recursesTooFar(run, frame, fn, caller))
    return undefined;
  if (retriesRequest(run, frame, fn, caller)) {
    run.path = DEAD;
    return run.nothing;
  }
  // What came before must not keep a wrapper from getting at its client.
  if (run.unit && caller.inFocus && run.unit.follows?.(fn, call) === "wrapper") run.unit.segment.sideSteps = 0;
  const limit = limitFor(run, frame, fn, caller);
  if (limit === undefined) return undefined;

  const { unit, sideLimit: outer, steps, path } = run;
  const spender = unit?.segment;
  const tests = variableCount();
  const exits = run.exits.length;
  const sent = unit?.outcomes.length;
  run.sideLimit = limit;
  const value = body(run, frame);
  run.sideLimit = outer;
  const isSide = frame.sideDepth > 0;
  const isOutermost = isSide && caller.sideDepth === 0;
  if (spender && isOutermost) spender.sideSteps += run.steps - steps;
  if (!unit || frame.inFocus) return value;
  const result = isSide ? simplified(run, value, call, variableCount() - tests) : value;
  if (unit.outcomes.length !== sent || !caller.fn) return result;
  simplifyExits(run, path, exits, isSide);
  // A short function deep down may be there just to fail.
  const isMeantToReturn = isOutermost || (isSide && fn.node.end - fn.node.start > LIMITS.shortFunction);
  if (!neverReturns(run, value)) return result;
  const isDoubted = doubtsFailure(run, fn);
  return ((isMeantToReturn || isDoubted) && allowReturn(run, path, exits, call, value, isDoubted)) || result;
}

export function countOnStack(top: Frame, fn: Fn): number {
  let count = 0;
  for (let frame: Frame | undefined = top; frame && count <= LIMITS.setUpRecursion; frame = frame.caller) {
    if (frame.fn?.node === fn.node && frame.caller?.call !== frame.call) count++;
  }
  return count;
}

/** Whether the call has no bearing on what this kind of unit is evaluated for. */
function isOutOfScope({ unit, steps }: Run, { inFocus, sideDepth, call, caller }: Frame, fn: Fn): boolean {
  if (!unit) return false;
  if (unit.skipsClosures && inFocus && caller?.fn) return true;
  const interest = unit.follows?.(fn, call);
  if (!inFocus && (unit.staysInside || interest === "none")) return true;
  const isLinked = unit.isLibrary && unit.linksCalls;
  if (isLinked && !fn.frame.fn && sideDepth > LIMITS.linkedDepth) return true;
  // A helper elsewhere may be what sends each request, so in a search only the function's own closures are spared.
  const isSecondary = isLinked || (inFocus && (interest === "aside" || interest === "none"));
  return isSecondary && steps > LIMITS.repeatSteps && unit.called?.has(fn.node) === true;
}

/**
 * A wrapper that calls itself for some errors, with nothing new, runs the request again, which ends as the first try can.
 * One that does so for every error is counting its tries, and is followed to the last.
 */
function retriesRequest({ unit, path }: Run, { call, sideDepth }: Frame, fn: Fn, caller: Frame): boolean {
  if (caller.fn !== fn || !caller.caughtOn || caller.caughtOn === path || call?.args.length !== 0) return false;
  return sideDepth === 0 && unit?.current !== undefined && fn.frame.fn !== undefined && !caller.inFocus;
}

function recursesTooFar({ unit, setUp }: Run, frame: Frame, fn: Fn, caller: Frame): boolean {
  if (frame.depth > LIMITS.callDepth) return true;
  const count = countOnStack(caller, fn);
  if (count === 0) return false;
  if (unit && countReentry(caller, fn) > LIMITS.reentries) return true;
  // Recursion over something unknown never reaches its end.
  const isBlind = frame.call?.args.some((arg) => arg.kind === "unknown" && !arg.central);
  const isDeclarative = !unit && frame.sideDepth === 0 && !isBlind && !setUp.hasStrayed;
  // A closure may dispatch a request step by step. One that a handler has for walking unknown data does not.
  const mayDispatch = fn.frame.fn !== undefined && !unit?.isLibrary && !(isBlind && unit && !unit.segment.wrapper);
  // So may the links of a chain, each of which calls the same method of the next.
  const isLink =
    frame.sideDepth === 0 && frame.self.kind === "object" && frame.self !== caller.self && caller.fn?.node === fn.node;
  return count > (isDeclarative ? LIMITS.setUpRecursion : LIMITS.recursion - 1) + (mayDispatch || isLink ? 4 : 0);
}

const reentries = new WeakMap<Args, number>();

/** How often a function has called itself since it was first entered. A walk over a tree does so at every branch. */
function countReentry(top: Frame, { node }: Fn): number {
  let first = top;
  for (let frame: Frame | undefined = top; frame; frame = frame.caller) if (frame.fn?.node === node) first = frame;
  const count = (reentries.get(first.call as Args) ?? 0) + 1;
  reentries.set(first.call as Args, count);
  return count;
}

/** The step count at which the call stops making side calls. Undefined when there is no budget for it. */
function limitFor(run: Run, frame: Frame, fn: Fn, caller: Frame): number | undefined {
  const { unit, steps, sideLimit } = run;
  if (frame.sideDepth === 0)
    return unit && steps > run.stepLimit * 0.7 && caller.fn && !frame.inFocus ? undefined : UNLIMITED;
  if (caller.sideDepth === 0) {
    const share = shareOf(run);
    // Whatever came before it, the call that maps an error to a status must be read.
    const mapsError = (): boolean => caller.answers && !caller.inFocus && isGivenCaughtError(run, frame.call as Args);
    const isSpent = unit !== undefined && unit.segment.sideSteps > unit.sideSteps * share && !mapsError();
    const isLong = fn.node.end - fn.node.start > LIMITS.longFunction;
    if (isLong && (isSpent || (unit?.linksCalls && !unit.follows))) return undefined;
    return steps + (((isSpent ? LIMITS.lastSideCallSteps : LIMITS.sideCallSteps) * share) | 0);
  }
  if (frame.sideDepth > LIMITS.sideDepth + (frame.call?.constructs || fn.frame.fn ? 3 : 0)) return undefined;
  if (steps <= sideLimit) return sideLimit;
  return steps < sideLimit + LIMITS.sideCallSteps && isWorthMore(run, frame, fn)
    ? steps + LIMITS.lastSideCallSteps
    : undefined;
}

function shareOf({ unit }: Run): number {
  if (!unit) return LIMITS.share.setUp;
  const { isHandler, wrapper } = unit.segment;
  if (unit.hasShallowFilters) return isHandler ? LIMITS.share.shallowHandler : LIMITS.share.shallowFilter;
  return wrapper && !isHandler ? LIMITS.share.wrapper : 1;
}

/** A function that throws an error itself, or a short constructor: half an error would have any status. */
function isWorthMore(run: Run, frame: Frame, { node }: Fn): boolean {
  if (frame.call?.constructs) return node.end - node.start < LIMITS.shortFunction * 2;
  return frame.sideDepth <= LIMITS.trialDepth && throwsItself(run, frame);
}
