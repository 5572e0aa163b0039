// Ways of handling a status that leave no mark on a function's outputs and effects: an early exit from a callback,
// a throw into an empty catch, an assignment, or a value that depends on the status and is handed to other code.

import { and, type Bdd, meets, not, TRUE } from "../logic/bdd.js";
import type { Path } from "../logic/path.js";
import type { Run } from "../run.js";
import type { NotedEffect } from "../units/state.js";
import { alternatives } from "../values/choice.js";
import type { Val } from "../values/types.js";
import type { Sent } from "./requests.js";

/** What a function did after it sent a request. */
export interface Reactions {
  /** Where it wrote `return` or `throw`. */
  readonly exits: Path[];
  /** For each value that it handed over: where, and its alternatives, of which the first that holds counts. */
  readonly handedOver: { readonly at: Bdd; readonly cases: readonly Bdd[] }[];
  /** When it assigned to something, or had a built-in print or exit. */
  readonly doings: Set<Bdd>;
  /** Where it used a field of the body in a way that throws when the field is missing. */
  readonly needs: { readonly field: string; readonly at: Bdd }[];
  /** The unread functions that it handed the whole body to, and those that it handed a failure of its own making. */
  readonly receivers: { readonly ofBody: Set<string>; readonly ofFailures: Map<string, string[]> };
  /** The fields that mark a failure, and that its file asks of the place where it keeps the body. */
  readonly askedWhereKept: Set<string>;
  /** For each `catch` that a lost connection may end up in, whether it only logs and goes on. */
  readonly quietCatches: boolean[];
}

const COMMON_SUCCESSES = [200, 201, 204];

const FAILURE_MARKS = ["error", "errors", "ok", "success"];

/** A box's own field, as in `result.value`, does not name what it holds. */
const KEPT_AS = /(\w+)(?:\.value|\.current)?$/;
const ASKS_FOR_MARK = new RegExp(`\\b(\\w+)(?:\\.value|\\.current)?\\??\\.(${FAILURE_MARKS.join("|")})\\b`, "g");

/** A validator or a type guard, or a library's deferred, whose takers are not known. */
const JUDGES_BODY =
  /^(resolve|safeParse(Async)?|parseAsync|validate|model_validate|parse_obj|(is|assert|ensure|validate)[A-Z_]\w*)$/;

const LOGGING = /(^|[._])(console|log|logger|logging)\.\w+$/i;

const NONE: readonly Reactions[] = [];

export function noReactions(): Reactions {
  const receivers = { ofBody: new Set<string>(), ofFailures: new Map<string, string[]>() };
  return {
    exits: [],
    handedOver: [],
    doings: new Set(),
    needs: [],
    receivers,
    askedWhereKept: new Set(),
    quietCatches: [],
  };
}

export function noteExit(run: Run): void {
  for (const { exits } of awaited(run)) exits.push(run.path);
}

export function noteDoing({ unit, path: current }: Run, path = current): void {
  if (unit?.pending) for (const { reactions } of unit.pending) reactions.doings.add(path.bdd);
}

export function noteReceiver(pending: readonly Sent[], argument: Val, callee: string): void {
  const held = argument.kind === "object" ? [...argument.fields.values()].map(({ value }) => value) : [];
  const given = [argument, ...held];
  const marks = FAILURE_MARKS.filter((name) => given.some((each) => each.kind === "object" && each.fields.has(name)));
  for (const { watched, reactions } of pending) {
    if (given.includes(watched.body)) reactions.receivers.ofBody.add(callee);
    else if (marks.length > 0) reactions.receivers.ofFailures.set(callee, marks);
  }
}

/** Code that gets the body, and `{ error }` for a lost connection, must test these fields of what it gets. */
export function fieldsTestedByReceivers({ reactions: { receivers, askedWhereKept } }: Sent): string[] {
  const marks = [...receivers.ofBody].flatMap((receiver) => receivers.ofFailures.get(receiver) ?? []);
  return [...new Set([...marks, ...askedWhereKept])];
}

/** A body that is put in a field or an outer variable is there for other code to use, such as the file's template. */
export function noteKept({ unit, project, frame }: Run, value: Val, place: () => string): void {
  if (!unit?.pending?.length) return;
  for (const { watched, reactions } of unit.pending) {
    if (!alternatives(value).includes(watched.body)) continue;
    watched.isKept = true;
    const name = KEPT_AS.exec(place())?.[1];
    for (const [, holder, field = ""] of project.text(frame.module.file)?.matchAll(ASKS_FOR_MARK) ?? [])
      if (holder === name) reactions.askedWhereKept.add(field);
  }
}

export function noteHandedOver(run: Run, value: Val): void {
  if (value.kind !== "test" && value.kind !== "choice") return;
  const cases = value.kind === "test" ? [value.bdd, TRUE] : value.options.map(({ path }) => path.bdd);
  for (const { handedOver } of awaited(run)) handedOver.push({ at: run.path.bdd, cases });
}

/** Runs a `catch` on the error of a call that might fail, and tells the waiting requests whether it does anything. */
export function watchRecovery(run: Run, recover: () => void): void {
  const { unit } = run;
  const effects = unit?.effects.length;
  const { reassignments } = run;
  const exits = run.exits.length;
  recover();
  if (!unit?.pending?.length) return;
  const throws = run.exits.slice(exits).some(({ type }) => type === "throw");
  const isQuiet = !throws && run.reassignments === reassignments && unit.effects.slice(effects).every(logs);
  for (const { reactions } of unit.pending) reactions.quietCatches.push(isQuiet);
}

export function ignoresLostConnection({ request, reactions: { quietCatches } }: Sent): boolean {
  return !request.response.throws && quietCatches.length > 0 && !quietCatches.includes(false);
}

function logs({ build }: NotedEffect): boolean {
  const effect = build();
  return effect.type === "invocation" && LOGGING.test(effect.callee);
}

/** Until a status has been tested, nothing that the code does can depend on it. */
function awaited({ unit }: Run): readonly Reactions[] {
  if (!unit?.pending?.length) return NONE;
  return unit.pending.filter(({ watched }) => watched.comparisons.size > 0).map(({ reactions }) => reactions);
}

/** Whether a path ends in a `return` or `throw` that was written for failures. */
export function exitsOnPurpose(sent: Sent, path: Path): boolean {
  const { exits } = sent.reactions;
  const successes = COMMON_SUCCESSES.map((status) => withStatus(sent, status));
  return exits.some(({ bdd }) => meets(bdd, path.bdd) && successes.some((success) => !meets(bdd, success)));
}

/** Whether the status decides something that the function's conditions do not show. */
export function passesStatusOn(sent: Sent): boolean {
  const { watched } = sent;
  const { handedOver, doings, receivers } = sent.reactions;
  if ([...receivers.ofBody].some((callee) => JUDGES_BODY.test(callee))) return true;
  if (watched.comparisons.size === 0) return watched.isStatusRead;
  const [success, failure] = [withStatus(sent, 200), withStatus(sent, 599)];
  const onlyFor = (bdd: Bdd, one: Bdd, other: Bdd): boolean => meets(bdd, one) && !meets(bdd, other);
  const all = [...doings, ...watched.textReads.map(({ bdd }) => bdd)];
  if (all.some((bdd) => onlyFor(bdd, failure, success))) return true;
  return handedOver.some(({ at, cases }) => {
    if (!meets(at, success) || !meets(at, failure)) return false;
    const each = exclusive(at, cases);
    return each.some((bdd) => onlyFor(bdd, success, failure)) && each.some((bdd) => onlyFor(bdd, failure, success));
  });
}

function exclusive(within: Bdd, cases: readonly Bdd[]): Bdd[] {
  let rest = within;
  return cases.map((bdd) => {
    const own = and(rest, bdd);
    rest = and(rest, not(bdd));
    return own;
  });
}

/** When the request is sent and gets this status. Where it is not sent, the same code may test another's response. */
export function withStatus({ watched: { comparisons }, path }: Sent, status: number): Bdd {
  return [...comparisons.values()].reduce(
    (all, { test, holds }) => and(all, holds(status) ? test.bdd : not(test.bdd)),
    path.bdd,
  );
}
