// A function's trial, with those of the functions below it.
import { LIMITS } from "../limits.js";
import { Origin } from "../project/origin.js";
import type { Run } from "../run.js";
import type { SketchedCall } from "./sketch.js";
import { type Trial, trialOf } from "./trial.js";

export interface Reach {
  readonly steps: number;
  /** The function's own comes first. Absent when one of them may decide an outcome. */
  readonly trials?: readonly { readonly trial: Trial; readonly isCertain: boolean }[];
  readonly isWhole: boolean;
}

const reaches = new WeakMap<Trial, Reach & { readonly origin: Origin }>();

export function reachOf(run: Run, call: SketchedCall): Reach {
  const first = trialOf(run, call);
  let reach = reaches.get(first);
  if (!reach) {
    const outer = run.origin;
    run.origin = new Origin(outer.isUnit);
    reach = { origin: run.origin, ...explore(run, informedTrial(run, call)) };
    run.origin = outer;
    reaches.set(first, reach);
  }
  run.origin.use(reach.origin);
  return reach;
}

/** The function alone, unless it returns what another gives. */
export function shallowReachOf(run: Run, call: SketchedCall): Reach {
  const trial = trialOf(run, call);
  const { steps, callees } = trial;
  if (callees.some(({ isReturned }) => isReturned)) return reachOf(run, call);
  const trials = [{ trial, isCertain: true }];
  return { steps: steps + callees.length * LIMITS.cheapSteps, trials, isWhole: callees.length === 0 };
}

export function decides({ throws, interferes, isVague }: Trial, { isDecisive, isSpecific }: SketchedCall): boolean {
  return throws === "telling errors" || (isDecisive && throws !== "nothing") || interferes || (isVague && isSpecific);
}

/** Whether an unknown would hide something that its caller can tell from a call's result. */
export function givesAway({ gives }: Trial, { isDecisive }: SketchedCall): boolean {
  return !gives || (isDecisive && !gives.isNothing);
}

function explore(run: Run, root: Trial): Reach {
  const found = new Map([[root, { trial: root, depth: 0, isCertain: true, isReturned: true }]]);
  let steps = 0;
  let isWhole = true;
  for (const caller of found.values()) {
    const { trial, depth } = caller;
    steps += trial.steps;
    for (const { call, isCertain, isReturned } of trial.callees) {
      if (depth === LIMITS.trialDepth || found.size === LIMITS.trials) {
        isWhole = false;
        break;
      }
      const callee = informedTrial(run, call);
      const own = { isCertain: isCertain && caller.isCertain, isReturned: isReturned && caller.isReturned };
      if (decides(callee, call) || (own.isReturned && (givesAway(callee, call) || callee.gives?.cls)))
        return { steps, isWhole };
      if (!found.has(callee)) found.set(callee, { trial: callee, depth: depth + 1, ...own });
    }
  }
  return { steps, trials: [...found.values()], isWhole };
}

/** A second trial follows the callees that give a query, a client or an instance, to see what is done with those. */
function informedTrial(run: Run, call: SketchedCall): Trial {
  const first = trialOf(run, call);
  const leading = first.callees
    .filter((callee) => trialOf(run, callee.call).leadsOn)
    .map((callee) => callee.call.fn.node);
  return leading.length > 0 ? trialOf(run, { ...call, key: `${call.key} informed`, follows: new Set(leading) }) : first;
}
