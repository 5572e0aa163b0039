import { mergeAlike } from "../interpret/alike-errors.js";
import { branch, branchOn, split, takeExits } from "../interpret/flow.js";
import { awaited } from "../interpret/promises.js";
import { DEAD, join, onAny, type Path } from "../logic/path.js";
import type { Exit, Run } from "../run.js";
import { addGap } from "../units/gaps.js";
import { whereUnanswered } from "../units/responses.js";
import { inSegment, type Segment } from "../units/state.js";
import { isNothing, native, stringOf } from "../values/make.js";
import type { Val } from "../values/types.js";
import { answerApart } from "./apart.js";
import type { Dispatch } from "./dispatch.js";
import type { Placed } from "./flatten.js";
import { TAKES_ERRORS } from "./rows.js";
import { answerUncaught, invokeStep, isKnownError, noteAssumedPass, providerOf, unlessAbsent } from "./steps.js";

/** Each step runs once, on all the paths that the steps before it passed on. */
export function dispatchChain(run: Run, { steps, context, take, stopSharing, segmentOf, notePasses }: Dispatch): void {
  // Between steps, the run's path is the way on and its exits are the errors that wait for a handler.
  for (const placed of steps) {
    const live = run.path;
    if (placed.step.catches) {
      stopSharing();
      const segment = segmentOf(placed);
      run.exits = mergeAlike(run, run.exits.splice(0)).flatMap((error) =>
        answerApart(run, error, () => runStep(run, placed, error.segment ?? segment, error).errors),
      );
      run.path = live;
    } else if (live !== DEAD) {
      take(placed, () => {
        const segment = segmentOf(placed);
        const { errors, passes } = runStep(run, placed, segment);
        run.exits.push(...errors);
        notePasses(segment, passes);
        run.path = join(live, passes);
      });
    }
  }
  stopSharing();
  for (const error of run.exits.splice(0)) {
    const { segment, value } = error;
    answerApart(run, error, () => {
      if (segment) inSegment(run, segment, () => answerUncaught(run, context, value));
      return [];
    });
  }
}

function runStep(run: Run, placed: Placed, segment: Segment, handled?: Exit): { passes: Path[]; errors: Exit[] } {
  const passes: Path[] = [];
  const errors: Exit[] = [];
  const failed: Path[] = [];
  const pass = (): undefined => void passes.push(run.path);
  const fail = (
    value: Val,
    site = run.unit?.handling?.site ?? run.focusSite,
    thrower = run.unit?.segment,
  ): undefined => {
    failed.push(run.path);
    if (isKnownError(run, value)) errors.push({ type: "throw", value, path: run.path, segment: thrower, site });
  };
  const next = native(run, TAKES_ERRORS, ({ args: [given = run.nothing] }) =>
    split(run, given, (value) => {
      if (stringOf(value) === "router" && placed.isOutside) return pass();
      if (stringOf(value) === "route" || stringOf(value) === "router") return void run.unit?.leaves.push(segment);
      return isNothing(value) ? pass() : branchOn(run, value, () => fail(value), pass);
    }),
  );
  next.central = true;

  const start = run.path;
  const mark = run.exits.length;
  const isMiddleware = !handled && !segment.isHandler;
  inSegment(run, segment, () => {
    const call = (): undefined => void settle(run, placed, invokeStep(run, placed, { next, error: handled?.value }));
    if (isMiddleware) unlessAbsent(run, placed, call, pass);
    else call();
    for (const exit of takeExits(run, mark, () => true)) {
      run.path = exit.path;
      if (exit.type === "throw") fail(exit.value, handled?.site ?? exit.site, exit.segment);
    }
    if (passes.length > 0 || !isMiddleware) return;
    run.path = start;
    const assumePass = (): undefined => {
      noteAssumedPass(run, segment);
      pass();
    };
    whereUnanswered(run, () => branch(run, onAny(run.path, failed), undefined, assumePass));
  });
  return { passes, errors };
}

/** Raises the errors of an async step, if the framework or a library wrapper would see them. */
function settle(run: Run, { step, context }: Placed, returned: Val): void {
  const mark = run.exits.length;
  awaited(run, returned);
  if (
    run.exits.length === mark ||
    step.fn?.kind === "unknown" ||
    providerOf(context).handlesRejections?.(context.api) !== false
  )
    return;
  const { path } = run;
  for (const lost of takeExits(run, mark, ({ type }) => type === "throw")) {
    run.path = lost.path;
    if (isKnownError(run, lost.value))
      addGap(run, {
        type: "unreadOutcome",
        description: "An async step can reject, and nothing answers the request when it does.",
      });
  }
  run.path = path;
}
