// Most side calls log, format or count. Each function is tried once, on its own and with unknown arguments. If it then
// throws nothing, touches no boundary and gives nothing that could be read, no unit needs to follow it again.
import type { Gap } from "@suss/behavioral-ir";
import { LIMITS } from "../limits.js";
import type { Origin } from "../project/origin.js";
import { siteOf } from "../project/places.js";
import type { Frame, Run } from "../run.js";
import { addGap } from "../units/gaps.js";
import { inUnit, type NotedEffect, type UnitState } from "../units/state.js";
import { alternatives } from "../values/choice.js";
import { isNothing } from "../values/make.js";
import type { Args, Fn, Val } from "../values/types.js";
import { callFunction } from "./calls.js";
import { classOf, typedUnknown, withType } from "./declared-types.js";
import { isAnonymous } from "./errors.js";
import { awaited } from "./promises.js";
import { callResult } from "./unknown-calls.js";

interface Trial {
  readonly origin: Origin;
  /** Absent when the function has to be followed. */
  readonly inert?: {
    readonly givesNothing: boolean;
    readonly effects: readonly NotedEffect[];
    readonly gaps: readonly Gap[];
  };
}

const trials = new WeakMap<Fn["scope"], Map<Fn["node"], Map<Val | undefined, Trial>>>();
/** Interactions that are the same whatever the arguments are. */
const AMBIENT = new Set(["config-read", "metadata-read", "schedule"]);

/** The result of a side call that need not be followed. */
export function inertResult(run: Run, { fn, call, self, sideDepth }: Frame): Val | undefined {
  const { unit } = run;
  if (!unit || !fn || !call || sideDepth === 0 || sideDepth > 2 || unit.isTrial || unit.calling || unit.linksCalls)
    return undefined;
  const { receiver } = call;
  const isShared =
    !receiver ||
    receiver.kind === "module" ||
    ("origin" in receiver && !receiver.origin.isUnit && receiver.kind !== "unknown");
  const subject = isShared ? receiver : receiver.kind === "unknown" && !receiver.fields ? classOf(receiver) : undefined;
  const given = [...call.args, ...(call.keywords?.values() ?? [])];
  if (fn.origin.isUnit || (!isShared && !subject) || call.block || call.constructs || !given.every(isData))
    return undefined;
  if (fn.node.ownSelf && receiver && self !== receiver) return undefined;

  const byNode = trials.get(fn.scope) ?? new Map<Fn["node"], Map<Val | undefined, Trial>>();
  const byReceiver = byNode.get(fn.node) ?? new Map<Val | undefined, Trial>();
  const trial = byReceiver.get(subject) ?? tryAlone(run, fn, () => (isShared ? receiver : typedUnknown(run, subject)));
  trials.set(fn.scope, byNode.set(fn.node, byReceiver.set(subject, trial)));
  run.origin.uses.add(trial.origin);
  if (!trial.inert) return undefined;
  for (const effect of trial.inert.effects) unit.effects.push({ ...effect, path: run.path, segment: unit.segment });
  for (const gap of trial.inert.gaps) addGap(run, gap);
  return trial.inert.givesNothing && !fn.node.async
    ? run.nothing
    : withType(run, callResult(run, call), fn.node.returns, fn.frame);
}

function tryAlone(run: Run, fn: Fn, receiver: () => Val | undefined): Trial {
  let results: Val[] | undefined;
  let steps = 0;
  const body = (unit: UnitState): void => {
    unit.isTrial = true;
    run.frame = { ...run.frame, depth: 1 };
    const call: Args = { name: "", args: [], open: true, receiver: receiver() };
    const value = awaited(
      run,
      callFunction(run, { ...fn, bound: fn.bound && { receiver: call.receiver, args: [] }, handedOver: false }, call),
    );
    if (!run.isDead && run.exits.every((exit) => isAnonymous(exit.value))) results = alternatives(value);
    steps = run.steps;
  };
  return inUnit(run, { ...siteOf(fn), end: fn.node.start }, body, ({ origin, effects, gaps, outcomes, metadata }) => {
    const isAmbient = ({ build }: NotedEffect): boolean => {
      const effect = build();
      return (
        effect.type === "interaction" &&
        AMBIENT.has(effect.interaction.class) &&
        Object(effect.interaction).name !== null
      );
    };
    const isQuiet = outcomes.length === 0 && Object.keys(metadata).length === 0 && effects.every(isAmbient);
    // A short function is cheap to follow, and its tests read better than its name.
    if (!results?.every(saysNothing) || !isQuiet || steps < LIMITS.lastSideCallSteps) return { origin };
    return { origin, inert: { givesNothing: results.every(isNothing), effects, gaps: [...gaps.values()] } };
  });
}

/** The callee can neither call it nor change it. */
function isData(value: Val): boolean {
  return alternatives(value).every((each) =>
    each.kind === "unknown"
      ? !each.central && !each.reply && !each.access && !classOf(each)
      : ["literal", "text", "test"].includes(each.kind),
  );
}

function saysNothing(value: Val): boolean {
  if (value.kind === "literal") return isNothing(value) || typeof value.value === "boolean";
  return (
    value.kind === "test" ||
    (value.kind === "unknown" && !value.reply && !value.variable && !value.access && !classOf(value))
  );
}
