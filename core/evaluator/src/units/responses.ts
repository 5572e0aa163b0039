import type { Output, TypeShape, ValueRef } from "@suss/behavioral-ir";
import type { Reply } from "@suss/extractor";
import { branch, split } from "../interpret/flow.js";
import { ownField, setMember } from "../interpret/members.js";
import { LIMITS } from "../limits.js";
import { and, approximationCount, implies, mayMeet, not, unlessCostly, workDone } from "../logic/bdd.js";
import { DEAD, extend, type Guard, isCertainOn, lastShared, onAny, type Path, ROOT } from "../logic/path.js";
import { EMPTY, isLargeUnion, mayMeetAny, unionOn, unitedWith } from "../logic/union.js";
import { contains } from "../project/places.js";
import type { Run } from "../run.js";
import { read, write } from "../values/cells.js";
import { narrow } from "../values/choice.js";
import { isNothing, literal, numberOf, stringOf, unknown } from "../values/make.js";
import { describe, refOf } from "../values/refs.js";
import { shapeOf } from "../values/shape.js";
import type { Answers, Site, Unknown, Val } from "../values/types.js";
import { addGap } from "./gaps.js";
import { annotate, type Segment, type UnitState } from "./state.js";

const STATUS = "%status";
const TOO_MANY_TO_TELL = {
  type: "unreadOutcome",
  description: "It has too many paths to tell whether each of them answers.",
} as const;

export function pendingStatus(run: Run): Val {
  const status = run.unit?.status;
  return status ? read(run, status) : literal(200);
}

export function setStatus(run: Run, status: Val): void {
  const { unit } = run;
  if (!unit) return;
  unit.status ??= { value: literal(200), path: ROOT, origin: unit.origin };
  write(run, unit.status, status);
}

export function changeStatus(run: Run, status: Val): void {
  const { unit } = run;
  if (!unit) return;
  setStatus(run, status);
  split(run, status, (one) => {
    const changed = unit.outcomes.flatMap((outcome) => {
      const { path, segment, output } = outcome;
      if (segment !== unit.segment || output.type !== "response" || !mayMeet(path.bdd, run.path.bdd)) return [outcome];
      const isHere = onAny(path, [run.path]);
      return [
        { ...outcome, path: extend(path, isHere, true), output: { ...output, statusCode: statusCodeOf(run, one) } },
        { ...outcome, path: extend(path, isHere, false) },
      ].filter((each) => each.path !== DEAD);
    });
    unit.outcomes.splice(0, unit.outcomes.length, ...changed);
    return undefined;
  });
}

/** Sets the status of a response that has been made but not sent, or else the pending one. */
export function setReplyStatus(run: Run, holder: Val, status: Val): void {
  if (replyOf(run, holder)) setMember(run, holder, STATUS, status);
  else setStatus(run, status);
}

export function replyOf(run: Run, value: Val | undefined): Unknown["reply"] {
  const source = value?.kind === "object" ? value.base : value;
  const reply = source?.kind === "unknown" ? source.reply : undefined;
  if (!value || !reply) return undefined;
  return { ...reply, status: ownField(run, value, STATUS, () => statusOf(run, reply)) ?? reply.status };
}

export function isAnswered(run: Run): Guard {
  const { outcomes, forgotten, sent } = run.unit as UnitState;
  const paths = outcomes.slice(forgotten).map(({ path }) => path);
  return onAny(run.path, paths, unionOn(sent, run.path.bdd));
}

export function whereUnanswered(run: Run, body: () => Val | undefined): Val {
  const { sent, outcomes } = run.unit as UnitState;
  if (!isLargeUnion(sent)) return branch(run, isAnswered(run), undefined, body);
  // A unit that runs out of work loses all its later outcomes, so it had better list one too many.
  const share = Math.max(LIMITS.answerNodes, (LIMITS.logicNodes / 2 - workDone()) / 4);
  const guard = unlessCostly(share, () => {
    const answered = isAnswered(run);
    for (const taken of [true, false]) extend(run.path, answered, taken);
    return answered;
  });
  if (guard) return branch(run, guard, undefined, body);
  if (outcomes.some(({ path }) => lastShared(path, run.path) === path)) return run.nothing;
  addGap(run, TOO_MANY_TO_TELL);
  return body() ?? run.nothing;
}

export function respond(run: Run, reply: Reply & { readonly site?: Site }): void {
  if (!run.unit) return;
  const send = (given: Val): undefined => {
    const status = plainStatus(run, given);
    if (status.kind === "choice") return void split(run, status, send);
    // What the error of a failing call holds is anybody's guess, and no client is blamed for it.
    const isGuess = status.kind === "unknown" && status.anonymous;
    if (isGuess && status.parent?.kind === "unknown" && status.parent.key === "response")
      addGap(run, {
        type: "unreadOutcome",
        description: "It passes on the status of a request of its own that failed.",
      });
    if (isGuess && run.unit) annotate(run.unit.metadata, { http: { catchesLibraryErrors: true } });
    // No framework takes a boolean for a status, so a test that was not understood keeps it from here.
    const isBoolean = status.kind === "test" || (status.kind === "literal" && typeof status.value === "boolean");
    if (isGuess || isBoolean || isNothing(status)) return void markSent(run);
    const statusCode = statusCodeOf(run, status);
    const shape = reply.shape ?? (reply.body ? bodyShape(run, reply.body as Val) : null);
    addOutcome(run, { type: "response", statusCode, body: shape, headers: {} }, reply.site);
  };
  const { segment } = run.unit;
  whereUnanswered(run, () =>
    reply.isLastResort && mayHaveAnswered(run, segment) ? void markSent(run) : split(run, statusOf(run, reply), send),
  );
}

/** A body that depends on too many tests is unknown, and costs the route none of its statuses. */
function bodyShape(run: Run, given: Val): TypeShape | null {
  const body = unlessCostly(LIMITS.answerNodes, () => narrow(run, given));
  if (!body) return { type: "unknown" };
  return isNothing(body) ? null : shapeOf(run, body);
}

/** Whether code that seems to have sent nothing on this path is likelier to have sent what it sends on others. */
function mayHaveAnswered(run: Run, segment: Segment): boolean {
  const { answersInCallback, approximationsAtAnswer } = segment;
  if (answersInCallback) return true;
  if (approximationsAtAnswer === undefined || approximationsAtAnswer === approximationCount()) return false;
  const answers = (run.unit as UnitState).outcomes.filter((outcome) => outcome.segment === segment);
  if (answers.length <= LIMITS.answersKeptApart && !answers.some(({ output }) => isSuccess(output))) return false;
  addGap(run, TOO_MANY_TO_TELL);
  return true;
}

export function isSuccess(output: Output): boolean {
  return output.type === "response" && output.statusCode?.type === "literal" && Number(output.statusCode.value) < 300;
}

function statusCodeOf(run: Run, status: Val): ValueRef {
  // As text it may have its reason, as in "202 Accepted".
  const written = numberOf(status) ?? Number(stringOf(status)?.split(" ")[0]);
  const code = written >= 100 && written <= 999 ? written : undefined;
  if (!code)
    addGap(run, {
      type: "unreadOutcome",
      description: `A response has a status that was not read: ${describe(status)}`,
    });
  return refOf(code ? literal(code) : written ? unknown(run) : status);
}

export function addOutcome(run: Run, output: Output, at?: Site): void {
  const unit = run.unit as UnitState;
  if (run.isDead) return;
  // A wrapper that passes on what the handler gave, or answers for its error, speaks for the handler.
  const own =
    unit.segment.wrapper &&
    unit.segments.findLast((each) => each.isHandler && !each.wrapper && implies(run.path.bdd, each.base.bdd));
  const segment = (unit.segment.isHandler && own) || unit.segment;
  const site = [at, run.focusSite, unit.handling?.site].find(
    (each) => each && contains(segment.focus, each.module, each),
  );
  const isGuess = segment.guesses?.some((caught) => isCertainOn(run.path, caught) && !isCertainOn(caught, run.path));
  unit.outcomes.push({ path: run.path, segment, output, site, isGuess });
  segment.approximationsAtAnswer ??= approximationCount();
  markSent(run);
}

/**
 * When only the current path is left and nothing was sent on it, the other paths need no more asking about. The caller
 * may know that where a large diagram no longer shows it.
 */
export function forgetAnswers(run: Run, isKnownUnanswered: boolean): void {
  const unit = run.unit as UnitState;
  if (!isKnownUnanswered && mayMeetAny(unit.sent, run.path.bdd)) return;
  unit.sent = EMPTY;
  unit.forgotten = unit.outcomes.length;
}

/** A path that stands for others has been answered if they all have, though its diagram no longer shows that. */
export function keepAnswered({ unit }: Run, paths: readonly Path[], standIn: Path): void {
  if (!unit || unit.sent.length === 0) return;
  const isSent = (path: Path): boolean =>
    path === DEAD ||
    unit.outcomes.some((sent) => lastShared(sent.path, path) === sent.path) ||
    unlessCostly(LIMITS.glanceNodes, () => implies(path.bdd, unionOn(unit.sent, path.bdd))) === true;
  if (!paths.every(isSent)) return;
  unit.sent = unitedWith(unit.sent, standIn.bdd);
}

/** A promise's code has run before its `catch` is met. Where it fails instead, it has sent nothing. */
export function unsendOn(run: Run, failure: Guard, { from, to, sentBefore }: Answers): void {
  const unit = run.unit as UnitState;
  unit.outcomes.splice(
    from,
    to - from,
    ...unit.outcomes.slice(from, to).map((outcome) => ({ ...outcome, path: extend(outcome.path, failure, false) })),
  );
  const since = unit.sent.filter((part) => !sentBefore.includes(part));
  unit.sent = since.map((part) => and(part, not(failure.bdd))).reduce(unitedWith, sentBefore);
}

function markSent(run: Run): void {
  const unit = run.unit as UnitState;
  unit.sent = unitedWith(unit.sent, run.path.bdd);
}

function statusOf(run: Run, { status }: Reply): Val {
  return typeof status === "number" ? literal(status) : ((status as Val | undefined) ?? pendingStatus(run));
}

/** The number behind an enum's member, or behind a constant that something might change. */
function plainStatus(run: Run, status: Val): Val {
  if (status.kind === "object") return ownField(run, status, "value") ?? status;
  const initial = status.kind === "unknown" && status.ref().type === "state" ? status.initial : undefined;
  return initial && !isNothing(initial) ? narrow(run, initial) : status;
}
