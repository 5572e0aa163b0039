// Calling one step of a route, and taking what it returns or throws as the framework does.

import type { WrapperRef } from "@suss/behavioral-ir";
import type { Provider } from "@suss/extractor";
import { callValue } from "../interpret/calls.js";
import { wrappedBy } from "../interpret/classes.js";
import { isAnonymous } from "../interpret/errors.js";
import { type Arm, branch, branchOn, split } from "../interpret/flow.js";
import { getMember } from "../interpret/members.js";
import { describedMiddleware, isKnownWrapper } from "../library/calls.js";
import type { Context } from "../library/context.js";
import { fresh } from "../logic/bdd.js";
import { Guard } from "../logic/path.js";
import { linesOf, siteOf } from "../project/places.js";
import type { Run } from "../run.js";
import { innermost } from "../units/functions.js";
import { addGap } from "../units/gaps.js";
import { addOutcome, replyOf, respond, whereUnanswered } from "../units/responses.js";
import { inSegment, type Segment } from "../units/state.js";
import { nameOfFunction, nearestNamed } from "../units/structure.js";
import { alternatives } from "../values/choice.js";
import { isNothing, numberOf } from "../values/make.js";
import { describe } from "../values/refs.js";
import type { Fn, Site, Val } from "../values/types.js";
import type { Placed } from "./flatten.js";

export function providerOf({ pack }: Context): Provider {
  return pack.provider ?? { dispatch: "filters" };
}

/** The function that stands for a wrapper: the outermost one whose source was read. */
export function outermost(value: Val | undefined): Fn | undefined {
  if (value?.kind === "choice" && wrappedBy(value)) return outermost(alternatives(value)[0]);
  return value?.kind === "function" ? value : value && outermost(wrappedBy(value));
}

export function wrapperSegment(
  run: Run,
  of: Val | undefined,
  fallback: Site,
  details: Partial<WrapperRef> = {},
): Segment {
  const fn = outermost(of);
  const focus = fn ? siteOf(fn) : fallback;
  const named = nearestNamed(fn);
  const name = details.name ?? (named && nameOfFunction(named)) ?? (of && !fn ? describe(of) : "middleware");
  return {
    focus,
    base: run.path,
    origin: run.origin,
    fn,
    sideSteps: 0,
    wrapper: Object.assign({}, details, { file: focus.module.file, name, line: linesOf(focus).start }),
  };
}

/** Where a step was declared, for one whose function was not read. */
export function homeOf({ step, registration }: Placed): Site {
  const owner = step.key?.[0] as Val | undefined;
  return (owner?.kind === "class" && owner.firstBody) || registration.site;
}

/** What a pack says a step is. A dependency with no source is told by where it was declared, so that counts too. */
export function packKeyOf(placed: Placed): readonly unknown[] | undefined {
  const { key, fn } = placed.step;
  const place = fn && !outermost(fn as Val) ? homeOf(placed) : undefined;
  return key && [...key, place, placed.mayBeAbsent];
}

export function segmentFor(run: Run, placed: Placed): Segment {
  const { step, scope } = placed;
  const catches = step.catches?.map((each) => describe(each as Val));
  const details = {
    name: step.name,
    ...(scope && { scope }),
    ...(catches && { onThrow: true }),
    ...(catches?.length && { catches }),
  };
  // Middleware inside a general wrapper, such as one that catches rejections, goes by its own name and place.
  const fn = step.fn as Val | undefined;
  const inner = innermost(fn);
  return wrapperSegment(run, inner && inner.node.parameters.length > 1 ? inner : fn, homeOf(placed), details);
}

export function runAsWrapper(run: Run, of: Val | string, body: () => Val | undefined): Val {
  const { unit } = run;
  if (!unit) return body() ?? run.nothing;
  const outer = unit.segment;
  const value = whereUnanswered(run, () => {
    const segment =
      typeof of === "string"
        ? wrapperSegment(run, undefined, outer.focus, { name: of })
        : wrapperSegment(run, of, outer.focus);
    return inSegment(run, segment, () => run.inFrame(run.frame.with({ fn: undefined, depth: 0, sideDepth: 0 }), body));
  });
  // What the wrapper let through goes without saying in the conditions of what follows.
  if (!run.isDead && !unit.outcomes.some(({ segment }) => segment === outer)) outer.base = run.path;
  return value;
}

/** Middleware that set-up added under a condition may be absent, and the request then goes on without it. */
export function unlessAbsent(run: Run, { step, mayBeAbsent }: Placed, present: Arm, absent: Arm): Val {
  if (!mayBeAbsent && !step.optional) return present() ?? run.nothing;
  return branch(run, new Guard(fresh(), () => []), present, absent);
}

export function mountPathOf({ mountPath, scope }: Placed): string {
  return mountPath ?? scope?.replace(/\/\*$/, "") ?? "";
}

export function invokeStep(run: Run, placed: Placed, { next, error }: { next?: Val; error?: Val }): Val {
  const { step, context } = placed;
  if (run.unit) run.unit.mountPath = mountPathOf(placed);
  const provider = providerOf(context);
  const given = step.fn as Val | undefined;
  const fn = (given?.kind === "unknown" && describedMiddleware(run, given)) || given;
  const hook = (body: () => unknown): Val => (run.library.guard(context, body) as Val | undefined) ?? run.nothing;
  if (step.run) return hook(() => step.run?.(context.api, error ?? next));
  if (!fn) return run.nothing;
  if ((fn.kind === "unknown" && !isKnownWrapper(run, fn)) || fn.kind === "literal") {
    const callee = describe(fn);
    const inner = innermost(fn);
    const assumed = inner ? "call the function that it is given" : "pass the request on";
    addGap(run, { type: "unfollowedCall", callee, description: `${callee} was not read. It is taken to ${assumed}.` });
    if (!inner) return next ? callValue(run, next, { name: "next", args: [] }) : run.nothing;
  }
  if (provider.invoke) return hook(() => provider.invoke?.(fn, context.api, error ?? next));
  const roles = (error ? provider.errorParameters : provider.parameters) ?? [];
  const args = roles.map(
    (role) => (role === "next" ? next : role === "error" ? error : context.role(role)) ?? run.nothing,
  );
  return callValue(run, fn, { name: "", args });
}

export function noteAssumedPass(run: Run, { wrapper }: Segment): void {
  addGap(run, {
    type: "unfollowedCall",
    callee: wrapper?.name,
    description: `${wrapper?.name} was not seen to pass the request on. It is taken to.`,
  });
}

/** Sends what a step returned. Only a handler's value can be a bare body. */
export function answerWith(run: Run, context: Context, returned: Val, isHandler: boolean): void {
  const provider = providerOf(context);
  if (provider.returned === undefined || provider.returned === "ignored") return;
  const answer = (value: Val): undefined => {
    const reply = replyOf(run, value);
    if (reply && !reply.isError) respond(run, reply);
    else if (isHandler && provider.returned === "body") respond(run, { body: value });
    else if (isHandler && !isNothing(value) && !isAnonymous(value)) {
      addGap(run, {
        type: "unreadOutcome",
        description: `It returns something that was not read as a response: ${describe(value)}`,
      });
      // Without an outcome, what it did on the way would be listed nowhere.
      if (value.kind === "unknown") addOutcome(run, { type: "response", statusCode: null, body: null, headers: {} });
    }
  };
  whereUnanswered(run, () =>
    split(run, returned, (value) => {
      if (isHandler) run.library.guard(context, () => provider.answer?.(value, context.api));
      return whereUnanswered(run, () => answer(value));
    }),
  );
}

/** Whether enough is known of an error to say what the framework makes of it. */
export function isKnownError(run: Run, error: Val): boolean {
  if (error.kind !== "unknown") return !wrapsAnonymous(error);
  if (isAnonymous(error) || (!error.reply && !error.madeBy)) return false;
  if (error.reply || error.madeBy?.constructs || (error.access && /^[A-Z]/.test(error.madeBy?.name ?? ""))) return true;
  addGap(run, { type: "unreadOutcome", description: `It throws an error that was not read: ${describe(error)}` });
  return false;
}

/** As in `new Error(String(caught))`, which says no more than the error of the call that might fail. */
function wrapsAnonymous(error: Val): boolean {
  if (error.kind !== "object" || !error.cls || error.cls.site) return false;
  const message = error.fields.get("message")?.value;
  const hasStatus = [...error.fields.keys()].some((name) => /status|code/i.test(name));
  return message?.kind === "unknown" && isAnonymous(message) && !message.parent && !message.madeBy && !hasStatus;
}

export function answerUncaught(run: Run, context: Context, error: Val): void {
  const provider = providerOf(context);
  run.library.guard(context, () => provider.uncaught?.(error, context.api));
  const reply = replyOf(run, error);
  const shape = { type: "unknown" } as const;
  const from = ([field, ...others]: readonly string[]): undefined => {
    // A check deep inside a helper is a call that might fail, whose 500 any route can get.
    if (field === undefined && !reply && (run.unit?.handling?.sideDepth ?? 0) > 1) return undefined;
    if (field === undefined)
      return void respond(run, reply ? { shape: reply.body ? undefined : shape, ...reply } : { status: 500, shape });
    const held = error.kind === "object" || error.kind === "unknown" ? getMember(run, error, field) : run.nothing;
    split(run, held, (status) => {
      const code = numberOf(status);
      const isGiven =
        code === undefined ? status.kind === "unknown" && status.key !== field : code >= 400 && code < 600;
      return isGiven
        ? branchOn(
            run,
            status,
            () => void respond(run, { status, shape }),
            () => from(others),
          )
        : from(others);
    });
  };
  from(provider.errorStatus ?? []);
}
