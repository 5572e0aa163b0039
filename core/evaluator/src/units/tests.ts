// A test is summarised by what it runs, not by how it ends. Each project function that it enters is linked straight
// from the test, because only here is it known which object stands behind a parameter. Nothing below a mock is.
import { type Effect, readMetadata } from "@suss/behavioral-ir";
import type { RawCodeStructure, Unit } from "@suss/extractor";
import type { Frame } from "../frame.js";
import { callValue } from "../interpret/calls.js";
import { classOf } from "../interpret/declared-types.js";
import type { Context } from "../library/context.js";
import { linesOf, siteKey, siteOf } from "../project/places.js";
import type { Run } from "../run.js";
import type { Args, Fn, Site, Val } from "../values/types.js";
import { innermost } from "./functions.js";
import { type Evaluated, resultOf } from "./result.js";
import { annotate, inUnit, type UnitState } from "./state.js";
import { locationOf, nameOfFunction } from "./structure.js";

/** `registeredAt` is the place of a test that has no body. */
export function evaluateTest(run: Run, spec: Unit, context: Context, registeredAt: Site): Evaluated {
  const fn = innermost(spec.fn as Val);
  const site = fn ? siteOf(fn) : registeredAt;
  const calls = new Map<string, Effect>();
  const isTestCode = (file: string): boolean => file === site.module.file || run.project.adapter.isTest(file);

  const body = (unit: UnitState): void => {
    annotate(unit.metadata, spec.metadata);
    unit.linksCalls = true;
    const owns = ({ frame }: Fn): boolean => isTestCode(frame.module.file);
    const calling = (callee: Val, call: Args): void => {
      const effect = linkOf(callee, call, isTestCode);
      if (!effect || isBelowMock(unit, run.frame)) return;
      calls.set(JSON.stringify(effect), effect);
      if (effect.summary && callee.kind === "function") unit.reached.set(callee.node, callee);
    };
    Object.assign(unit, { owns, calling });
    if (spec.run) run.library.guard(context, () => spec.run?.(context.api));
    else if (fn) callValue(run, spec.fn as Val, { name: "", args: [] });
  };

  return inUnit(run, site, body, (unit) => {
    const interactions = unit.effects.filter(({ isInteraction }) => isInteraction).map(({ build }) => build());
    const effects = [...calls.values(), ...new Map(interactions.map((each) => [JSON.stringify(each), each])).values()];
    const structure: RawCodeStructure = {
      kind: "test",
      location: spec.place ? { ...spec.place, exportName: null } : locationOf(site),
      identity: { name: spec.name ?? "anonymous", nameKind: "label", exportPath: null, boundaryBinding: null },
      inputs: [],
      branches: [{ conditions: [], output: { type: "void" }, effects, location: spec.place?.range ?? linesOf(site) }],
      gaps: [...unit.gaps.values()],
      metadata: unit.metadata,
    };
    return resultOf(unit, [structure]);
  });
}

function linkOf(
  callee: Val,
  { name, receiver }: Args,
  isTestCode: (file: string) => boolean,
): Extract<Effect, { type: "invocation" }> | undefined {
  // A closure made while the test runs cannot be summarised without it. What it calls is linked all the same.
  const isLasting = callee.kind === "function" && (!callee.frame.fn || !callee.origin.isUnit);
  const target = isLasting && !isTestCode(callee.frame.module.file) ? callee : undefined;
  const cls = [callee, receiver].find((value) => value?.kind === "class") ?? classOf(receiver);
  const file = cls?.kind === "class" ? cls.site?.module.file : undefined;
  const receiverClass = cls?.kind === "class" && file && !isTestCode(file) ? { file, name: cls.name } : undefined;
  if (!target && !receiverClass) return undefined;
  const member = callee.kind === "class" ? "new" : name || target?.member;
  return {
    type: "invocation",
    callee: receiverClass ? `${receiverClass.name}.${member}` : ((target && nameOfFunction(target)) ?? name),
    args: [],
    async: target?.node.async === true,
    ...(target && { summary: siteKey(siteOf(target)) }),
    ...(receiverClass && { receiverClass }),
  };
}

function isBelowMock(unit: UnitState, top: Frame): boolean {
  const { mocks = [] } = readMetadata(unit, "test");
  const isMocked = (fn: Fn): boolean =>
    mocks.some((mock) => {
      const { file, name }: { file?: string; name?: string } = Object(mock);
      const names = [fn.node.name, fn.member, fn.owner?.name];
      return (
        (!file || file === fn.frame.module.file) &&
        (name ? names.includes(name.split(/[.#]|::/).at(-1)) : Boolean(file))
      );
    });
  for (let frame: Frame | undefined = top; frame && mocks.length > 0; frame = frame.caller) {
    if (frame.fn && isMocked(frame.fn)) return true;
  }
  return false;
}
