// The functions that a package or a module offers to others, and the functions that call them.
import type { CallTarget, ExportedFunction, RawCodeStructure } from "@suss/extractor";
import { ancestorsOf } from "../interpret/ancestry.js";
import { runWhole } from "../interpret/modules.js";
import { entriesOf } from "../interpret/records.js";
import { siteKey, siteOf } from "../project/places.js";
import type { Run } from "../run.js";
import type { Class, Fn, Mod, Val } from "../values/types.js";
import { evaluateReached, innermost } from "./functions.js";
import type { Evaluated } from "./result.js";

/** A namespace, then a class in it, then the class's method. */
const MOST_NAMES = 3;

export interface CallerSearch {
  readonly module: Mod;
  readonly targets: readonly CallTarget[];
  readonly recognition: string;
}

/** Every function that can be reached from a value by public names. */
export function exportedFunctions(run: Run, value: Val, path: readonly string[] = []): ExportedFunction[] {
  const own = innermost(value) ? [{ path, fn: value, isInstanceMethod: false }] : [];
  if (path.length === MOST_NAMES || own.length > 0) return own;
  const cls = value.kind === "class" ? value : value.kind === "object" ? value.cls : undefined;
  const fields = value.kind === "object" && cls ? [] : (entriesOf(run, value) ?? []);
  const members = fields.filter(([name]) => isPublic(run, name));
  const methods = cls ? methodsOf(run, cls).filter(([name]) => !members.some(([taken]) => taken === name)) : [];
  return [
    ...members.flatMap(([name, member]) => exportedFunctions(run, member, [...path, name])),
    ...methods.map(([name, fn]) => ({ path: [...path, name], fn, isInstanceMethod: value.kind === "class" })),
  ];
}

/** A `caller` summary for each function of a file and each target that it calls. */
export function evaluateCallers(run: Run, { module, targets, recognition }: CallerSearch): Evaluated[] {
  const bindings = new Map(
    targets.flatMap(({ fn, binding }) => {
      const inner = innermost(fn as Val);
      return inner ? [[siteKey(siteOf(inner)), { ...binding, recognition }]] : [];
    }),
  );
  return functionsIn(run, module).flatMap((fn) => {
    const result = evaluateReached(run, fn, true);
    const callers = result.structures.flatMap((own) => {
      const effects = own.branches.flatMap((branch) => branch.effects);
      const called = effects.flatMap(
        (effect) => (effect.type === "invocation" && bindings.get(effect.summary ?? "")) || [],
      );
      return [...new Set(called)].map(
        (boundaryBinding): RawCodeStructure => ({
          ...own,
          key: undefined,
          kind: "caller",
          identity: { ...own.identity, boundaryBinding },
        }),
      );
    });
    return callers.length > 0 ? [{ ...result, structures: callers, reached: [] }] : [];
  });
}

/** The functions and methods that a file defines at its top level. */
export function functionsIn(run: Run, module: Mod): Fn[] {
  runWhole(run, module);
  const made = module.made.filter(
    (each): each is Fn => each.kind === "function" && each.frame.module === module && !each.frame.fn,
  );
  return [...new Map(made.map((fn) => [fn.node, fn])).values()];
}

export function isPublic(run: Run, name: string): boolean {
  return !/^[_#%@]/.test(name) && name !== run.semantics.constructorName;
}

function methodsOf(run: Run, cls: Class): [string, Fn][] {
  const members = ancestorsOf(cls)
    .toReversed()
    .flatMap((each) => (each.kind === "class" && each.site ? [...each.members] : []));
  return [...new Map(members)].flatMap(([name, { value, getter }]): [string, Fn][] =>
    value.kind === "function" && !getter && isPublic(run, name) ? [[name, value]] : [],
  );
}
