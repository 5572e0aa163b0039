// Nobody can tell beforehand whether a call throws a response, so every call is followed, in two tiers. Calls that
// hold the request, the response or a router go deep. The rest are side calls, and share a small budget.

import type { Frame } from "../frame.js";
import { LIMITS, UNLIMITED } from "../limits.js";
import { variableCount } from "../logic/bdd.js";
import type { Run } from "../run.js";
import { throwsItself } from "../trials/pass-over.js";
import type { Args, Fn, Val } from "../values/types.js";
import { simplified, simplifyExits } from "./side-results.js";

export function isCentral(run: Run, fn: Fn, call: Args): boolean {
  const { frame, unit } = run;
  if (!frame.fn && frame.depth === 0 && unit) return true;
  const interest = unit?.follows?.(fn);
  if (interest && interest !== "near") return interest === "wrapper";
  if (fn.frame.fn && fn.frame.sideDepth === 0 && fn.origin.isUnit === (unit !== undefined)) return true;
  if (!unit && (run.setUp.mayRegister(fn) || run.setUp.wiresObjects(fn, frame))) return true;
  const { receiver } = call;
  const mayBuildRequest = interest && receiver?.kind === "object" && receiver.cls && receiver.origin.isUnit;
  if (receiver && matters(run, receiver, mayBuildRequest ? 1 : 0)) return true;
  if (frame.sideDepth === 0 && (fn.handedOver || (unit?.returnsResponse && frame.returnsCall))) return true;
  return (
    call.args.some((arg) => matters(run, arg, 1)) ||
    [...(call.keywords?.values() ?? [])].some((arg) => matters(run, arg, 1))
  );
}

/** Undefined when the call is not followed. */
export function withinBudget(run: Run, frame: Frame, body: () => Val): Val | undefined {
  const { fn, caller } = frame;
  if (!fn || !caller || frame.depth > LIMITS.callDepth) return undefined;
  if (!frame.inFocus && (run.unit?.staysInside || run.unit?.follows?.(fn) === "none")) return undefined;
  if (run.unit?.isLibrary && run.unit.linksCalls && !fn.frame.fn && frame.sideDepth > LIMITS.linkedDepth)
    return undefined;
  // Recursion over something unknown never reaches its end.
  const isBlind = frame.call?.args.some((arg) => arg.kind === "unknown" && !arg.central);
  const isDeclarative = !run.unit && frame.sideDepth === 0 && !isBlind;
  if (
    countOnStack(caller, fn) >
    (isDeclarative ? LIMITS.setUpRecursion : LIMITS.recursion - 1) + (fn.frame.fn && !run.unit?.isLibrary ? 4 : 0)
  )
    return undefined;
  const outer = run.sideLimit;
  const spender = run.unit?.segment;
  const start = run.steps;
  if (frame.sideDepth === 0) {
    if (run.steps > run.stepLimit * 0.7 && run.unit && caller.fn && !frame.inFocus) return undefined;
    run.sideLimit = UNLIMITED;
  } else if (caller.sideDepth === 0) {
    const shallowShare = LIMITS.shallowShare[spender?.isHandler ? "handler" : "filter"];
    const share = !spender
      ? 7
      : run.unit?.hasShallowFilters
        ? shallowShare
        : spender.wrapper && !spender.isHandler
          ? LIMITS.wrapperShare
          : 1;
    const isSpent = spender !== undefined && spender.sideSteps > (run.unit?.sideSteps ?? 0) * share;
    if ((isSpent || (run.unit?.linksCalls && !run.unit.follows)) && fn.node.end - fn.node.start > LIMITS.longFunction)
      return undefined;
    run.sideLimit = start + (((isSpent ? LIMITS.lastSideCallSteps : LIMITS.sideCallSteps) * share) | 0);
  } else if (start > outer && start < outer + LIMITS.sideCallSteps && isWorthMore(run, frame)) {
    run.sideLimit = start + LIMITS.lastSideCallSteps;
  } else if (
    run.steps > outer ||
    frame.sideDepth > LIMITS.sideDepth + (frame.call?.constructs || fn.frame.fn ? 3 : 0)
  ) {
    return undefined;
  }
  const before = { tests: variableCount(), path: run.path, exits: run.exits.length, sent: run.unit?.outcomes.length };
  const value = body();
  if (spender && frame.sideDepth > 0 && caller.sideDepth === 0) spender.sideSteps += run.steps - start;
  run.sideLimit = outer;
  if (!run.unit || !frame.call || frame.inFocus) return value;
  const isSide = frame.sideDepth > 0;
  const result = isSide ? simplified(run, value, frame.call, variableCount() - before.tests) : value;
  if (run.unit.outcomes.length === before.sent && caller.fn) simplifyExits(run, before.path, before.exits, isSide);
  return result;
}

/** A function that throws an error itself, or a short constructor: half an error would have any status. */
function isWorthMore(run: Run, frame: Frame): boolean {
  const { fn, call, sideDepth } = frame;
  if (call?.constructs) return fn !== undefined && fn.node.end - fn.node.start < LIMITS.shortFunction * 2;
  return sideDepth <= LIMITS.trialDepth && throwsItself(run, frame);
}

export function countOnStack(top: Frame, fn: Fn): number {
  let count = 0;
  for (let frame: Frame | undefined = top; frame && count <= LIMITS.setUpRecursion; frame = frame.caller) {
    if (frame.fn?.node === fn.node && frame.caller?.call !== frame.call) count++;
  }
  return count;
}

function matters(run: Run, value: Val, depth: number): boolean {
  switch (value.kind) {
    case "unknown":
    case "native":
      // A router matters at set-up alone.
      return value.central === true && value.origin.isUnit === (run.unit !== undefined);
    case "object":
      if (value.central || (value.base && matters(run, value.base, 0))) return true;
      return (
        depth > 0 && value.fields.size < 20 && [...value.fields.values()].some((field) => matters(run, field.value, 0))
      );
    case "literal":
    case "text":
      return run.frame.sideDepth === 0 && run.unit?.matters?.(value) === true;
    case "function":
      return (
        depth > 0 &&
        run.unit !== undefined &&
        value.origin.isUnit &&
        value.frame.sideDepth === 0 &&
        value.frame.inFocus &&
        run.frame.sideDepth === 0
      );
    default:
      return false;
  }
}
