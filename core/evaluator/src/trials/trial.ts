// A trial runs one function on its own, with stand-ins for its arguments. It follows only short callees and lists the
// rest, so each function's body is read once, and a trial depends on no other.

import type { Effect, Gap } from "@suss/behavioral-ir";
import { callFunction } from "../interpret/calls.js";
import { classOf } from "../interpret/declared-types.js";
import { isAnonymous, isPlainError } from "../interpret/errors.js";
import { awaited } from "../interpret/promises.js";
import { LIMITS } from "../limits.js";
import { type Path, ROOT, stepsBelow } from "../logic/path.js";
import { conditionsOnAny } from "../logic/wording.js";
import type { Interacting } from "../memo/stored.js";
import type { Origin } from "../project/origin.js";
import { siteOf } from "../project/places.js";
import type { Run } from "../run.js";
import { inUnit, type UnitState } from "../units/state.js";
import { rebound } from "../values/make.js";
import type { Args, Class, Fn, Site, Val } from "../values/types.js";
import { type Gives, givesOf, partsOf } from "./gives.js";
import { callOf, type SketchedCall } from "./sketch.js";

export interface Trial {
  readonly origin: Origin;
  readonly steps: number;
  readonly throws: "nothing" | "plain errors" | "telling errors";
  /** The classes of its errors. A plain one may still be what some route's error handler waits for. */
  readonly errorClasses: readonly ErrorClass[];
  /** It answers the request, or changes which code its arguments lead to. */
  readonly interferes: boolean;
  /** It crosses a boundary whose name is not known here. */
  readonly isVague: boolean;
  readonly gives: Gives | undefined;
  /** It throws nothing, and runs no code that the trial did not read. */
  readonly isSelfContained: boolean;
  /** It gives a pack's value or an instance. */
  readonly leadsOn: boolean;
  readonly callees: readonly Callee[];
  readonly interactions: readonly { readonly site: Site; readonly effect: Effect; readonly isCertain: boolean }[];
  readonly interacting: readonly Interacting[];
  readonly gaps: readonly Gap[];
}

/** A library's class goes by its path. */
export type ErrorClass = Class | string;

interface Callee {
  readonly call: SketchedCall;
  readonly isReturned: boolean;

  readonly isCertain: boolean;
}

export interface RunningTrial extends Pick<SketchedCall, "follows"> {
  readonly deferred: Deferred[];
}

/** A call that the running trial did not follow. */
interface Deferred {
  readonly call: SketchedCall;

  readonly result: Val;
  readonly path: Path;
}

const trials = new WeakMap<Fn["scope"], Map<Fn["node"], Map<string, Trial>>>();

export function trialOf(run: Run, call: SketchedCall): Trial {
  const { scope, node } = call.fn;
  const byNode = trials.get(scope) ?? new Map<Fn["node"], Map<string, Trial>>();
  const byKey = byNode.get(node) ?? new Map<string, Trial>();
  let trial = byKey.get(call.key);
  if (!trial) {
    trial = run.journal.aside(() => tryAlone(run, call));
    trials.set(scope, byNode.set(node, byKey.set(call.key, trial)));
  }
  run.origin.use(trial.origin);
  return trial;
}

function tryAlone(run: Run, sketched: SketchedCall): Trial {
  const { fn } = sketched;
  const log = run.setUp.interacting;
  const logged = log.length;
  const deferred: Deferred[] = [];
  let found: Pick<Trial, "steps" | "throws" | "errorClasses" | "gives" | "isSelfContained"> = {
    steps: 0,
    throws: "telling errors",
    errorClasses: [],
    gives: undefined,
    isSelfContained: false,
  };
  let returned: Val[] = [];
  let changesArguments = false;
  const body = (unit: UnitState): void => {
    unit.trial = { deferred, follows: sketched.follows };
    run.frame = run.frame.with({ depth: 1 });
    const call = callOf(run, sketched);
    const before = stateOf(call);
    const bound = fn.bound && { receiver: call.receiver, args: [] };
    const result = awaited(run, callFunction(run, rebound(fn, bound, false), call));
    const errors = run.exits.flatMap(({ value }) => (isAnonymous(value) ? [] : value));
    const isPlain = !run.isDead && errors.every((error) => isPlainError(run, error));
    const throws = isPlain ? (errors.length > 0 ? "plain errors" : "nothing") : "telling errors";
    found = {
      steps: run.steps,
      throws,
      errorClasses: [...new Set(errors.flatMap((error) => classOf(error) ?? pathOf(error) ?? []))],
      gives: givesOf(run, result),
      isSelfContained: throws === "nothing" && !unit.ranUnreadCode,
    };
    returned = partsOf(result);
    changesArguments = stateOf(call).some((value, index) => value !== before[index]);
  };
  return inUnit(run, { ...siteOf(fn), end: fn.node.start }, body, ({ origin, effects, gaps, outcomes, metadata }) => {
    const interactions = effects
      .filter(({ isInteraction }) => isInteraction)
      .map(({ site, path, build }) => ({ site, effect: build(), isCertain: isUsual(path) }));

    const speaks = outcomes.length > 0 || Object.keys(metadata).length > 0;
    const callees = deferred.map(({ call, result, path }) => ({
      call,
      isReturned: returned.includes(result),

      isCertain: isUsual(path),
    }));
    return {
      origin,
      ...found,
      interferes: speaks || changesArguments,
      isVague: interactions.some(({ effect }) => isVague(effect)),
      leadsOn: returned.some((part) =>
        part.kind === "unknown" ? part.access?.isOfPack : part.kind === "object" && part.cls,
      ),
      callees,
      interactions,
      interacting: log.splice(logged),
      gaps: [...gaps.values()],
    };
  });
}

/** Of a library's class, or of an instance of it. */
export function pathOf(value: Val): string | undefined {
  return value.kind === "unknown" ? value.access?.classPath : undefined;
}

function isUsual(path: Path): boolean {
  if (path.depth > LIMITS.testsKept || stepsBelow(ROOT, path).some(({ guard }) => guard?.isTest)) return false;
  return conditionsOnAny(ROOT, [path], 1).length === 0;
}

/** What the fields that lead to more code hold. */
function stateOf({ receiver, args }: Args): unknown[] {
  return [receiver, ...args].flatMap((value) =>
    value?.kind === "object" && value.origin.isUnit
      ? [...value.fields.values()].flatMap((field) => (classOf(field.value) ? [field.value] : []))
      : [],
  );
}

function isVague(effect: Effect): boolean {
  if (effect.type !== "interaction") return false;
  const { binding, interaction } = effect;
  const { accessPath: _, ...identity } = Object(binding.semantics);
  return Object.values(identity).includes(null) || Object(interaction).name === null;
}
