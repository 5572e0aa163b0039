// Most side calls log, format, count or store. When the trials of a function and of what it calls show that it can
// decide no outcome, a unit takes their interactions and does not follow it.

import type { Gap } from "@suss/behavioral-ir";
import type { Frame } from "../frame.js";
import { ancestorsOf } from "../interpret/ancestry.js";
import { withType } from "../interpret/declared-types.js";
import { LOG_LEVEL } from "../interpret/give-up.js";
import { lend } from "../interpret/lend.js";
import { promise } from "../interpret/promises.js";
import { callResult } from "../interpret/unknown-calls.js";
import { LIMITS } from "../limits.js";
import { fresh } from "../logic/bdd.js";
import { condition } from "../logic/conditions.js";
import { extend, Guard } from "../logic/path.js";
import { once } from "../once.js";
import type { Run } from "../run.js";
import { addGap } from "../units/gaps.js";
import type { UnitState } from "../units/state.js";
import { nameOfFunction } from "../units/structure.js";
import { alternatives } from "../values/choice.js";
import { isNothing } from "../values/make.js";
import { noteBlindCall, noteUnreadCode } from "../values/own-failures.js";
import type { Args, Fn, Val } from "../values/types.js";
import { resultLike } from "./gives.js";
import { decides, givesAway, type Reach, reachOf, shallowReachOf } from "./reach.js";
import { mayBeStatus, type SketchedCall, sketchCall } from "./sketch.js";
import { type ErrorClass, pathOf, type Trial, trialOf } from "./trial.js";

const QUESTION = /^_?(is|has|should|can|needs?|requires?|match(es)?)[A-Z_]|\?$/;

/** In a trial, the unknown result of a call that gets a trial of its own. */
export function defer(run: Run, frame: Frame): Val | undefined {
  const trial = run.unit?.trial;
  const { fn, call, caller } = frame;
  if (!trial || !fn || !call || !caller?.fn || trial.follows?.has(fn.node)) return undefined;
  const isCheap = run.steps < LIMITS.trialSteps && frame.sideDepth < 4 && isShort(fn) && !LOG_LEVEL.test(call.name);
  const sketched = isCheap ? undefined : sketchOf(run, frame);
  if (!sketched) return undefined;
  noteUnreadCode(run);
  lend(run, fn, call);
  const result = withType(run, callResult(run, call), fn.node.returns, fn);
  trial.deferred.push({ call: sketched, result, path: run.path });
  return result;
}

/** The result of a side call that need not be followed. */
export function passOver(run: Run, frame: Frame): Val | undefined {
  const { unit } = run;
  const { fn, call } = frame;
  if (!unit || !fn || !call || unit.trial || unit.calling || unit.staysInside || frame.inFocus) return undefined;
  if (storesStatus(run, frame) || (unit.current && asksOfKnown(fn, call))) return undefined;
  const isLinked = unit.linksCalls && fn.node.end - fn.node.start > LIMITS.longFunction;
  const sketched = isLinked || (unit.follows && unit.follows(fn, call) !== "aside") ? undefined : sketchOf(run, frame);
  if (!sketched) return undefined;
  const trial = trialOf(run, sketched);
  // In a search for requests, a helper may send one, or give a part of its URL.
  if (unit.follows && (!trial.gives?.isNothing || trial.interactions.length > 0)) return undefined;
  const isFailing = trial.throws === "plain errors" && frame.sideDepth === 1 && !isSetting(fn, call);
  if (isFailing || decides(trial, sketched) || givesAway(trial, sketched)) return undefined;
  // A filter that every route runs is not searched for errors far below it.
  const isShallow = unit.linksCalls || (unit.hasShallowFilters && !unit.segment.isHandler);
  const reach = (isShallow ? shallowReachOf : reachOf)(run, sketched);
  const root = reach.trials?.[0]?.trial;
  if (!root?.gives || decides(root, sketched) || reach.steps < stepsWorthFollowing(unit, root, reach)) return undefined;
  if (reach.trials?.some((each) => isAwaited(unit, each.trial))) {
    // Following it may use up the budget before it gets to them all.
    if (frame.sideDepth === 1) repeatEffects(run, unit, fn, reach);
    return undefined;
  }

  if (!root.isSelfContained) noteUnreadCode(run);
  if (!reach.isWhole) noteBlindCall(run);
  if (!unit.linksCalls) repeatEffects(run, unit, fn, reach);
  lend(run, fn, call);
  const result = withType(run, resultLike(run, root.gives, call), fn.node.returns, fn);
  return fn.node.async ? promise(run, () => result) : result;
}

/** A test of the request's path, or of a value that is missing, has an answer here that its trial cannot know. */
function asksOfKnown({ node, member = node.name ?? "" }: Fn, { args }: Args): boolean {
  const isKnown = (arg: Val): boolean => isNothing(arg) || (arg.kind === "unknown" && arg.routed?.holes !== undefined);
  return args[0] !== undefined && isKnown(args[0]) && QUESTION.test(member);
}

/** A property of something that set-up made fails for every request or for none. */
function isSetting({ owner, member = "" }: Fn, { receiver }: Args): boolean {
  return receiver?.kind === "object" && !receiver.origin.isUnit && owner?.members.get(member)?.getter === true;
}

export function throwsItself(run: Run, frame: Frame): boolean {
  const { unit } = run;
  if (!unit?.current || (unit.hasShallowFilters && !unit.segment.isHandler)) return false;
  const sketched = sketchOf(run, frame);
  const trial = sketched && trialOf(run, sketched);
  return trial !== undefined && (trial.throws === "telling errors" || isAwaited(unit, trial));
}

/** Whether one of the route's error handlers names a class that the trial throws, or a base of it in the project. */
function isAwaited({ caught, segment }: UnitState, { errorClasses }: Trial): boolean {
  if (!segment.isHandler || caught.length === 0 || errorClasses.length === 0) return false;
  const isOwnBase = (base: Val): boolean => base.kind === "class" && !!base.firstBody && caught.includes(base);
  const isNamed = (cls: ErrorClass): boolean =>
    typeof cls === "string"
      ? caught.some((each) => pathOf(each) === cls)
      : caught.includes(cls) || ancestorsOf(cls).some(isOwnBase);
  return errorClasses.some(isNamed);
}

/** A comment can make a function look long, so one of a single statement is short at up to four times the length. */
function isShort({ node }: Fn): boolean {
  const length = node.end - node.start;
  if (length < LIMITS.shortFunction || length > LIMITS.shortFunction * 4) return length < LIMITS.shortFunction;
  const body = node.body();
  return body.type !== "block" || body.body.filter(({ type }) => type !== "literal").length <= 1;
}

function sketchOf(run: Run, { fn, call, self, sideDepth }: Frame): SketchedCall | undefined {
  if (!fn || !call || sideDepth === 0 || fn.origin.isUnit || fn.node.generator) return undefined;
  return fn.node.ownSelf && call.receiver && self !== call.receiver ? undefined : sketchCall(run, fn, call);
}

/** A base class's constructor, or a setter, may store the status in the error or the response that is being made. */
function storesStatus({ semantics }: Run, { fn, call, self }: Frame): boolean {
  // As in `Base.__init__(self, 404)`, the instance may come as an argument.
  const made = self.kind === "class" && fn?.member === semantics.constructorName ? call?.args[0] : self;
  if (made?.kind !== "object" || !made.cls || !made.origin.isUnit || !call) return false;
  const isStatus = (value: Val): boolean => alternatives(value).some(mayBeStatus);
  return fn?.member === semantics.constructorName || [...call.args, ...(call.keywords?.values() ?? [])].some(isStatus);
}

/** A short function is cheap to follow, and its tests read better than its name. */
function stepsWorthFollowing(unit: UnitState, { gives }: Trial, { trials = [] }: Reach): number {
  const isDetailed = gives?.isDetailed || trials.some(({ trial }) => trial.interactions.length > 0);
  const isRepeated =
    unit.segment.wrapper !== undefined && (unit.hasShallowFilters || unit.segment.sideSteps > LIMITS.cheapSteps);
  return isDetailed && !isRepeated ? LIMITS.cheapSteps : LIMITS.cheapSteps / 5;
}

function repeatEffects(run: Run, unit: UnitState, fn: Fn, { trials = [], isWhole }: Reach): void {
  const callee = nameOfFunction(fn) ?? "a function";
  const sometimes = once(() => {
    const predicate = { type: "opaque", sourceText: `inside ${callee}`, reason: "externalFunction" } as const;
    return extend(run.path, new Guard(fresh(), () => [condition(predicate)]), true);
  });
  for (const { trial, isCertain } of trials) {
    for (const { site, effect, ...own } of trial.interactions) {
      const path = isCertain && own.isCertain ? run.path : sometimes();
      unit.effects.push({ path, site, segment: unit.segment, isInteraction: true, build: () => effect });
    }
    for (const call of trial.interacting) run.setUp.interacting.push(call);
    for (const gap of trial.gaps) addGap(run, gap);
  }
  if (!isWhole) addGap(run, unfinished(callee, fn));
}

export function unfinished(callee: string, { owner, member }: Fn): Pick<Gap, "type" | "callee" | "description"> {
  // A class that can be reopened is no part of its methods' names, and many classes have a `call`.
  const label = owner?.firstBody && member === callee ? `${owner.name}.${callee}` : callee;
  const description = `${label} was not followed to its end: it is past the limit on steps or depth.`;
  return { type: "unfollowedCall", callee, description };
}
