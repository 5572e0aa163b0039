import type { ValueRef } from "@suss/behavioral-ir";
import { noteHandedOver } from "../clients/handling.js";
import { LIMITS } from "../limits.js";
import { chance } from "../logic/path.js";
import { calleeText } from "../project/places.js";
import type { Run } from "../run.js";
import { addGap } from "../units/gaps.js";
import type { Segment } from "../units/state.js";
import { alternatives } from "../values/choice.js";
import { unknown } from "../values/make.js";
import { mark } from "../values/marks.js";
import { describe, refOf } from "../values/refs.js";
import type { Args, Unknown, Val } from "../values/types.js";
import { callValue } from "./calls.js";
import { branch } from "./flow.js";
import { awaited } from "./promises.js";

const ONLY_READS = /^(stringify|dumps|generate|log|debug|info|warn|error|print)$/;

/** The calls that unknown code makes, and whose results go to that code. */
export const callbacks = new WeakSet<Args>();

/** The result of a call that was not followed, named after its callee. */
export function callResult(run: Run, call: Args): Unknown {
  const { module, at } = run.frame;
  const { receiver } = call;
  const result = unknown(run, (): ValueRef => {
    const from = receiver?.kind === "unknown" ? refOf(receiver) : undefined;
    if (from?.type === "input" || from?.type === "derived") {
      return {
        type: "derived",
        from,
        derivation: { type: "methodCall", method: call.name, args: call.args.map(describe) },
      };
    }

    return { type: "dependency", name: at ? calleeText(module, at) : call.name, accessChain: [] };
  });
  result.madeBy = call;
  result.present = call.constructs;
  return result;
}

/** What unknown code may do with its arguments: call any function among them, and answer the request. */
export function handOver(run: Run, call: Args, to: Val): void {
  const { unit } = run;
  if (!unit) return;
  const given = [...call.args, ...(call.keywords?.values() ?? []), ...(call.block ? [call.block] : [])];
  for (const arg of given)
    if (arg.kind === "object" && arg.origin.isUnit && !ONLY_READS.test(call.name)) mark(run, arg, "lent", true);
  const values = given.flatMap((arg) =>
    arg.kind === "object" && !arg.cls ? [...arg.fields.values()].map(({ value }) => value) : [arg],
  );
  for (const value of values) {
    markEscaped(run, value);
    noteHandedOver(run, value);
    if (value.kind !== "function" && value.kind !== "native" && value !== unit.roles.get("response")) continue;
    const callee = describe(to);
    const isNext = value.kind === "native" && value.central;
    if (isNext || (value.kind === "unknown" && value === unit.roles.get("response"))) {
      addGap(run, {
        type: "unfollowedCall",
        callee,
        description: `${callee} is handed the request, and may answer it. It was not read.`,
      });
    }
    if (isNext)
      branch(
        run,
        chance(() => `${callee} passes the request on`),
        () => callValue(run, value, { name: "", args: [] }),
      );
    else if (value.kind === "function" || (value.kind === "native" && value.name === "settle"))
      mayCall(run, value, callee);
  }
}

export function markEscaped(run: Run, value: Val): void {
  for (const each of alternatives(value)) {
    if (each.kind === "unknown") mark(run, each, "escaped", true);
    if (each.kind === "object")
      for (const { value: held } of each.fields.values()) if (held.kind === "unknown") mark(run, held, "escaped", true);
  }
}

function mayCall(run: Run, fn: Val, callee: string): void {
  if (fn.kind === "function" && fn.frame.module === run.frame.module && run.unit?.ignores?.(fn.node)) return;
  const segment = run.unit?.segment;
  // Middleware that parses or streams hands out listeners by the dozen, and runs for every route.
  if (
    segment?.wrapper &&
    !segment.isHandler &&
    fn.kind === "function" &&
    !run.frame.inFocus &&
    countCallback(segment) > LIMITS.wrapperCallbacks
  ) {
    addGap(run, {
      type: "unfollowedCall",
      description: `${segment.wrapper.name} hands out more callbacks than were followed.`,
    });
    return;
  }
  const count = fn.kind === "function" ? fn.node.parameters.length : 1;
  const args = Array.from({ length: count }, (_, position) => {
    const target = fn.kind === "function" ? fn.node.parameters[position]?.target : undefined;
    return unknown(run, () => ({
      type: "dependency",
      name: callee,
      accessChain: target?.type === "name" ? [target.name] : [],
    }));
  });
  const call = { name: "", args };
  callbacks.add(call);
  branch(
    run,
    chance(() => `${callee} calls back`),
    () => awaited(run, callValue(run, fn, call)),
  );
}

function countCallback(segment: Segment): number {
  segment.callbacks = (segment.callbacks ?? 0) + 1;
  return segment.callbacks;
}
