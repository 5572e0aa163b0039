// Units that are no routes: those that a pack registers, and the functions that any unit reaches.

import type { Output } from "@suss/behavioral-ir";
import type { RawCodeStructure, Unit } from "@suss/extractor";
import { callValue } from "../interpret/calls.js";
import { wrappedBy } from "../interpret/classes.js";
import { typedUnknown } from "../interpret/declared-types.js";
import { isAnonymous } from "../interpret/errors.js";
import { branchOnPath, split } from "../interpret/flow.js";
import { awaited } from "../interpret/promises.js";
import type { Context } from "../library/context.js";
import { LIMITS } from "../limits.js";
import { withWorkLimit } from "../logic/bdd.js";
import { ROOT } from "../logic/path.js";
import { siteKey, siteOf } from "../project/places.js";
import type { Exit, Run } from "../run.js";
import { narrow } from "../values/choice.js";
import { rebound } from "../values/make.js";
import { refOf } from "../values/refs.js";
import { shapeOf } from "../values/shape.js";
import type { Fn, Val } from "../values/types.js";
import { branchesOf } from "./branches.js";
import { nameRoles, parameterInputs, rootArguments, withWholeReads } from "./inputs.js";
import { addOutcome, whereUnanswered } from "./responses.js";
import { type Evaluated, resultOf } from "./result.js";
import { annotate, type FrameEnd, inUnit, type UnitState } from "./state.js";
import { evaluated, exportNameOf, locationOf, nameOfFunction, throwOutput } from "./structure.js";

export function innermost(value: Val | undefined): Fn | undefined {
  if (!value) return undefined;
  return innermost(wrappedBy(value)) ?? (value.kind === "function" ? value : undefined);
}

export function evaluateRegistered(run: Run, spec: Unit, context: Context): Evaluated | undefined {
  const target = spec.fn as Val;
  const fn = innermost(target);
  if (!fn) return undefined;
  const call = (): Val | undefined => {
    if (spec.run) return run.library.guard(context, () => spec.run?.(context.api)) as Val | undefined;
    const given = spec.roles ? { args: spec.roles.map((role) => context.role(role)) } : rootArguments(run, fn);
    return callValue(run, target, { name: "", receiver: selfFor(run, fn), ...given });
  };
  const subUnits: RawCodeStructure[] = [];
  const body = (unit: UnitState): void => {
    unit.registered = spec;
    unit.staysInside = spec.shallow === true;
    if (spec.kind === "library") asLibrary(run, unit);
    annotate(unit.metadata, spec.metadata);
    nameRoles(unit, fn, spec.roles);
    settle(
      run,
      fn,
      call,
      spec.output && ((value) => run.library.guard(context, () => spec.output?.(value, context.api))),
    );
    // A closure can be evaluated only while the variables around it still hold their values.
    for (const each of unit.subUnits) subUnits.push(...evaluateSubUnit(run, each, context, unit));
    if (spec.shallow) unit.reached.clear();
  };
  return inUnit(run, siteOf(fn), body, (unit) => {
    const identity = {
      name: spec.name ?? nameOfFunction(fn) ?? "anonymous",
      nameKind: spec.name && spec.name !== fn.node.name ? ("label" as const) : ("binding" as const),
      exportPath: spec.exportPath ? [...spec.exportPath] : null,
      boundaryBinding: spec.binding && { ...spec.binding, recognition: context.pack.name },
      ...(spec.deployableUnit && { deployableUnit: spec.deployableUnit }),
    };
    const location = locationOf(siteOf(fn), exportNameOf(fn));
    const inputs = unit.inputs.length > 0 ? unit.inputs : parameterInputs(fn, spec.roles);
    const parts = evaluated(unit);
    if (unit.isLibrary) parts.inputReads = withWholeReads(fn, parts.inputReads);
    // With no key, a shallow unit does not stand in for a deeper reading of the same function.
    const key = spec.shallow ? undefined : siteKey(siteOf(fn));
    return resultOf(unit, [{ key, kind: spec.kind, location, identity, inputs, ...parts }, ...subUnits]);
  });
}

function evaluateSubUnit(run: Run, spec: Unit, context: Context, parent: UnitState): RawCodeStructure[] {
  const result = evaluateRegistered(run, spec, context);
  if (result) parent.origin.use(result.origin);
  return result?.structures ?? [];
}

export function evaluateReached(run: Run, reached: Fn, staysInside = false): Evaluated {
  const fn = rebound(reached, undefined);
  const body = (unit: UnitState): void => {
    asLibrary(run, unit);
    unit.linksCalls = true;
    unit.called = new Set();
    unit.staysInside = staysInside;
    unit.sideSteps = LIMITS.sideCallSteps / 2;
    const call = (): Val => callValue(run, fn, { name: "", receiver: selfFor(run, fn), ...rootArguments(run, fn) });
    withWorkLimit(LIMITS.logicNodes / 4, () => settle(run, fn, call));
  };
  return inUnit(run, siteOf(fn), body, (unit) => resultOf(unit, [Object.assign(libraryUnit(fn), evaluated(unit))]));
}

/** A function that no unit reaches, of which only the interactions are wanted. */
export function evaluateInteractions(run: Run, found: Fn, staysInside: boolean): Evaluated {
  const fn = rebound(found, undefined);
  const body = (unit: UnitState): void => {
    unit.staysInside = staysInside;
    unit.sideSteps = LIMITS.sideCallSteps;
    callValue(run, fn, { name: "", receiver: selfFor(run, fn), ...rootArguments(run, fn) });
  };
  return inUnit(run, siteOf(fn), body, (unit) => {
    const effects = unit.effects
      .filter(({ isInteraction }) => isInteraction)
      .map((effect) => ({ ...effect, path: ROOT }));
    const branches = branchesOf(
      [{ path: ROOT, segment: unit.segment, output: { type: "void" }, site: undefined }],
      effects,
      unit.segments,
    );
    const description = "No known entry point reaches it, so it was read for its interactions alone.";
    const gap = { type: "unreadOutcome" as const, conditions: [], consequence: "unknown" as const, description };
    return resultOf(unit, effects.length > 0 ? [{ ...libraryUnit(fn), branches, gaps: [gap] }] : []);
  });
}

function libraryUnit(fn: Fn): Omit<RawCodeStructure, "branches" | "gaps"> {
  const exportName = exportNameOf(fn);
  const identity = {
    name: nameOfFunction(fn) ?? "anonymous",
    nameKind: "binding" as const,
    exportPath: exportName === null ? null : [exportName, ...(fn.owner && fn.member ? [fn.member] : [])],
    boundaryBinding: {
      transport: "in-process",
      semantics: { name: "function-call" as const },
      recognition: "reachable",
    },
  };
  const location = locationOf(siteOf(fn), exportName);
  return { key: siteKey(siteOf(fn)), kind: "library", location, identity, inputs: parameterInputs(fn) };
}

function asLibrary(run: Run, unit: UnitState): void {
  unit.isLibrary = true;
  unit.sideSteps = LIMITS.sideCallSteps;
  run.stepLimit = LIMITS.librarySteps;
}

/** Some instance of the class that a method belongs to, or the class itself for one of its own methods. */
function selfFor(run: Run, { owner, member, receives }: Fn): Val | undefined {
  if (!owner) return undefined;
  return receives === "class" || !owner.members.has(member ?? "") ? owner : typedUnknown(run, owner);
}

/** Runs a unit's function, and records each way in which it ends without having answered. */
function settle(run: Run, fn: Fn, call: () => Val | undefined, describe?: (value: Val) => Output | undefined): void {
  const unit = run.unit as UnitState;
  let returns: readonly Exit[] = [];
  const keepReturns: FrameEnd = (own) => {
    returns = own;
  };
  const observe: UnitState["observe"] = (frame) => (frame.fn?.node === fn.node ? keepReturns : undefined);
  unit.observe = observe;
  const value = awaited(run, call() ?? run.nothing);
  const end = run.path;
  const finish = (site: Exit["site"], isExplicit: boolean): Val =>
    whereUnanswered(run, () => {
      const own = narrow(run, value);
      if (describe)
        return split(
          run,
          own,
          (each) => void addOutcome(run, describe(each) ?? { type: "return", value: shapeOf(run, each) }, site),
        );
      addOutcome(
        run,
        isExplicit || own !== run.nothing ? { type: "return", value: shapeOf(run, own) } : { type: "void" },
        site,
      );
      return undefined;
    });
  for (const exit of returns) {
    run.path = end;
    branchOnPath(run, exit.path, () => finish(exit.site, true));
  }
  run.path = end;
  finish(undefined, false);
  for (const exit of run.exits.splice(0)) {
    run.path = exit.path;
    const add = (output: Output): Val => whereUnanswered(run, () => void addOutcome(run, output, exit.site));
    if (exit.type === "end") add({ type: "exit", code: refOf(exit.value) });
    if (exit.type === "throw" && !isAnonymous(exit.value)) add(throwOutput(run, exit.value));
  }
}
