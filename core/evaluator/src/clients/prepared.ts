// A function may leave its request for later, in what a helper makes of a path: a thunk, or the options of a query.
import type { Frame } from "../frame.js";
import { callValue } from "../interpret/calls.js";
import { awaited } from "../interpret/promises.js";
import type { Run } from "../run.js";
import { partsOf } from "../trials/gives.js";
import { alternatives } from "../values/choice.js";
import { unknown } from "../values/make.js";
import type { Fn, Val } from "../values/types.js";
import { stackOf } from "./owners.js";
import type { Signs } from "./signs.js";
import { looksLikePath } from "./url.js";

/** A thunk may give options, which hold the function that sends. */
const LAYERS = 2;
const PATH_FIELD = /^(url|uri|path|endpoint|route)$/;

/** Calls the one such function in what the running function returns, and gives its result in its place. */
export function sendPrepared(run: Run, returned: Val, layers = LAYERS): Val {
  const { unit, frame } = run;
  if (layers === 0 || unit?.pending?.length !== 0) return returned;
  const [only, another] = partsOf(returned, 1).filter((part) => isPrepared(part, frame));
  if (!only || another || unit.called?.has(only.node)) return returned;
  const result = callValue(run, only, { name: "", args: only.node.parameters.map(() => unknown(run)) });
  return sendPrepared(run, awaited(run, result), layers - 1);
}

/** The fields of a result that hold such functions, as a hook's `save` does. */
export function preparedFields(result: Val, root: Frame, signs: Signs): string[] {
  const fields = result.kind === "object" && !result.cls ? [...result.fields] : [];
  return fields.flatMap(([name, { value }]) => (isPrepared(value, root) && signs.of(value) ? name : []));
}

/** The variables around the running code that hold one of these functions. */
export function variablesHolding({ frame }: Run, functions: ReadonlySet<Val>): string[] {
  const names: string[] = [];
  for (let scope = frame.scope; scope.parent; scope = scope.parent)
    for (const [name, { value }] of scope.all())
      if (alternatives(value).some((each) => functions.has(each))) names.push(name);
  return names;
}

export function isPrepared(value: Val, root: Frame): value is Fn {
  if (value.kind !== "function" || !value.origin.isUnit || value.frame.inFocus) return false;
  const makers = stackOf(value.frame.fn?.frame.fn ? value.frame.fn.frame : value.frame);
  return makers.some(({ fn }) => fn === root.fn) && makers.some(({ call }) => call?.args.some((arg) => namesPath(arg)));
}

function namesPath(value: Val, isInner = false): boolean {
  if (value.kind !== "object") return !isInner && looksLikePath(value);
  return [...value.fields].some(([name, field]) => PATH_FIELD.test(name) || (!isInner && namesPath(field.value, true)));
}
