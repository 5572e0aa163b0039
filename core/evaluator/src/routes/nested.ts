import { joinSame, mergeAlike } from "../interpret/alike-errors.js";
import { callValue } from "../interpret/calls.js";
import { isPlainError, whileHandling } from "../interpret/errors.js";
import { branch, takeExits } from "../interpret/flow.js";
import { awaited, promise } from "../interpret/promises.js";
import { DEAD, extend, join, onAny, type Path } from "../logic/path.js";
import type { Exit, Run } from "../run.js";
import { forgetAnswers, whereUnanswered } from "../units/responses.js";
import { inSegment } from "../units/state.js";
import { named, native } from "../values/make.js";
import { ALWAYS, either, guardOf, NEVER } from "../values/tests.js";
import type { Val } from "../values/types.js";
import { answerApart } from "./apart.js";
import { catches, closestFirst } from "./catching.js";
import type { Dispatch } from "./dispatch.js";
import type { Placed } from "./flatten.js";
import { settleStep } from "./settle-step.js";
import {
  answerUncaught,
  answerWith,
  invokeStep,
  isKnownError,
  noteAssumedPass,
  providerOf,
  unlessAbsent,
} from "./steps.js";

/** Steps that wrap the later ones, and filters that run before them. Errors go to the nearest handler that fits. */
export function dispatchNested(run: Run, dispatch: Dispatch): void {
  const steps = dispatch.steps.filter(({ step }) => !step.catches);
  for (const [index, placed] of steps.entries()) {
    if (run.isDead) break;
    if (dispatch.shareWrapper && index === steps.length - 1) dispatch.shareWrapper(() => handleErrors(run, dispatch));
    else
      dispatch.take(placed, () => {
        runStep(run, dispatch, placed, steps.slice(index + 1));
        const { path } = run;
        handleErrors(run, dispatch);
        run.path = path;
        forgetAnswers(run, !wrapsLater(dispatch, placed));
      });
  }
  dispatch.stopSharing();
  for (const catcher of catchersOf(dispatch)) dispatch.segmentOf(catcher);
}

/** Any other step is a filter, which passes a request on by not answering it. */
function wrapsLater({ context }: Dispatch, { step }: Placed): boolean {
  return step.wraps ?? providerOf(context).dispatch === "nested";
}

function catchersOf({ steps }: Dispatch): Placed[] {
  return steps.filter(({ step }) => step.catches).reverse();
}

function handleErrors(run: Run, dispatch: Dispatch): void {
  const catchers = catchersOf(dispatch);
  for (const error of mergeAlike(
    run,
    takeExits(run, 0, ({ type }) => type === "throw"),
  )) {
    const ordered = providerOf(dispatch.context).closestCatch ? closestFirst(run, catchers, error.value) : catchers;
    answerApart(run, error, () => {
      handleError(run, dispatch, ordered, error);
      return [];
    });
  }
}

/** The later steps, inside one that waits to catch their errors. */
function runInside(run: Run, dispatch: Dispatch, steps: readonly Placed[]): void {
  dispatch.noteInside();
  for (const [index, placed] of steps.entries())
    if (!run.isDead) runStep(run, dispatch, placed, steps.slice(index + 1));
}

/** Ends on the path on which the later steps are still to run. */
function runStep(run: Run, dispatch: Dispatch, placed: Placed, later: readonly Placed[]): void {
  const { context } = dispatch;
  const provider = providerOf(context);
  const segment = dispatch.segmentOf(placed);
  const { path: start, guarded } = run;
  const before = { path: start, exits: run.exits.length, outcomes: run.unit?.outcomes.length ?? 0 };
  const passes: Path[] = [];
  const waiting: Path[] = [];
  // A stand-in for a large path may no longer show that the later steps have answered on it.
  const answered: Path[] = [];
  // The later steps run once, after this one, unless it is waiting to catch their errors.
  const next = native(run, "next", () => {
    const passed = Object.assign(named(run, "the response of the later steps"), { present: true });
    const entered = run.path;
    // A second try after an error ends as the first can.
    if (answered.length > 0 && run.frame.caught) {
      run.path = DEAD;
      return passed;
    }
    passes.push(entered);
    if (run.guarded === guarded || provider.catchesInside) {
      waiting.push(entered);
      run.unit?.questions?.passedOn.push(entered);
      return passed;
    }
    const rest = (): Val => {
      const mark = run.exits.length;
      run.inFrame(run.frame.with({ fn: undefined, depth: 0, sideDepth: 0 }), () => runInside(run, dispatch, later));
      run.path = extend(
        entered,
        onAny(
          entered,
          run.exits.slice(mark).map(({ path }) => path),
        ),
        false,
      );
      answered.push(run.path);
      return passed;
    };
    return provider.dispatch === "nested" ? promise(run, rest) : rest();
  });
  next.central = true;
  const wraps = wrapsLater(dispatch, placed);
  const goOn = (): undefined => {
    const isAssumed = wraps && !provider.unanswered && passes.length === 0;
    if (later.length === 0 || (wraps && !isAssumed))
      return void run.library.guard(context, () => provider.unanswered?.(context.api));
    if (isAssumed) noteAssumedPass(run, segment);
    waiting.push(run.path);
  };

  inSegment(run, segment, () => {
    const invoke = (): Val => invokeStep(run, placed, { next: wraps ? next : undefined });
    const skip = (): Val | undefined => (wraps ? callValue(run, next, { name: "next", args: [] }) : undefined);
    const returned = awaited(run, later.length > 0 ? unlessAbsent(run, placed, invoke, skip) : invoke());
    branch(run, onAny(run.path, [...waiting, ...answered]), undefined, () => {
      answerWith(run, context, returned, later.length === 0 || (wraps && provider.returned === "response"));
      return whereUnanswered(run, goOn);
    });
  });
  dispatch.notePasses(segment, wraps ? passes : waiting);
  const onward = join(start, waiting);
  // Shallow filters keep small by themselves, and their handlers often repeat their tests.
  run.path = provider.shallowFilters ? onward : settleStep(run, before, onward);
}

function handleError(run: Run, dispatch: Dispatch, [catcher, ...outer]: readonly Placed[], error: Exit): void {
  const { context } = dispatch;
  const { segment } = error;
  run.path = error.path;
  if (!segment || !isKnownError(run, error.value)) return;
  const asThrower = (body: () => void): undefined =>
    void inSegment(run, segment, () => whileHandling(run, error, body));
  if (!catcher) {
    asThrower(() => answerUncaught(run, context, error.value));
    return;
  }
  const classes = (catcher.step.catches ?? []).map((caught) => catches(run, caught as Val, error.value));
  const mark = run.exits.length;
  const recover = (): void => {
    answerWith(run, context, awaited(run, invokeStep(run, catcher, { error: error.value })), true);
    whereUnanswered(run, () => void run.library.guard(context, () => providerOf(context).unanswered?.(context.api)));
  };
  const passed: Exit[] = [];
  const fits = guardOf(classes.length === 0 ? ALWAYS : classes.reduce(either, NEVER));
  branch(
    run,
    fits,
    () => asThrower(recover),
    () => void passed.push({ ...error, path: run.path }),
  );
  // A check in one of the error handler's own helpers is a call that might fail.
  const isAccident = ({ value, sideDepth }: Exit): boolean =>
    value !== error.value && Boolean(sideDepth) && isPlainError(run, value);
  const thrown = takeExits(run, mark, () => true).filter((exit) => exit.type === "throw" && !isAccident(exit));
  for (const each of joinSame([...passed, ...thrown])) {
    const { sideDepth } = each.value === error.value ? error : each;
    handleError(run, dispatch, outer, { ...each, segment, sideDepth, site: error.site });
  }
}
