// When a function ends, each request that it owns is either handed on to its caller, with the response, or complete.
import type { RawCodeStructure } from "@suss/extractor";
import { notePassedOn, noteReturned } from "../bodies/hand-offs.js";
import type { Frame } from "../frame.js";
import { callbacks, markEscaped } from "../interpret/unknown-calls.js";
import type { Run } from "../run.js";
import type { FrameEnd, UnitState } from "../units/state.js";
import { alternatives } from "../values/choice.js";
import type { Fn } from "../values/types.js";
import { stackOf } from "./owners.js";
import type { Sent } from "./requests.js";
import { clientStructures } from "./summarise.js";

export function watchFrame(
  run: Run,
  frame: Frame,
  pending: Sent[],
  found: (sent: Sent, structures: () => RawCodeStructure[]) => void,
): FrameEnd {
  const unit = run.unit as UnitState;
  const start = run.path;
  const promisesBefore = unit.promises.length;
  return (returns, others) => {
    if (pending.length === 0) return;
    for (const sent of pending.filter(({ owner }) => owner === frame)) {
      const { response } = sent.watched;
      const given = returns
        .flatMap(({ value }) => alternatives(value))
        .flatMap((value) => alternatives(value.kind === "promise" ? value.value : value));
      const isReturned = given.some(
        (value) =>
          value === response ||
          (value.kind === "object" && [...value.fields.values()].some((field) => field.value === response)),
      );
      sent.wasReturned ||= isReturned;
      const leavesSight = !frame.inFocus && frame.call && callbacks.has(frame.call);
      if (isReturned && frame.caller?.fn && !leavesSight) {
        notePassedOn(sent, frame);
        const [owner, ...between] = heirsOf(frame, frame.caller);
        sent.through.push(frame, ...between);
        sent.owner = owner;
        continue;
      }
      if (isReturned || response.escaped) Object.assign(sent, { wasReturned: true }).watched.isUsed = false;
      noteReturned(sent, frame, returns);
      for (const value of given) markEscaped(run, value);
      const floating = unit.promises
        .slice(promisesBefore)
        .filter(({ consumed }) => !consumed)
        .flatMap(({ errors }) => errors);
      const errors = [...others.filter(({ type }) => type === "throw" || type === "end"), ...floating];
      found(sent, () => clientStructures(run, sent, { start, end: run.path, returns, errors }));
      pending.splice(pending.indexOf(sent), 1);
    }
  };
}

/** A helper that is handed a function, as in `attempt(() => api.get("/notes"))`, is a wrapper of the code that wrote it. */
function heirsOf({ fn }: Frame, caller: Frame): [owner: Frame, ...between: Frame[]] {
  const stack = stackOf(caller);
  const between = stack.slice(0, Math.max(0, stack.indexOf(fn?.frame as Frame)));
  const isHanded = between.length > 0 && between.every(({ call }) => call?.args.includes(fn as Fn));
  return isHanded ? [(fn as Fn).frame, ...between] : [caller];
}
