// A handler that the project wraps, as in `withAuth(handler)`.

import { moduleFrame } from "../interpret/modules.js";
import { siteOf } from "../project/places.js";
import type { Run } from "../run.js";
import { innermost } from "../units/functions.js";
import { inSegment, type Segment, type UnitState } from "../units/state.js";
import type { Fn, Val } from "../values/types.js";
import { runHandler, runWrapper, type Wrapping } from "../wrappers/shared-wrapper.js";
import { templateKey } from "../wrappers/template.js";
import type { Placed } from "./flatten.js";
import type { Key, Trail } from "./shared-steps.js";
import { answerWith, invokeStep, outermost, providerOf, wrapperSegment } from "./steps.js";

/** The wrapper has a segment of its own until it calls the handler. */
export function handlerSegment(run: Run, unit: UnitState, placed: Placed): Segment {
  const step = placed.step.fn as Val | undefined;
  const outer = outermost(step);
  if (!outer || outer.node === innermost(step)?.node) return ownSegment(run, placed);
  watchForHandler(run, unit, placed);
  return { ...wrapperSegment(run, outer, placed.registration.site), isHandler: true };
}

/** Equal for the routes that can share the run of their handler. */
export function handlerKey({ step }: Placed): unknown[] | undefined {
  const fn = innermost(step.fn as Val | undefined);
  return fn && step.key && [handlerKey, step.fn, ...step.key];
}

/** Equal for the routes that can share the run of their wrapper. */
export function sharedWrapperKey(run: Run, { step, context }: Placed): unknown[] | undefined {
  const { dispatch, returned, answer, unanswered, invoke } = providerOf(context);
  const isPlain = dispatch === "filters" && returned === "response" && !answer && !unanswered && !invoke;
  const handler = isPlain && step.key ? innermost(step.fn as Val | undefined) : undefined;
  const key = handler && templateKey(run, step.fn as Val, handler);
  return key ? [...(step.key ?? []), key, handler.node.async] : undefined;
}

/** `settle` answers the errors that nothing caught. False when the route must be evaluated again, on its own. */
export function runWrapped(
  run: Run,
  trail: Trail,
  placed: Placed,
  key: Key,
  { settle, bind }: { settle(): void; bind(): void },
): boolean {
  const unit = run.unit as UnitState;
  const step = placed.step.fn as Val;
  const wrapping: Wrapping = {
    wrapper: outermost(step) as Fn,
    handler: innermost(step) as Fn,
    invoke: () => invokeStep(run, placed, {}),
    answer: (returned) => answerWith(run, placed.context, returned, true),
  };
  const wrapped = run.inFrame(moduleFrame(run, wrapping.wrapper.frame.module), () =>
    trail.take({ own: key }, () => {
      unit.ranUnreadCode = false;
      const segment = { ...wrapperSegment(run, wrapping.wrapper, placed.registration.site), isHandler: true };
      const result = inSegment(run, segment, () => runWrapper(run, wrapping));
      settle();
      return result;
    }),
  );
  if (!wrapped?.calls) return false;
  const { calls, segment } = wrapped;
  const runCalls = (): boolean => {
    run.path = segment.base;
    bind();
    watchForHandler(run, unit, placed);
    const isWhole = calls.every((call) => inSegment(run, segment, () => runHandler(run, call, wrapping)));
    settle();
    return isWhole;
  };
  const frame = moduleFrame(run, wrapping.handler.frame.module);
  return run.inFrame(frame, () => trail.take({ own: handlerKey(placed), isHandler: true }, runCalls)) === true;
}

function ownSegment(run: Run, { step, registration }: Placed): Segment {
  const fn = innermost(step.fn as Val | undefined);
  return { focus: fn ? siteOf(fn) : registration.site, base: run.path, fn, isHandler: true, sideSteps: 0 };
}

function watchForHandler(run: Run, unit: UnitState, placed: Placed): void {
  const handler = innermost(placed.step.fn as Val);
  const enter: UnitState["enter"] = (called) => {
    if (called.node !== handler?.node || !unit.segment.wrapper) return undefined;
    const wrapper = unit.segment;
    unit.segment = ownSegment(run, placed);
    unit.segments.push(unit.segment);
    return () => {
      unit.segment = wrapper;
    };
  };
  unit.enter = enter;
}
