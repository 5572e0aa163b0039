import type { ValueRef } from "@suss/behavioral-ir";
import { noteStored } from "../bodies/hand-offs.js";
import { noteHandedOver, noteKept, noteReceiver } from "../clients/handling.js";
import { isInput } from "../clients/url.js";
import { LIMITS } from "../limits.js";
import { implies } from "../logic/bdd.js";
import { chance } from "../logic/path.js";
import { unionOn } from "../logic/union.js";
import { calleeText, sourceOf, textAt } from "../project/places.js";
import type { Run } from "../run.js";
import { addGap } from "../units/gaps.js";
import type { Segment } from "../units/state.js";
import { isEmptyCollection, markOpen } from "../values/cells.js";
import { forgetFlags, openChangedRecords } from "../values/later-writes.js";
import { unknown } from "../values/make.js";
import { allowAbsence, mark } from "../values/marks.js";
import { describe, describeArgument, refOf } from "../values/refs.js";
import { ADDERS } from "../values/rows.js";
import type { Args, Cell, Fn, Obj, Unknown, Val } from "../values/types.js";
import { callValue } from "./calls.js";
import { branch, merge, takeExits } from "./flow.js";
import { awaited } from "./promises.js";

/** The names of functions that change none of their arguments. */
export const ONLY_READS =
  /^(stringify|dumps|generate|print|log|trace|silly|verbose|debug|info|warn(ing)?|error|fatal|critical|(capture_?)?[eE]xception)$/;
/** The names of functions that test a value, or give another in its place. */
const ASKS_ABOUT = /^(is_?[A-Z_]\w*|isinstance|defaultTo|coalesce)$/;
const ADDS_TO = new Set([...ADDERS, "push", "unshift", "append"]);
const MOST_CALLBACKS = 8;
const LISTENER = /^on[A-Z_]|^(success|error|next|complete|fail|done)$/;
/** These run a callback outside the call that hands it over, so what it throws does not come back. */
const RUNS_LATER =
  /(^|\.)(set(Timeout|Interval|Immediate)|nextTick|queueMicrotask|on|once|add(Event)?Listener|after|call_(later|soon)|add_(job|done_callback))$/;
const BEFORE_SENDING = /^(pre|before\w*|(on)?[rR]equest)$/;
const ANSWERS = /\breturn\s|=>\s*[^\s{]/;
const GIVEN_PATH = /^[\w.]+\((?:[^()]*[ ,.])?(req(?:uest)?\.(?:path|url|originalUrl|endpoint))\b/;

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
        derivation: { type: "methodCall", method: call.name, args: call.args.map(describeArgument) },
      };
    }

    const callee = at ? calleeText(module, at) : call.name;
    // A test of such a result may be what keeps an outcome for other paths, so the condition has to show it.
    const path = at && call.args.length > 0 && GIVEN_PATH.exec(textAt(module, at))?.[1];
    return { type: "dependency", name: path ? `${callee}(${path})` : callee, accessChain: [] };
  });
  result.madeBy = call;
  result.present = call.constructs;
  return result;
}

/** What unknown code may do with its arguments: call any function among them, and answer the request. */
export function handOver(run: Run, { name, args, keywords, block }: Args, to: Val): void {
  if (!run.unit) return;
  if (run.unit.pending?.length && to.kind === "unknown" && args[0]) noteStored(run.unit.pending, to, args[0]);
  if (run.unit.addedFields && ADDS_TO.has(name)) noteAddedFields(run.unit.addedFields, to, args, keywords);
  for (const arg of args) handOverArgument(run, arg, name, to);
  if (keywords) for (const arg of keywords.values()) handOverArgument(run, arg, name, to);
  if (block) handOverArgument(run, block, name, to);
}

/** The fields that a method of a body is given may be read from the body later. */
function noteAddedFields(added: Set<string>, method: Val, args: readonly Val[], keywords: Args["keywords"]): void {
  const holder = method.kind === "unknown" ? method.parent : undefined;
  if (holder?.kind !== "unknown" || !holder.watch) return;
  const records = args.flatMap((arg) => (arg.kind === "object" ? [...arg.fields.keys()] : []));
  for (const field of [...records, ...(keywords?.keys() ?? [])]) added.add(field);
}

function handOverArgument(run: Run, arg: Val, name: string, to: Val): void {
  if (arg.kind === "literal") return;
  // An argument that is only printed or serialised is still what the caller gave.
  if (run.unit?.pending && ONLY_READS.test(name) && arg.kind === "unknown" && (!arg.watch || isInput(arg))) return;
  if (ASKS_ABOUT.test(name)) allowAbsence(run, arg);
  if (run.unit?.pending?.length && !ONLY_READS.test(name)) noteReceiver(run.unit.pending, arg, name);
  if (name === "setState" && arg.kind === "object")
    for (const [field, { value }] of arg.fields) noteKept(run, value, () => field);
  // A library that is given the error being handled reports it, and gives it no status.
  const mayGrow = arg.kind === "object" && arg.origin.isUnit && !arg.lent && arg !== run.unit?.handling?.value;
  if (mayGrow && !ONLY_READS.test(name)) mark(run, arg, "lent", true);
  // An empty collection is given to be filled, as in `validate(body, errors)`.
  const mayFill = (arg.kind === "list" && arg.isSampled) || isEmptyCollection(arg);
  if (
    run.unit?.current &&
    mayFill &&
    (arg.kind === "list" || arg.kind === "object") &&
    arg.origin.isUnit &&
    !ONLY_READS.test(name)
  )
    markOpen(run, arg);
  if (arg.kind !== "object" || arg.cls) handOverValue(run, arg, to);
  else if (!isNamespace(arg)) for (const { value } of [...arg.fields.values()]) handOverValue(run, value, to);
}

/**
 * Several of the project's top-level functions under their own names, or a module's worth of functions of any kind. A
 * library binds or wraps those, and calls none.
 */
function isNamespace({ fields, origin }: Obj): boolean {
  if (!origin.isUnit && [...fields.values()].filter(({ value }) => value.kind === "function").length > MOST_CALLBACKS)
    return true;
  const isListed = ([name, { value }]: [string, Cell]): boolean =>
    value.kind === "function" && !value.frame.fn && value.node.name === name && !LISTENER.test(name);
  for (const entry of fields) if (!isListed(entry)) return false;
  return fields.size > 1;
}

/**
 * Makes a call such as `return tracer.inSpan("name", async () => …)`, whose result is the response. A library that is
 * given the code which makes the response is taken to run it, and to give back what it made. One that matches a value
 * against cases runs any one of them.
 */
export function passThrough(run: Run, callee: Unknown, call: Args): Val | undefined {
  const { unit, frame } = run;
  if (!unit?.mayReturnResponse || !frame.returnsCall) return undefined;
  const answers = (body: Val | undefined): body is Fn =>
    body?.kind === "function" &&
    body.frame === frame &&
    body.node.end <= (frame.at?.end ?? 0) &&
    ANSWERS.test(sourceOf(body));
  const [first, ...others] = casesOf(callee, call).filter(answers);
  if (!first) return undefined;
  const name = describe(callee);
  const description = `${name} was not read. It is taken to call the function that it is given.`;
  addGap(run, { type: "unfollowedCall", callee: name, description });
  const runOneOf = (body: Fn, [next, ...later]: readonly Fn[]): Val => {
    const runBody = (): Val => callValue(run, body, { name: "", args: body.node.parameters.map(() => unknown(run)) });
    if (!next) return runBody();
    const fits = chance(() => `a case of ${name} fits`);
    return branch(run, fits, runBody, () => runOneOf(next, later));
  };
  return runOneOf(first, others);
}

/** The arguments of `result.match(a, b)`, those along `match(x).with(1, a).otherwise(b)`, or else the last one. */
function casesOf(callee: Unknown, { name, args }: Args): readonly Val[] {
  if (/^(match|fold)$/.test(name)) return args;
  const cases = args.slice(-1);
  let link = callee.parent?.kind === "unknown" ? callee.parent.madeBy : undefined;
  for (
    ;
    link && /^(with|when)$/.test(link.name);
    link = link.receiver?.kind === "unknown" ? link.receiver.madeBy : undefined
  )
    cases.unshift(...link.args.slice(-1));
  return cases;
}

/** A wrapper may send its request inside a function that it gives to a class, as in `new Cancelable((resolve) => …)`. */
export function runExecutor(run: Run, initialiser: Fn, { args: [executor], constructs }: Args): void {
  const { unit, frame } = run;
  const isInline = executor?.kind === "function" && executor.frame === frame;
  if (unit?.pending && constructs && isInline && !frame.inFocus)
    mayCall(run, executor, initialiser.owner?.name ?? "it");
}

/**
 * The function in a wrapper's `return enqueue(() => fetch(url))`. If the queue is not seen to run it, it is taken to, and
 * to give back its result.
 */
export function watchThunk({ unit, frame }: Run, { args: [thunk] }: Args): Fn | undefined {
  if (!unit?.pending || frame.inFocus || frame.sideDepth > 0 || !frame.returnsCall) return undefined;
  if (thunk?.kind !== "function" || thunk.frame !== frame || thunk.node.parameters.length > 0) return undefined;
  unit.called?.delete(thunk.node);
  return thunk;
}

/** A client of the project's own may hand each request to a list of hooks. One that is not known is taken to give it back. */
export function intercepted(run: Run, callee: Unknown, { args: [request] }: Args): Val | undefined {
  if (!run.unit?.pending || request?.kind !== "object" || !["url", "method"].some((name) => request.fields.has(name)))
    return undefined;
  const isItem = (hook: Val | undefined): boolean => {
    const ref = hook && refOf(hook);
    return ref?.type === "derived" && ref.derivation.type === "indexAccess";
  };
  if (!isItem(callee) && !(BEFORE_SENDING.test(callee.key ?? "") && isItem(callee.parent))) return undefined;
  mark(run, request, "lent", true);
  return request;
}

function handOverValue(run: Run, value: Val, to: Val): void {
  markEscaped(run, value);
  noteHandedOver(run, value);
  const roles = value.kind === "unknown" && value.central ? run.unit?.roles : undefined;
  const isResponse = roles && (value === roles.get("response") || value === roles.get("reply"));
  if (isResponse || value.kind === "function" || value.kind === "native") handOverCode(run, value, describe(to));
}

/** Takes a function, or the response. */
function handOverCode(run: Run, value: Val, callee: string): void {
  const isNext = value.kind === "native" && value.central;
  if (isNext || value.kind === "unknown") {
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

export function markEscaped(run: Run, value: Val): void {
  if (value.kind === "unknown") markEscapedUnknown(run, value);
  else if (value.kind === "choice") for (const option of value.options) markEscaped(run, option.value);
  else if (value.kind === "object")
    for (const { value: held } of value.fields.values()) if (held.kind === "unknown") markEscapedUnknown(run, held);
}

function markEscapedUnknown(run: Run, value: Unknown): void {
  if (!value.escaped) mark(run, value, "escaped", true);
}

export function mayCall(run: Run, fn: Val, callee: string): void {
  if (fn.kind === "function" && fn.frame.module === run.frame.module && run.unit?.ignores?.(fn.node)) return;
  if (fn.kind === "function" && run.unit?.pending) openChangedRecords(run, fn);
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
  if (fn.kind === "function") forgetFlags(run, fn);
  const count = fn.kind === "function" ? fn.node.parameters.length : 1;
  const args = Array.from({ length: count }, (_, position) => {
    const target = fn.kind === "function" ? fn.node.parameters[position]?.target : undefined;
    return unknown(run, () => ({
      type: "dependency",
      name: callee,
      accessChain: target?.type === "name" ? [target.name] : [],
    }));
  });
  const call = { name: "", args, open: fn.kind === "function" && fn.node.parameters.at(-1)?.kind === "rest" };
  callbacks.add(call);
  branch(
    run,
    chance(() => `${callee} calls back`),
    () => (RUNS_LATER.test(callee) ? detached(run, () => callBack(run, fn, call)) : callBack(run, fn, call)),
  );
}

function detached(run: Run, body: () => Val): Val {
  const start = run.path;
  const before = run.exits.length;
  const value = body();
  const thrown = takeExits(run, before, ({ type }) => type === "throw");
  if (thrown.length === 0) return value;
  return merge(run, start, [{ path: run.path, value }, ...thrown.map(({ path }) => ({ path, value: run.nothing }))]);
}

function callBack(run: Run, fn: Val, call: Args): Val {
  const { unit } = run;
  const earlier = unit?.outcomes.length;
  const result = awaited(run, callValue(run, fn, call));
  if (unit && unit.outcomes.length !== earlier && implies(run.path.bdd, unionOn(unit.sent, run.path.bdd)))
    unit.segment.answersInCallback = true;
  return result;
}

function countCallback(segment: Segment): number {
  segment.callbacks = (segment.callbacks ?? 0) + 1;
  return segment.callbacks;
}
