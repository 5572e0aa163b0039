// In code that is written with callbacks, a handler answers in a function that it hands to a helper. When that helper is
// not followed to its end, the answer must not be lost with it.
import { sourceOf } from "../project/places.js";
import { Words } from "../project/words.js";
import type { Run } from "../run.js";
import { isSuccess, whereUnanswered } from "../units/responses.js";
import type { UnitState } from "../units/state.js";
import type { Args, Fn, Val } from "../values/types.js";
import { callValue } from "./calls.js";
import { wrappedBy } from "./classes.js";
import { mayCall } from "./unknown-calls.js";

const ERROR = /^(e|err|\w*[eE]rror)$/;

/** The last argument of a call to the project's code, when it takes an error first and names the response. */
export function continuationOf({ unit, frame }: Run, callee: Val, { args }: Args): Fn | undefined {
  const last = args.at(-1);
  if (last?.kind !== "function" || last.frame !== frame || !unit?.current || !unit.segment.isHandler) return undefined;
  const [first, response] = [last.node.parameters[0]?.target, unit.roleNames.get("response")];
  if (first?.type !== "name" || !ERROR.test(first.name) || !response) return undefined;
  return (callee.kind === "function" || wrappedBy(callee)) && new Words(sourceOf(last)).has(response)
    ? last
    : undefined;
}

export function callAndContinue(run: Run, callee: Val, call: Args, continuation: Fn): Val {
  const { outcomes } = run.unit as UnitState;
  const earlier = outcomes.length;
  const result = callValue(run, callee, call);
  if (!outcomes.slice(earlier).some(({ output }) => isSuccess(output)))
    whereUnanswered(run, () => void mayCall(run, continuation, call.name));
  return result;
}
