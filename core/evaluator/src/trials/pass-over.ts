// Most side calls log, format, count or store. When the trials of a function and of what it calls show that it can
// decide no outcome, a unit takes their interactions and does not follow it.
import type { Gap } from "@suss/behavioral-ir";
import type { Frame } from "../frame.js";
import { withType } from "../interpret/declared-types.js";
import { promise } from "../interpret/promises.js";
import { callResult, markEscaped } from "../interpret/unknown-calls.js";
import { LIMITS } from "../limits.js";
import { fresh } from "../logic/bdd.js";
import { condition } from "../logic/conditions.js";
import { extend, Guard } from "../logic/path.js";
import { once } from "../once.js";
import { Origin } from "../project/origin.js";
import type { Run } from "../run.js";
import { addGap } from "../units/gaps.js";
import type { UnitState } from "../units/state.js";
import { nameOfFunction } from "../units/structure.js";
import { markOpen } from "../values/cells.js";
import type { Args, Fn, Val } from "../values/types.js";
import { resultLike } from "./gives.js";
import { type SketchedCall, sketchCall } from "./sketch.js";
import { type Trial, trialOf } from "./trial.js";

/** A function with what it calls. */
interface Reach {
  readonly origin: Origin;
  readonly steps: number;
  /** Absent when one of them may decide an outcome. */
  readonly trials?: readonly { readonly trial: Trial; readonly isCertain: boolean }[];
  readonly isWhole: boolean;
}

const reaches = new WeakMap<Trial, Reach>();

/** In a trial, the unknown result of a call that gets a trial of its own. */
export function defer(run: Run, frame: Frame): Val | undefined {
  const deferred = run.unit?.deferred;
  const { fn, call, caller } = frame;
  if (!deferred || !fn || !call || !caller?.fn) return undefined;
  const isShort = fn.node.end - fn.node.start < LIMITS.shortFunction;
  const sketched = isShort && run.steps < LIMITS.trialSteps && frame.sideDepth < 4 ? undefined : sketchOf(run, frame);
  if (!sketched) return undefined;
  lend(run, call);
  const result = withType(run, callResult(run, call), fn.node.returns, fn.frame);
  deferred.push({ call: sketched, result, path: run.path });
  return result;
}

/** The result of a side call that need not be followed. */
export function passOver(run: Run, frame: Frame): Val | undefined {
  const { unit } = run;
  const { fn, call } = frame;
  if (!unit || !fn || !call || unit.deferred || unit.calling || unit.follows || frame.inFocus) return undefined;
  const sketched = sketchOf(run, frame);
  if (!sketched) return undefined;
  const trial = trialOf(run, sketched);
  const isFailing = trial.throws === "plain errors" && frame.sideDepth === 1;
  if (!trial.gives || isFailing || decides(trial)) return undefined;
  // A filter that every route runs is not searched for errors far below it.
  const isShallow = unit.hasShallowFilters && !unit.segment.isHandler;
  const reach = reachOf(run, trial, isShallow || unit.linksCalls ? 0 : LIMITS.trialDepth);
  if (!reach.trials || reach.steps < stepsWorthFollowing(unit, trial, reach)) return undefined;

  if (!unit.linksCalls) repeatEffects(run, unit, fn, reach);
  lend(run, call);
  const result = withType(run, resultLike(run, trial.gives, call), fn.node.returns, fn.frame);
  return fn.node.async ? promise(run, () => result) : result;
}

function sketchOf(run: Run, { fn, call, self, sideDepth }: Frame): SketchedCall | undefined {
  if (!fn || !call || sideDepth === 0 || fn.origin.isUnit || fn.node.generator) return undefined;
  return fn.node.ownSelf && call.receiver && self !== call.receiver ? undefined : sketchCall(run, fn, call);
}

function decides({ throws, needsItsArguments }: Trial): boolean {
  return throws === "telling errors" || needsItsArguments;
}

function reachOf(run: Run, root: Trial, depth: number): Reach {
  if (depth === 0 && !root.callees.some(({ isReturned }) => isReturned))
    return {
      origin: root.origin,
      steps: root.steps + root.callees.length * LIMITS.cheapSteps,
      trials: [{ trial: root, isCertain: true }],
      isWhole: root.callees.length === 0,
    };
  let reach = reaches.get(root);
  if (!reach) {
    const outer = run.origin;
    run.origin = new Origin(outer.isUnit);
    reach = { origin: run.origin, ...explore(run, root) };
    run.origin = outer;
    reaches.set(root, reach);
  }
  run.origin.use(reach.origin);
  return reach;
}

function explore(run: Run, root: Trial): Omit<Reach, "origin"> {
  const found = new Map([[root, { trial: root, depth: 0, isCertain: true, isReturned: true }]]);
  let steps = 0;
  let isWhole = true;
  for (const { trial, depth, ...caller } of found.values()) {
    steps += trial.steps;
    for (const { call, isCertain, isReturned } of trial.callees) {
      if (depth === LIMITS.trialDepth || found.size === LIMITS.trials) {
        isWhole = false;
        break;
      }
      const callee = trialOf(run, call);
      const own = { isCertain: isCertain && caller.isCertain, isReturned: isReturned && caller.isReturned };
      if (decides(callee) || (own.isReturned && (!callee.gives || callee.gives.cls))) return { steps, isWhole };
      if (!found.has(callee)) found.set(callee, { trial: callee, depth: depth + 1, ...own });
    }
  }
  return { steps, trials: [...found.values()], isWhole };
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
  if (!isWhole) addGap(run, unfinished(callee));
}

export function unfinished(callee: string): Pick<Gap, "type" | "callee" | "description"> {
  const description = `${callee} was not followed to its end: it is past the limit on steps or depth.`;
  return { type: "unfollowedCall", callee, description };
}

/** The callee may have read all of what it was given, and added to it. */
function lend(run: Run, { args, keywords }: Args): void {
  for (const arg of keywords ? [...args, ...keywords.values()] : args) {
    markEscaped(run, arg);
    if (arg.kind === "list" && arg.origin.isUnit) markOpen(run, arg);
    if (arg.kind === "object" && arg.origin.isUnit) markOpen(run, arg);
  }
}
